#include "ui/panels/help_overlay.h"

#include <utility>

#include "ui/panels/keys.h"
#include "ui/panels/navigation_keys.h"
#include "ui/panels/overlay.h"

namespace flambdascope::ui {
namespace {

constexpr float row_height = 25;
constexpr float heading_height = 32;
constexpr float column_width = 440;

// The groups that start in the first half of the table go in the first column.
auto split_point(std::span<const Shortcut> shortcuts) -> size_t {
  size_t at = shortcuts.size() / 2;
  while (at < shortcuts.size() && shortcuts[at].group == shortcuts[at - 1].group) ++at;
  return at;
}

auto height_of(const Context& ui, std::span<const Shortcut> shortcuts) -> float {
  float height = 0;
  std::string_view group;
  for (const Shortcut& shortcut : shortcuts) {
    if (std::exchange(group, shortcut.group) != shortcut.group) height += ui.px(heading_height);
    height += ui.px(row_height);
  }
  return height;
}

void draw_column(Context& ui, ImRect column, std::span<const Shortcut> shortcuts) {
  std::string_view group;
  for (const Shortcut& shortcut : shortcuts) {
    if (std::exchange(group, shortcut.group) != shortcut.group)
      draw_text(cut_top(column, ui.px(heading_height)), ui.bold(15), ui.colours.accent, group);
    ImRect row = cut_top(column, ui.px(row_height));
    ImRect keys = inset(cut_left(row, ui.px(112)), ui.px(0, 2));
    const ImRect cap = cut_left(keys, std::ceil(text_width(ui.mono(15), shortcut.keys)) + ui.px(14));
    fill(cap, ui.colours.sunken, ui.px(4));
    outline(cap, ui.colours.border, ui.px(4));
    draw_centred(cap, ui.mono(15), ui.colours.text, shortcut.keys);
    draw_text(row, ui.sans(), ui.colours.text, shortcut.meaning);
    ui.show("help", std::string(shortcut.keys) + ": " + std::string(shortcut.meaning));
  }
}

}  // namespace

void draw_help(Context& ui) {
  const auto all = all_shortcuts();
  const bool is_wide = ImGui::GetIO().DisplaySize.x > ui.px(2 * column_width);
  const auto left = all.first(is_wide ? split_point(all) : all.size());
  const auto right = all.subspan(left.size());
  const float height = std::max(height_of(ui, left), height_of(ui, right));
  Overlay overlay(ui, "Keys", {(is_wide ? 2 : 1) * column_width + 28, height / ui.scale + 58});
  draw_text(overlay.header, ui.sans(15), ui.colours.muted, "* With Shift, backwards");
  const ScrollArea scrolling("help", overlay.body, {0, height});
  scroll_by_keys(ui.px(row_height));
  ImRect page(scrolling.origin, {scrolling.view.Max.x, scrolling.origin.y + height});
  draw_column(ui, cut_left(page, std::round(page.GetWidth() / (is_wide ? 2.0F : 1.0F))), left);
  draw_column(ui, page, right);
}

}  // namespace flambdascope::ui
