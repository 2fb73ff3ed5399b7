#pragma once

#include <span>

#include "terms/terms.h"

namespace flambdascope {

// The closure that a known function gives for too few arguments: a stub that takes the rest and makes the
// full call. It captures the callee and the arguments, except for constants and symbols.
//
//   add3 (n)    becomes    closure partial with { n = n }    where partial (b, c) = call direct add3 (n, b,
//   c)
auto make_partial_application(Terms& terms, StringId unit, const Apply& apply, CodeId callee, Origin origin)
    -> SetId;

}  // namespace flambdascope
