#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// Applies this frame's keys and text to the editor or to the stepper, whichever has the keys.
void handle_keys(Session& session);

// The key was just pressed, and is not meant for the editor, a field, a menu or the browser.
auto is_shortcut(const Context& ui, ImGuiKey key) -> bool;
auto is_command() -> bool;
auto is_enter_pressed() -> bool;
auto typed_text() -> std::string;
// Applies them to a field of one line.
void edit_line(TextBuffer& buffer);
// Scrolls the current window by the arrow and page keys.
void scroll_by_keys(float line);

// Tells the platform that text is being typed at this point on screen.
void ask_for_text(ImVec2 caret, float line_height);

}  // namespace flambdascope::ui
