#pragma once

#include <string_view>

#include "simplify/inlining/parameters.h"
#include "terms/term.h"

namespace flambdascope {

// Decides, once a function has been simplified, how its calls are to be treated.
auto decide_at_definition(const Code& code, const InliningParameters& parameters) -> InliningVerdict;

// A few words, as in "small: always inlined".
auto verdict_name(InliningVerdict verdict) -> std::string_view;

}  // namespace flambdascope
