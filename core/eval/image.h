#pragma once

#include <vector>

#include "eval/bytecode.h"
#include "eval/heap.h"
#include "eval/runtime/externals.h"
#include "terms/slot_offsets.h"

namespace flambdascope::eval {

// Functions that no term defines. They come first in the image.
enum class Builtin : int32_t {
  partial_application,  // Marks a closure that holds an argument and another closure. It has no code.
  perform,
  reperform,
  resume,
  apply_1,  // Apply their closure register to their arguments.
  apply_2,
  apply_3,
  count,
};

// An `external` as a program declares it, joined with what the runtime has for that name.
struct ExternalCall {
  const Implementation* implementation = nullptr;
  std::vector<Kind> params;
  Kind result = Kind::value;
};

// A linked program: its static data, and the bytecode of the functions that have run so far.
struct Image {
  Image(const Terms& terms, const LinkedProgram& program, Heap& heap);

  static auto function_of(Builtin builtin) -> int32_t { return static_cast<int32_t>(builtin); }
  static auto function_of(CodeId code) -> int32_t {
    return function_of(Builtin::count) + static_cast<int32_t>(code.index);
  }
  auto function_of_unit(size_t position) const -> int32_t {
    return function_of(terms.next_id<Code>()) + static_cast<int32_t>(position);
  }

  // Negative operands count back from the end of `constants`.
  static constexpr int32_t unit_operand = -1;
  static auto atom_operand(uint32_t tag) -> int32_t { return -2 - static_cast<int32_t>(tag); }
  auto operand_of(Simple constant_or_symbol) const -> int32_t;
  auto constant(int32_t operand) -> Value& { return constants.end()[operand]; }
  // The one block of this tag that has no fields.
  auto atom(uint32_t tag = 0) -> Value { return constant(atom_operand(tag)); }
  auto predefined_exception(std::string_view name) const -> Value;

  // A block of closures with its header first, and `unit` for each captured value.
  auto closure_layout(const SetOfClosures& set, uint64_t flags) const -> std::vector<Value>;

  // The line to charge for a term: its own, or that of the call in the user's files that it was inlined at.
  auto charged_span(Origin origin) const -> SpanId;
  auto is_users(SpanId span) const -> bool;
  auto span_at(const int32_t* pc) const -> SpanId;

  auto add_site(const Site& site) -> int32_t;
  void reset_counts();
  auto total_counts() const -> Counts;
  auto line_counts() const -> std::vector<LineCounts>;

  const Terms& terms;
  const LinkedProgram& program;
  SlotOffsets slots;
  std::vector<Value> constants;
  std::vector<Value> predefined_exceptions;
  std::vector<Function> functions;
  std::vector<Site> sites;
  Store<Register> registers;
  std::vector<std::vector<Value>> layouts;
  std::vector<ExternalCall> external_calls;
  std::vector<Stop> stops;
};

}  // namespace flambdascope::eval
