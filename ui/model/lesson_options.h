#pragma once

#include <span>
#include <string>

#include "pipeline/options.h"

namespace flambdascope::ui {

// Applies options that are spelt as on the command line. Throws std::invalid_argument at a wrong one.
auto with_flags(Options options, std::span<const std::string> words) -> Options;

}  // namespace flambdascope::ui
