#pragma once

#include <tsl/robin_set.h>

#include <optional>
#include <span>
#include <vector>

#include "terms/terms.h"

namespace flambdascope {

// What offsets are assigned from.
struct SlotConstraints {
  std::vector<SetId> sets;
  tsl::robin_set<ValueSlotId> projected;
};
// Those of these units and of the code that they define.
auto slot_constraints_of(const Terms& terms, std::span<const Unit> units) -> SlotConstraints;

// Where the slots of closures lie, in words from the start of their block, as native code has them:
// the functions first, each after the first behind an infix header, and then the captured values.
//
// A slot has one offset in every set that holds it, since inlining copies sets and their projections apart.
class SlotOffsets {
 public:
  SlotOffsets(const Terms& terms, const SlotConstraints& constraints);
  SlotOffsets(const Terms& terms, std::span<const Unit> units)
      : SlotOffsets(terms, slot_constraints_of(terms, units)) {}

  // Nothing if no set has the slot. A value slot that nothing projects is left out of its sets.
  auto offset(FunctionSlotId slot) const -> std::optional<uint32_t> { return functions_.get(slot); }
  auto offset(ValueSlotId slot) const -> std::optional<uint32_t> { return values_.get(slot); }

  // Without the block's header.
  auto words_in(const Terms& terms, const SetOfClosures& set) const -> uint32_t;

 private:
  SideTable<FunctionSlotId, std::optional<uint32_t>> functions_;
  SideTable<ValueSlotId, std::optional<uint32_t>> values_;
};

// A code pointer and the arity; beyond one argument, also a second code pointer.
auto function_slot_words(const Code& code) -> uint32_t;

}  // namespace flambdascope
