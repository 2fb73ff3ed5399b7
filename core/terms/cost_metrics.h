#pragma once

#include "terms/terms.h"

// Sizes estimate machine instructions, and are what inlining weighs.
namespace flambdascope {

// Without its handlers, but with the code of the closures that it makes.
auto size_of_statement(const Terms& terms, const Statement& statement) -> int32_t;
auto size_of_terminator(const Terms& terms, const Terminator& terminator) -> int32_t;

// The operations that go when this statement does. The size is left at 0.
auto removal_of(const Statement& statement) -> CostMetrics;

// The size of a unit's toplevel and of all the code that it defines, each counted once.
auto size_of_unit(const Terms& terms, const Unit& unit) -> int64_t;

}  // namespace flambdascope
