#pragma once

#include "simplify/simplifier.h"

namespace flambdascope {

// Makes the current environment, which starts as the one where the label was bound, the one for its handler.
// Defines its parameters, and may add more.
void compute_handler_env(Simplifier& s, Label& label, const Context& context);

// The type of what a use passes at a position.
auto argument_type(const Use& use, size_t position) -> Type;

}  // namespace flambdascope
