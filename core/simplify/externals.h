#pragma once

#include "simplify/simplifier.h"

// The few functions of OCaml's runtime that the simplifier knows something about.
namespace flambdascope {

// The runtime's array maker gives an array of the length asked for, whose kind follows from its element.
auto external_result_type(Simplifier& s, const Apply& apply) -> Type;

// Replaces a call of the runtime's polymorphic comparison, if both operands are known to be numbers of one
// kind.
//
//   call C caml_lessthan (a, b) → k    becomes    jump k (tag (a < b))
auto specialise_comparison(Simplifier& s, const Apply& apply) -> std::optional<Cursor>;

}  // namespace flambdascope
