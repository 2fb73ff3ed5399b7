#pragma once

#include <string>

namespace flambdascope::fuzz {

// Puts in front of a program the types and helpers that it mentions, and no others.
auto with_prelude(const std::string& program) -> std::string;

}  // namespace flambdascope::fuzz
