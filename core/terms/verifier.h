#pragma once

#include <vector>

#include "terms/terms.h"

namespace flambdascope {

// Checks that a unit, and the code that it defines, is well formed: scoping, unique binders, kinds, arities,
// the discipline of the trap stack, where static definitions stand, and what `finish_body` recorded.
// It gives the first few problems, each at the nearest known place in the source.
auto verify(const Terms& terms, const Unit& unit) -> std::vector<Diagnostic>;

}  // namespace flambdascope
