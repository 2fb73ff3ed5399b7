#include "terms/slot_offsets.h"

#include <vector>

#include "terms/traverse.h"

namespace flambdascope {
namespace {

// The words of one set that are given out so far. Word 0 is the block's header.
class Occupancy {
 public:
  auto first_free() const -> uint32_t { return first_free_; }
  auto is_free(uint32_t start, uint32_t count) const -> bool {
    for (uint32_t word = start; word < std::min(start + count, size_of(taken_)); ++word) {
      if (taken_[word]) return false;
    }
    return true;
  }
  void take(uint32_t start, uint32_t count) {
    taken_.resize(std::max(size_of(taken_), start + count));
    std::fill_n(taken_.begin() + start, count, true);
    while (first_free_ < taken_.size() && taken_[first_free_]) ++first_free_;
  }
  // Captured values come after every function.
  void close_gaps() { take(0, size_of(taken_)); }

 private:
  std::vector<bool> taken_;
  uint32_t first_free_ = 0;
};

// A slot to be placed.
struct Demand {
  uint32_t words = 0;
  std::vector<uint32_t> sets;
};

// Takes the first words that are free in every set that holds the slot.
auto place(const Demand& demand, std::vector<Occupancy>& sets) -> uint32_t {
  uint32_t start = 0;
  for (const uint32_t set : demand.sets) start = std::max(start, sets[set].first_free());
  while (!std::ranges::all_of(demand.sets,
                              [&](uint32_t set) { return sets[set].is_free(start, demand.words); })) {
    ++start;
  }
  for (const uint32_t set : demand.sets) sets[set].take(start, demand.words);
  return start;
}

}  // namespace

auto slot_constraints_of(const Terms& terms, std::span<const Unit> units) -> SlotConstraints {
  SlotConstraints constraints;
  std::vector<const Body*> bodies;
  for (const Unit& unit : units) bodies.push_back(&unit.body);
  for (size_t next = 0; next < bodies.size(); ++next) {
    for (const ValueSlotId slot : terms[bodies[next]->free_names.projected_slots])
      constraints.projected.insert(slot);
    for_each_expr(terms, bodies[next]->expr, [&](const Expr& expr) {
      for (const Statement& statement : terms[expr.statements]) {
        if (const auto* let = std::get_if<LetClosures>(&statement.form)) constraints.sets.push_back(let->set);
        if (const auto* let = std::get_if<LetCode>(&statement.form)) bodies.push_back(&terms[let->code].body);
      }
    });
  }
  return constraints;
}

auto function_slot_words(const Code& code) -> uint32_t {
  return code.body.params.size == 1 && !code.tupled ? 2 : 3;
}

SlotOffsets::SlotOffsets(const Terms& terms, const SlotConstraints& constraints) {
  SideTable<FunctionSlotId, Demand> functions;
  SideTable<ValueSlotId, Demand> values;
  for (uint32_t index = 0; const SetId set : constraints.sets) {
    for (const ClosureFunction& function : terms[terms[set].functions]) {
      Demand& demand = functions[function.slot];
      demand.words = std::max(demand.words, 1 + function_slot_words(terms[function.code]));
      demand.sets.push_back(index);
    }
    for (const Capture& capture : terms[terms[set].captures]) {
      values[capture.slot].words = 1;
      values[capture.slot].sets.push_back(index);
    }
    ++index;
  }

  // A function is placed with the header before it, so it starts at the offset of that header's word.
  std::vector<Occupancy> occupancy(constraints.sets.size());
  for (const SetId set : constraints.sets) {
    for (const ClosureFunction& function : terms[terms[set].functions]) {
      if (!functions_[function.slot]) functions_[function.slot] = place(functions[function.slot], occupancy);
    }
  }
  for (Occupancy& set : occupancy) set.close_gaps();
  for (const SetId set : constraints.sets) {
    for (const Capture& capture : terms[terms[set].captures]) {
      if (values_[capture.slot] || !constraints.projected.contains(capture.slot)) continue;
      values_[capture.slot] = place(values[capture.slot], occupancy) - 1;
    }
  }
}

auto SlotOffsets::words_in(const Terms& terms, const SetOfClosures& set) const -> uint32_t {
  uint32_t words = 0;
  for (const ClosureFunction& function : terms[set.functions]) {
    words = std::max(words, offset(function.slot).value() + function_slot_words(terms[function.code]));
  }
  for (const Capture& capture : terms[set.captures]) {
    if (const auto position = offset(capture.slot)) words = std::max(words, *position + 1);
  }
  return words;
}

}  // namespace flambdascope
