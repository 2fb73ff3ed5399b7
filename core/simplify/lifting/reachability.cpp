#include "simplify/lifting/reachability.h"

#include "terms/traverse.h"

namespace flambdascope {

void Reachability::add_definition(const Statement& definition) {
  for_each_bound_name(terms_, definition, [&](Simple name) {
    if (name.is_symbol()) definitions_[name.symbol()] = &definition;
  });
}

void Reachability::reach(SymbolId symbol) {
  if (has(symbol)) return;
  symbols_.insert(symbol);
  const auto found = definitions_.find(symbol);
  if (found == definitions_.end()) return;
  // A set of closures is kept or dropped whole.
  for_each_bound_name(terms_, *found->second, [&](Simple name) { symbols_.insert(name.symbol()); });
  pending_definitions_.push_back(found->second);
}

void Reachability::reach(CodeId code) {
  if (has(code)) return;
  code_.insert(code);
  pending_code_.push_back(code);
}

void Reachability::reach(const StaticNames& names) {
  for (const SymbolId symbol : terms_[names.symbols]) reach(symbol);
  for (const CodeId code : terms_[names.code]) reach(code);
  for (const ValueSlotId slot : terms_[names.projected_slots]) slots_.insert(slot);
}

auto Reachability::advance() -> bool {
  if (!pending_code_.empty()) {
    const CodeId code = pending_code_.back();
    pending_code_.pop_back();
    reach(terms_[code].body.free_names);
    return true;
  }
  if (pending_definitions_.empty()) return false;
  const Statement& definition = *pending_definitions_.back();
  pending_definitions_.pop_back();
  for_each_operand(terms_, definition, [&](Simple operand) {
    if (operand.is_symbol()) reach(operand.symbol());
    if (operand.is_var() && on_variable_) on_variable_(operand.var());
  });
  if (const auto* let = std::get_if<LetClosures>(&definition.form)) {
    for (const ClosureFunction& function : terms_[terms_[let->set].functions]) reach(function.code);
  }
  return true;
}

auto Reachability::has(const Statement& definition) const -> bool {
  if (const auto* let = std::get_if<LetCode>(&definition.form)) return has(let->code);
  bool is_reached = false;
  for_each_bound_name(terms_, definition,
                      [&](Simple name) { is_reached = is_reached || has(name.symbol()); });
  return is_reached;
}

}  // namespace flambdascope
