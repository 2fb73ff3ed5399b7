#include "ui/panels/help_overlay.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ui/panels/keys.h"
#include "ui/panels/navigation_keys.h"
#include "ui/panels/overlay.h"

namespace flambdascope::ui {
namespace {

constexpr float key_row_height = 24;
constexpr float heading_height = 29;
constexpr float column_width = 408;
constexpr size_t most_columns = 3;

// Each column ends with the group that takes it past its share of the lines.
auto columns_of(std::span<const Shortcut> shortcuts, size_t count) -> std::vector<std::span<const Shortcut>> {
  std::vector<std::span<const Shortcut>> columns;
  for (; !shortcuts.empty(); --count) {
    size_t end = count == 1 ? shortcuts.size() : shortcuts.size() * 9 / (10 * count) + 1;
    while (end < shortcuts.size() && shortcuts[end].group == shortcuts[end - 1].group) ++end;
    columns.push_back(shortcuts.first(end));
    shortcuts = shortcuts.subspan(end);
  }
  return columns;
}

auto height_of(const Context& ui, std::span<const Shortcut> shortcuts) -> float {
  float height = 0;
  std::string_view group;
  for (const Shortcut& shortcut : shortcuts) {
    if (std::exchange(group, shortcut.group) != shortcut.group) height += ui.px(heading_height);
    height += ui.px(key_row_height);
  }
  return height;
}

void draw_column(Context& ui, ImRect column, std::span<const Shortcut> shortcuts) {
  std::string_view group;
  for (const Shortcut& shortcut : shortcuts) {
    if (std::exchange(group, shortcut.group) != shortcut.group)
      draw_text(cut_top(column, ui.px(heading_height)), ui.bold(15), ui.colours.accent, group);
    ImRect row = cut_top(column, ui.px(key_row_height));
    ImRect keys = inset(cut_left(row, ui.px(102)), ui.px(0, 2));
    const ImRect cap = cut_left(keys, std::ceil(text_width(ui.mono(15), shortcut.keys)) + ui.px(14));
    fill(cap, ui.colours.sunken, ui.px(4));
    outline(cap, ui.colours.border, ui.px(4));
    draw_centred(cap, ui.mono(15), ui.colours.text, shortcut.keys);
    draw_text(row, ui.sans(15), ui.colours.text, shortcut.meaning);
    ui.show("help", std::string(shortcut.keys) + ": " + std::string(shortcut.meaning));
  }
}

}  // namespace

void draw_help(Context& ui) {
  const auto fitting = static_cast<size_t>((ImGui::GetIO().DisplaySize.x - ui.px(50)) / ui.px(column_width));
  const auto columns = columns_of(all_shortcuts(), std::clamp<size_t>(fitting, 1, most_columns));
  const auto count = static_cast<float>(columns.size());
  float height = 0;
  for (const auto column : columns) height = std::max(height, height_of(ui, column));
  Overlay overlay(ui, "Keys", {count * column_width + 28, height / ui.scale + 58});
  draw_text(overlay.header, ui.sans(15), ui.colours.muted, "* With Shift, backwards");
  const ScrollArea scrolling("help", overlay.body, {0, height});
  scroll_by_keys(ui.px(key_row_height));
  ImRect page(scrolling.origin, {scrolling.view.Max.x, scrolling.origin.y + height});
  const float width = std::round(page.GetWidth() / count);
  for (const auto column : columns) draw_column(ui, cut_left(page, width), column);
}

}  // namespace flambdascope::ui
