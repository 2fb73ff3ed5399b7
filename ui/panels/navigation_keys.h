#pragma once

#include <span>

#include "ui/model/navigator.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// A line of the help, and what its letters do. Those with no action are handled elsewhere.
struct Shortcut {
  std::string_view group;
  std::string_view keys;
  std::string_view meaning;
  std::string_view forwards{};   // The characters that do it,
  std::string_view backwards{};  // and those that do it the other way.
  void (*act)(Session&, Navigator&, bool forwards) = nullptr;
};
auto all_shortcuts() -> std::span<const Shortcut>;

// Gives whether the navigator has the keys, so that neither the steps nor the editor should see them.
auto handle_navigation_keys(Session& session, Navigator& navigator) -> bool;

// Within a `ScrollArea`: Ctrl and the arrows scroll it, since the arrows alone step.
void scroll_by_command_keys(const Context& ui);

}  // namespace flambdascope::ui
