#pragma once

#include "terms/slot_offsets.h"
#include "trace/recorder.h"

namespace flambdascope::trace {

// Assigns the offsets, and says how each set of closures then lies in memory at the machine's width.
// Copies of a set lie alike, so each is given once.
auto closure_layouts(const Terms& terms, Phrasebook& words, const SlotConstraints& constraints,
                     Section section) -> std::vector<Fact>;

auto describe_slot_assignment(const Terms& terms, Phrasebook& words, const std::vector<Fact>& layouts)
    -> Atom;

}  // namespace flambdascope::trace
