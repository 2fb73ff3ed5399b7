#pragma once

#include <string_view>

#include "lambda/lambda.h"

namespace flambdascope::lambda {

// Reads one unit in the driver's dialect, which docs/front-end.md describes. `file` is what errors call
// `text`. Throws InputError if it is malformed, ill-scoped, or gives a primitive or an exit the wrong
// number of arguments.
auto read_unit(std::string_view text, std::string_view file) -> Unit;

// As opposed to another compiler's dump.
auto is_drivers_text(std::string_view text) -> bool;

}  // namespace flambdascope::lambda
