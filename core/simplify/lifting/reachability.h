#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <functional>
#include <vector>

#include "terms/terms.h"

namespace flambdascope {

// Finds which of a unit's symbols and code some terms lead to. Other units' names lead nowhere.
class Reachability {
 public:
  // `on_variable` is told of each variable in a definition that is reached.
  Reachability(const Terms& terms, StringId unit, std::function<void(VarId)> on_variable = {})
      : terms_(terms), unit_(unit), on_variable_(std::move(on_variable)) {}

  // The statement must stay where it is. One that defines no symbol is ignored.
  void add_definition(const Statement& definition);

  void reach(SymbolId symbol);
  void reach(CodeId code);
  void reach(const StaticNames& names);
  // Follows one pending definition, if there is one.
  auto advance() -> bool;

  auto has(SymbolId symbol) const -> bool {
    return terms_[symbol].unit != unit_ || symbols_.contains(symbol);
  }
  auto has(CodeId code) const -> bool { return terms_[code].unit != unit_ || code_.contains(code); }
  auto has(ValueSlotId slot) const -> bool { return terms_[slot].unit != unit_ || slots_.contains(slot); }
  auto has(const Statement& definition) const -> bool;

 private:
  const Terms& terms_;
  StringId unit_;
  std::function<void(VarId)> on_variable_;
  tsl::robin_map<SymbolId, const Statement*> definitions_;
  tsl::robin_set<SymbolId> symbols_;
  tsl::robin_set<CodeId> code_;
  tsl::robin_set<ValueSlotId> slots_;  // That reached code projects.
  std::vector<const Statement*> pending_definitions_;
  std::vector<CodeId> pending_code_;
};

}  // namespace flambdascope
