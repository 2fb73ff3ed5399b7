#pragma once

#include "ui/panels/widgets.h"

namespace flambdascope::ui {

// Width, level, rules and settings, at the left of a bar. Their widgets' names start with `prefix`. Gives the
// new options if the user changed one.
auto choose_options(Context& ui, ImRect& bar, const std::string& prefix, const Options& options,
                    bool has_captions) -> std::optional<Options>;

auto tick_if(bool is_on) -> std::string_view;
// Opens the `Menu` of the button's name. Gives the button's area, which the menu hangs from.
auto menu_button(Context& ui, const ImRect& area, const Button& button) -> ImRect;
// Gives whether the text changed.
auto text_field(Context& ui, const std::string& name, const ImRect& area, const std::string& hint,
                std::string& text) -> bool;

}  // namespace flambdascope::ui
