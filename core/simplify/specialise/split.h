#pragma once

#include "simplify/specialise/webs.h"

// Passing a value as its parts, and allocating it only on the paths that need it whole.
//
//   rec loop (p) = … if done then return (p) else jump loop (block (a, b))
//   becomes    rec loop (p0, p1) = … if done then return (block (p0, p1)) else jump loop (a, b)
//
// A value is rebuilt at most once, and one that exists already is passed along beside its parts. So nothing
// is allocated more often than before, and `==` gives the same answers.
namespace flambdascope::specialise {

// With more than 74, a tail call on x86-64 is no longer one. The closure is one of them.
inline constexpr size_t most_arguments = 73;

struct SplitOptions {
  bool parameters = false;   // Of joins and loops.
  bool allocations = false;  // Those that reach no parameter, and are only delayed.
  bool arguments = false;
  bool results = false;
  const FlowGraph* wrapper = nullptr;
  bool caller_inspects_result = false;
};

// Sets the plan of each value, and says whether any is split.
auto plan_splits(Webs& webs, const SplitOptions& options) -> bool;
// The constant that a part of a value always is, if there is one.
auto constant_part(const Webs& webs, const Value& value, const Primitive& part) -> Simple;
// The parts that a split parameter or result is passed as.
auto parts_passed(const Webs& webs, const Value& value) -> std::vector<Primitive>;
auto kind_of_part(const Primitive& part) -> Kind;

void apply_splits(Webs& webs);

}  // namespace flambdascope::specialise
