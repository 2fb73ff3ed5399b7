#pragma once

#include "types/typing_env.h"

// Meet: what is known when two types both hold. What that implies about other names, the environment
// extension, goes into the environment.
namespace flambdascope {

// Bottom if the types contradict each other, and then the environment is not to be used.
auto meet(TypingEnv& env, Type first, Type second) -> Type;

// Learns that a simple has a type. False means that it cannot.
[[nodiscard]] auto add_equation(TypingEnv& env, Simple name, Type type) -> bool;

// Projection is a meet: `whole` is a block, box or tagged integer from which `part` was taken by `primitive`,
// so taking it again will find `part`. The primitive must be possible on `whole`'s type.
void learn_projection(TypingEnv& env, Simple whole, const Primitive& primitive, VarId part);

}  // namespace flambdascope
