#pragma once

#include "simplify/lifting/reachability.h"
#include "simplify/simplifier.h"

namespace flambdascope {

// With the toplevel rebuilt, removes the code, constants and value slots that it does not lead to. Gives what
// is left.
auto remove_dead_code(Simplifier& s, Body& toplevel) -> Reachability;

}  // namespace flambdascope
