#pragma once

#include <optional>
#include <vector>

#include "types/typing_env.h"

// Questions about types, which change nothing. No answer means that the type does not say.
namespace flambdascope {

auto contains(const TypingEnv& env, const Numbers& numbers, Simple constant) -> bool;
auto may_have_field(const BlockCase& block, const Primitive& load) -> bool;

// The values of a naked number, or of a tagged integer once untagged, unless there are more than `most`.
auto possible_numbers(const TypingEnv& env, Type type, size_t most = SIZE_MAX)
    -> std::optional<std::vector<int64_t>>;
auto prove_is_int(const TypingEnv& env, Type type) -> std::optional<bool>;
// Of a boxed number, or `value` for a tagged integer.
auto prove_number_kind(const TypingEnv& env, Simple operand) -> std::optional<Kind>;
// If it is a block.
auto possible_tags(const TypingEnv& env, Type type) -> std::optional<std::vector<int64_t>>;
auto prove_physical_equality(const TypingEnv& env, Simple first, Simple second) -> std::optional<bool>;

// The type of what `primitive` takes out of a value: a field, a slot, a box's content or an untagged number.
// Bottom if the value can have no such part.
auto project(const TypingEnv& env, Type whole, const Primitive& primitive) -> Type;

}  // namespace flambdascope
