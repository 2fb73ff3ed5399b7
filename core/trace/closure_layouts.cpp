#include "trace/closure_layouts.h"

#include <functional>

namespace flambdascope::trace {

auto closure_layouts(const Terms& terms, Phrasebook& words, const SlotConstraints& constraints,
                     Section section) -> std::vector<Fact> {
  const SlotOffsets offsets(terms, constraints);
  const auto word_bytes = static_cast<uint32_t>(word_bits(terms.width()) / 8);
  std::vector<Fact> facts;
  tsl::robin_set<FunctionSlotId> seen;
  for (const SetId id : constraints.sets) {
    const SetOfClosures& set = terms[id];
    const FunctionSlotId first = terms[set.functions].front().slot;
    if (!seen.insert(first).second) continue;
    std::vector<Atom> slots;
    for (const ClosureFunction& function : terms[set.functions]) {
      slots.push_back(words.type("code of {0} at {1}", function.slot,
                                 offsets.offset(function.slot).value() * word_bytes));
    }
    for (const Capture& capture : terms[set.captures]) {
      if (const auto offset = offsets.offset(capture.slot))
        slots.push_back(words.type("{0} at {1}", capture.slot, *offset * word_bytes));
    }
    facts.push_back(
        {section, words.atom(first),
         words.type("{0} bytes with its header: {1}", (offsets.words_in(terms, set) + 1) * word_bytes,
                    words.each("{0*}", slots, std::identity{}))});
  }
  return facts;
}

auto describe_slot_assignment(const Terms& terms, Phrasebook& words, const std::vector<Fact>& layouts)
    -> Atom {
  return words.say(
      "Now that every closure is known, the slots of {0} get their offsets, in words of {1} bytes.",
      words.count(std::ssize(layouts), "set"), word_bits(terms.width()) / 8);
}

}  // namespace flambdascope::trace
