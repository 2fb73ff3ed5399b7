#pragma once

#include "lambda/lambda.h"
#include "lambda/scanner.h"

namespace flambdascope::lambda {

// A number, a character, a string or a block of constants.
auto read_constant(Scanner& scanner, Unit& unit) -> ConstantId;

// `feature` is as in "SIMD vectors".
[[noreturn]] void refuse_extension(const Scanner& scanner, Scanner::Mark start, std::string_view feature);

}  // namespace flambdascope::lambda
