#pragma once

#include <string>
#include <string_view>

#include "ui/panels/screen.h"

// What is remembered between visits of how the user likes things shown.
namespace flambdascope::ui {

auto settings_json(const Preferences& preferences, const Screen& screen) -> std::string;
// What is missing or makes no sense is left as it is.
void apply_settings(std::string_view json, Preferences& preferences, Screen& screen);

}  // namespace flambdascope::ui
