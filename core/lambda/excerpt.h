#pragma once

#include <string>
#include <string_view>

#include "lambda/lambda.h"

namespace flambdascope::lambda {

// The part of `text`, from which `unit` was read, for each function that is bound to `name`.
auto function_text(const Unit& unit, std::string_view text, std::string_view name) -> std::string;

}  // namespace flambdascope::lambda
