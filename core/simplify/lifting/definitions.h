#pragma once

#include <vector>

#include "terms/shared_constants.h"
#include "trace/recorder.h"

namespace flambdascope {

// The unit's code and constants: the definitions that mention no variable, and so can stand before
// everything.
class Definitions {
 public:
  Definitions(const Terms& terms, trace::Recorder* recorder) : recorder_(recorder), shared_(terms) {}

  void set_recorder(trace::Recorder* recorder) { recorder_ = recorder; }

  // One that has its row in the trace already.
  void adopt(const Statement& definition);
  auto add(const Statement& definition) -> trace::NodeId;
  auto find_shared(const StaticData& data) const -> SymbolId { return shared_.find(data); }
  auto all() const -> const std::vector<Statement>& { return statements_; }

  // What a trial defines goes with it, and is never offered for sharing.
  void begin_trial() { trial_start_ = size_of(statements_); }
  void end_trial();

  template <class Predicate>
  void remove_if(Predicate is_dead) {
    std::erase_if(statements_, [&](const Statement& definition) {
      return is_dead(definition) && (remove_row(definition), true);
    });
  }

 private:
  static constexpr uint32_t no_trial = UINT32_MAX;

  void remove_row(const Statement& definition);

  trace::Recorder* recorder_;
  std::vector<Statement> statements_;
  SharedConstants shared_;
  uint32_t trial_start_ = no_trial;
};

}  // namespace flambdascope
