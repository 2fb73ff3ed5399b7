#pragma once

#include "convert/converter.h"

// Classic mode has no simplifier. What it optimises, it optimises during conversion, from approximations.
namespace flambdascope {

// A function of this size or less is inlined.
inline constexpr int32_t classic_inlining_threshold = 25;

// The primitive's value, if it needs no code.
auto simplify_classically(Converter& to, const Primitive& primitive, std::span<const Simple> args) -> Simple;
void approximate_box(Converter& to, VarId var, const Primitive& primitive, std::span<const Simple> args);
// The number in a box that was made in scope, if the primitive unboxes one.
auto cancel_boxing(Converter& to, const Primitive& primitive, std::span<const Simple> args) -> Simple;

// Whether the functions capture nothing, and the gate lets them be static.
auto may_lift_closed_functions(Converter& to, std::span<const lambda::NodeId> functions) -> bool;

// Removes the open body's unused lets and, for a function, decides whether it is to be inlined.
void finish_classically(Converter& to);

// Gives the result of a full call of known code if it is inlined, and otherwise nothing.
auto inline_classically(Converter& to, const Apply& apply, CodeId callee, const Destination& destination)
    -> Simple;

}  // namespace flambdascope
