#include "ui/panels/overlay.h"

#include <algorithm>

#include "ui/model/navigator.h"
#include "ui/panels/backdrop.h"
#include "ui/panels/keys.h"

namespace flambdascope::ui {

Overlay::Overlay(Context& ui, std::string_view title, ImVec2 size) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(screen);
  ImGui::Begin("overlay", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollWithMouse);
  size = ImMin(ui.px(size.x, size.y), screen - ui.px(24, 24));
  const ImVec2 corner = ImFloor((screen - size) * ImVec2(0.5F, 0.3F));
  const ImRect card(corner, corner + size);
  fill({{0, 0}, screen}, IM_COL32(0, 0, 0, 80));
  draw_floating_card(ui, card);
  body = inset(card, ui.px(14, 10));
  header = cut_top(body, ui.px(28));
  body.Min.y += ui.px(6);
  const bool is_dismissed = ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                            !card.Contains(ImGui::GetMousePos());
  if (button_right(ui, header, {.name = "overlay.close", .icon = icon::cross, .help = "Close (Esc)"}) ||
      is_dismissed)
    ui.navigator.mode = Navigator::Mode::none;
  put_left(header, ui.bold(18), ui.colours.text, title, ui.px(14));
}

Overlay::~Overlay() { ImGui::End(); }

auto draw_line_field(Context& ui, const std::string& name, const ImRect& area, const TextBuffer& buffer,
                     std::string_view hint, bool has_keys) -> bool {
  const bool is_pressed = claim(ui, name, area);
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  fill(area, ui.colours.sunken, ui.px(5));
  outline(area, has_keys ? ui.colours.accent : ui.colours.border, ui.px(5));
  const ImRect inside = inset(area, ui.px(8, 3));
  const std::string_view text = buffer.text();
  const Font font = ui.mono(16);
  const auto width_to = [&](size_t offset) { return text_width(font, text.substr(0, offset)); };
  const float left = inside.Min.x - std::max(0.0F, width_to(buffer.caret()) + ui.px(2) - inside.GetWidth());
  const auto stretch = [&](size_t begin, size_t end, float extra) {
    return ImRect(left + width_to(begin), inside.Min.y, left + width_to(end) + extra, inside.Max.y);
  };

  ImGui::PushClipRect(inside.Min, inside.Max, true);
  if (text.empty()) draw_text(inset(inside, ui.px(3, 0)), ui.sans(15), ui.colours.faint, hint);
  draw_text(stretch(0, text.size(), 1), font, ui.colours.text, text);
  if (has_keys) {
    fill(stretch(buffer.selection().begin, buffer.selection().end, 0), faded(ui.colours.accent, 0.25F));
    const ImRect caret = stretch(buffer.caret(), buffer.caret(), ui.px(2));
    fill(caret, ui.colours.accent);
    ask_for_text(caret.Min, caret.GetHeight());
  }
  ImGui::PopClipRect();
  return is_pressed;
}

auto rows_in_view(float scroll, float view, float row_height, size_t count) -> RowSpan {
  const auto first = static_cast<size_t>(std::max(scroll, 0.0F) / row_height);
  const auto end = static_cast<size_t>(std::ceil(std::max(scroll + view, 0.0F) / row_height));
  return {std::min(first, count), std::min(end, count)};
}

}  // namespace flambdascope::ui
