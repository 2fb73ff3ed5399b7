#pragma once

#include "simplify/simplifier.h"

namespace flambdascope {

// Decides how far a parameter is taken apart: as far as its type allows and, outside loops, only where some
// use would save by it. No variables are made yet.
auto plan_unboxing(Simplifier& s, const Label& label, uint32_t position) -> Unboxing;

// What a use has for one part of a value.
struct Part {
  enum class State : uint8_t {
    at_hand,  // `simple` is it.
    to_load,
    absent,  // The value is of another case, or the code is dead.
  };
  State state = State::to_load;
  Simple simple{};
};
// `whole` is nothing if the value itself has yet to be loaded.
auto find_part(const TypingEnv& env, Simple whole, const Unboxing& owner, const Unboxing& part) -> Part;

}  // namespace flambdascope
