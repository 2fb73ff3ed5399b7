#pragma once

#include <string_view>

namespace flambdascope::ui {

// For a program that came with no name: ".lambda" or ".fl" if a compiler printed it, and otherwise ".ml".
auto extension_for(std::string_view text) -> std::string_view;

}  // namespace flambdascope::ui
