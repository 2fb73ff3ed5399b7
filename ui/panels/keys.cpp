#include "ui/panels/keys.h"

#include <imgui_internal.h>

#include <array>
#include <cstring>

#include "ui/model/language.h"
#include "ui/model/navigator.h"
#include "ui/panels/lesson_menu.h"

namespace flambdascope::ui {
namespace {

constexpr int page_lines = 20;

auto pressed(ImGuiKey key) -> bool { return ImGui::IsKeyPressed(key); }

auto command(ImGuiKey key) -> bool { return is_command() && pressed(key); }

auto sideways(bool forwards) -> Motion {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.ConfigMacOSXBehaviors && io.KeyCtrl) return forwards ? Motion::line_end : Motion::line_start;
  if (io.ConfigMacOSXBehaviors ? io.KeyAlt : io.KeyCtrl)
    return forwards ? Motion::word_right : Motion::word_left;
  return forwards ? Motion::right : Motion::left;
}

void move_along_line(TextBuffer& buffer) {
  const ImGuiIO& io = ImGui::GetIO();
  if (pressed(ImGuiKey_LeftArrow)) buffer.move(sideways(false), io.KeyShift);
  if (pressed(ImGuiKey_RightArrow)) buffer.move(sideways(true), io.KeyShift);
  if (pressed(ImGuiKey_Home)) buffer.move(io.KeyCtrl ? Motion::text_start : Motion::line_start, io.KeyShift);
  if (pressed(ImGuiKey_End)) buffer.move(io.KeyCtrl ? Motion::text_end : Motion::line_end, io.KeyShift);
}

void move_caret(TextBuffer& buffer) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool extend = io.KeyShift;
  const bool to_ends = io.ConfigMacOSXBehaviors && io.KeyCtrl;
  move_along_line(buffer);
  if (pressed(ImGuiKey_UpArrow)) buffer.move_lines(to_ends ? -INT_MAX : -1, extend);
  if (pressed(ImGuiKey_DownArrow)) buffer.move_lines(to_ends ? INT_MAX : 1, extend);
  if (pressed(ImGuiKey_PageUp)) buffer.move_lines(-page_lines, extend);
  if (pressed(ImGuiKey_PageDown)) buffer.move_lines(page_lines, extend);
}

void type_and_erase(TextBuffer& buffer) {
  if (const std::string text = typed_text(); !text.empty()) buffer.type(text);
  if (pressed(ImGuiKey_Backspace)) buffer.erase(sideways(false));
  if (pressed(ImGuiKey_Delete)) buffer.erase(sideways(true));
}

void edit(TextBuffer& buffer) {
  type_and_erase(buffer);
  if (!is_command() && is_enter_pressed()) buffer.new_line();
  if (pressed(ImGuiKey_Tab) && !ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyAlt) {
    ImGui::GetIO().KeyShift ? buffer.unindent() : buffer.indent();
  }
  if (command(ImGuiKey_X) && !buffer.selection().empty()) buffer.erase(Motion::right);
}

// While stepping, a paste is a new program, as is one that replaces all the text. Both leave the keys
// stepping. A lesson, or a program in another language, is opened as a file would be.
void paste(Session& session, TextBuffer& buffer) {
  const char* text = ImGui::GetClipboardText();
  if (text == nullptr || *text == '\0') return;
  const ByteRange all{0, buffer.text().size()};
  if (session.keys == Keys::steps) buffer.select(all);
  const bool is_whole = buffer.selection() == all;
  const std::string name = session.workspace.active().name;
  const std::string extension(extension_for(text));
  if (is_whole && !name.ends_with(extension) && !name.ends_with(extension + "i"))
    return session.open({{"pasted" + extension, text}});
  if (is_whole && read_lesson(name, text)) return session.open({{name, text}});
  if (is_whole && session.before_open) session.before_open();
  buffer.paste(text);
  if (!is_whole) return;
  session.keys = Keys::steps;
  session.restart();
}

void step(Session& session) {
  const int stride = ImGui::GetIO().KeyShift ? 10 : 1;
  if (pressed(ImGuiKey_RightArrow) || pressed(ImGuiKey_PageDown)) session.advance(stride);
  if (pressed(ImGuiKey_LeftArrow) || pressed(ImGuiKey_PageUp)) session.advance(-stride);
  Stepper* stepper = session.stepper();
  if (stepper == nullptr) return;
  if (pressed(ImGuiKey_DownArrow)) stepper->advance_stretch(true);
  if (pressed(ImGuiKey_UpArrow)) stepper->advance_stretch(false);
  if (pressed(ImGuiKey_Home)) stepper->seek(stepper->stops().front());
  if (pressed(ImGuiKey_End)) stepper->seek(stepper->stops().back());
}

// A fresh press, so that holding the key to reach the end does not run on into the steps.
auto leaves_by_the_end(const TextBuffer& buffer) -> bool {
  return ImGui::IsKeyPressed(ImGuiKey_RightArrow, false) && ImGui::GetIO().KeyMods == 0 &&
         buffer.selection().empty() && buffer.caret() == buffer.text().size();
}

}  // namespace

// AltGr arrives as Ctrl and Alt together on Windows, and is for typing. ImGui reports Cmd as Ctrl on macOS.
auto is_command() -> bool { return ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyAlt; }

auto is_shortcut(const Context& ui, ImGuiKey key) -> bool {
  const ImGuiIO& io = ImGui::GetIO();
  return ImGui::IsKeyPressed(key, false) && !io.KeyCtrl && !io.KeyAlt && !io.KeySuper &&
         ui.session.keys == Keys::steps && ui.navigator.mode == Navigator::Mode::none &&
         !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

auto is_enter_pressed() -> bool { return pressed(ImGuiKey_Enter) || pressed(ImGuiKey_KeypadEnter); }

auto typed_text() -> std::string {
  std::string text;
  if (is_command()) return text;
  for (const ImWchar character : ImGui::GetIO().InputQueueCharacters) {
    std::array<char, 5> bytes{};
    ImTextCharToUtf8(bytes.data(), character);
    if (character >= ' ' && character != 0x7F) text += bytes.data();
  }
  return text;
}

void edit_line(TextBuffer& buffer) {
  type_and_erase(buffer);
  move_along_line(buffer);
  if (command(ImGuiKey_A)) buffer.select({0, buffer.text().size()});
  if (command(ImGuiKey_C)) ImGui::SetClipboardText(buffer.selected_text().c_str());
  if (command(ImGuiKey_Z)) buffer.undo();
  if (const char* text = command(ImGuiKey_V) ? ImGui::GetClipboardText() : nullptr)
    buffer.paste({text, std::strcspn(text, "\r\n")});
}

void scroll_by_keys(float line) {
  const auto count = [](ImGuiKey key) { return pressed(key) ? 1.0F : 0.0F; };
  const float pages = count(ImGuiKey_PageDown) - count(ImGuiKey_PageUp);
  const float down =
      line * (count(ImGuiKey_DownArrow) - count(ImGuiKey_UpArrow)) + pages * ImGui::GetWindowHeight() * 0.8F;
  const float across = 3 * line * (count(ImGuiKey_RightArrow) - count(ImGuiKey_LeftArrow));
  if (down != 0) ImGui::SetScrollY(std::max(ImGui::GetScrollY() + down, 0.0F));
  if (across != 0) ImGui::SetScrollX(std::max(ImGui::GetScrollX() + across, 0.0F));
}

void handle_keys(Session& session) {
  // A clicker turns a lesson's pages even after a click in the editor.
  const bool is_paging = ImGui::IsKeyPressed(ImGuiKey_PageDown) || ImGui::IsKeyPressed(ImGuiKey_PageUp);
  if (is_paging && session.guide.page() != nullptr && ImGui::GetIO().KeyMods == 0)
    return turn_page(session, pressed(ImGuiKey_PageDown));
  Workspace& workspace = session.workspace;
  const bool pastes = command(ImGuiKey_V) || (ImGui::GetIO().KeyShift && pressed(ImGuiKey_Insert));
  if (pastes && session.keys == Keys::steps) workspace.hide_library();
  TextBuffer& buffer = workspace.active().buffer;
  const bool is_writable = !workspace.is_read_only(workspace.active());

  if (command(ImGuiKey_A)) {
    buffer.select({0, buffer.text().size()});
    session.keys = Keys::editor;
  }
  if ((command(ImGuiKey_C) || command(ImGuiKey_X)) && !buffer.selection().empty())
    ImGui::SetClipboardText(buffer.selected_text().c_str());
  if (command(ImGuiKey_Enter)) session.start_run();
  if (is_writable) {
    if (pastes) return paste(session, buffer);
    if (command(ImGuiKey_Z)) ImGui::GetIO().KeyShift ? buffer.redo() : buffer.undo();
    if (command(ImGuiKey_Y)) buffer.redo();
  }

  if (session.keys == Keys::editor && leaves_by_the_end(buffer)) session.keys = Keys::steps;
  if (session.keys == Keys::editor) {
    if (is_writable) edit(buffer);
    move_caret(buffer);
    if (pressed(ImGuiKey_Escape)) session.keys = Keys::steps;
    return;
  }
  if (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyAlt) return;
  step(session);
  if (ImGui::IsKeyPressed(ImGuiKey_Enter, false)) session.keys = Keys::editor;
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) session.selection() = {};
}

void ask_for_text(ImVec2 caret, float line_height) {
  ImGuiPlatformImeData& input = ImGui::GetCurrentContext()->PlatformImeData;
  input.WantVisible = input.WantTextInput = true;
  input.InputPos = caret;
  input.InputLineHeight = line_height;
  input.ViewportId = ImGui::GetMainViewport()->ID;
}

}  // namespace flambdascope::ui
