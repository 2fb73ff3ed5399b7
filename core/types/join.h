#pragma once

#include <span>

#include "types/typing_env.h"

// Join: what is known whichever way a point was reached. All the ways are joined at once, in time linear in
// their number.
namespace flambdascope {

// A type, with the environment that says what its aliases are.
struct TypeAt {
  const TypingEnv* env = nullptr;
  Type type{};
};

// Common aliases survive. Otherwise heads are joined, to a limited depth.
auto join(std::span<const TypeAt> sides) -> Type;

// Gives `result`, which starts as the environment at the fork, what every use has learnt since then about
// older names. Returns how many of those facts there are.
auto join_refinements(TypingEnv& result, const TypingEnv& fork, std::span<const TypingEnv* const> uses)
    -> uint32_t;

// The newest code of which both are versions, if there is any.
auto common_ancestor(const Terms& terms, CodeId first, CodeId second) -> CodeId;

}  // namespace flambdascope
