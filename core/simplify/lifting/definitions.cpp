#include "simplify/lifting/definitions.h"

namespace flambdascope {

void Definitions::adopt(const Statement& definition) {
  statements_.push_back(definition);
  const auto* let = std::get_if<LetSymbol>(&definition.form);
  if (let != nullptr && trial_start_ == no_trial) shared_.add(*let);
}

auto Definitions::add(const Statement& definition) -> trace::NodeId {
  adopt(definition);
  return recorder_ != nullptr ? recorder_->define(definition) : trace::NodeId{};
}

void Definitions::end_trial() {
  for (; statements_.size() > trial_start_; statements_.pop_back()) remove_row(statements_.back());
  trial_start_ = no_trial;
}

void Definitions::remove_row(const Statement& definition) {
  if (recorder_ != nullptr) recorder_->tree.remove(recorder_->tree.row_binding(definition));
}

}  // namespace flambdascope
