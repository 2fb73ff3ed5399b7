#pragma once

#include "simplify/simplifier.h"

namespace flambdascope {

// Replaces a call of the runtime's polymorphic comparison, if both operands are known to be numbers of one
// kind.
//
//   call C caml_lessthan (a, b) → k    becomes    jump k (tag (a < b))
auto specialise_comparison(Simplifier& s, const Apply& apply) -> std::optional<Cursor>;

}  // namespace flambdascope
