#include "ui/panels/view_menu.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "ui/panels/option_controls.h"
#include "ui/panels/presenter.h"

namespace flambdascope::ui {
namespace {

// A value between two buttons. Gives -1 or 1 if one was pressed, and otherwise 0.
auto adjust(Context& ui, Menu& menu, const std::string& name, std::string_view label, std::string_view value)
    -> int {
  ImRect row = inset(menu.next_row(ui.px(32)), ui.px(4, 2));
  ImRect room = cut_right(row, ui.px(124));
  row.Min.x += ui.px(26);
  draw_text(row, ui.sans(), ui.colours.text, label);
  const bool less =
      button_left(ui, room, {.name = name + ".less", .icon = icon::minus, .look = Button::Look::framed});
  const bool more =
      button_right(ui, room, {.name = name + ".more", .icon = icon::plus, .look = Button::Look::framed});
  draw_centred(room, ui.sans(), ui.colours.text, value);
  return int{more} - int{less};
}

void offer_switch(Menu& menu, Button item, bool& is_on) {
  item.icon = tick_if(is_on);
  if (menu.item(item)) is_on = !is_on;
}

void offer_steps(Context& ui, Menu& menu) {
  Preferences& preferences = ui.preferences;
  bool is_full = preferences.detail == trace::Detail::full;
  offer_switch(menu, {.name = "full_detail", .label = "Terms in full detail"}, is_full);
  preferences.detail = is_full ? trace::Detail::full : trace::Detail::plain;
  Stepper* stepper = ui.session.stepper();
  if (stepper == nullptr) return;
  const auto filter = stepper->filter();
  if (menu.item({.name = "minor_steps",
                 .icon = tick_if(filter.shows_minor),
                 .label = "Stop at minor steps",
                 .help = "Steps that only note something, and change no term"},
                "M"))
    stepper->set_filter({!filter.shows_minor, filter.family});
}

void offer_panes(Context& ui, Menu& menu) {
  constexpr std::array titles = {"Source", "Term", "Continuations", "Environment",
                                 "Output, Explain, Inlining"};
  const auto offer = [&](Pane pane, const std::string& name, std::string_view title, std::string_view key) {
    if (!menu.item(
            {.name = "alone." + name, .icon = tick_if(ui.preferences.enlarged == pane), .label = title}, key))
      return;
    toggle_enlarged(ui.preferences, pane);
    ImGui::CloseCurrentPopup();
  };
  menu.heading("Show alone");
  for (size_t index = 0; index < numbered_panes.size(); ++index)
    offer(numbered_panes[index], std::to_string(index + 1), titles[index], std::to_string(index + 1));
  offer(Pane::card, "card", ui.session.guide.page() != nullptr ? "Lesson" : "Step", "");
}

}  // namespace

void draw_view_menu(Context& ui, ImRect& bar) {
  const Button button{.name = "view", .icon = icon::sliders, .help = "Text size, contrast, speed and panels"};
  ImRect anchor = menu_button(ui, cut_right(bar, ui.px(32)), button);
  // The menu keeps its place and size while it changes the size of the text.
  const Rescale unzoomed(ui, ui.session.platform().scale());
  anchor = {ImGui::GetIO().DisplaySize.x, 0, ImGui::GetIO().DisplaySize.x, ui.px(40)};
  Menu menu(ui, "view", anchor, ui.px(300));
  if (!menu) return;
  Preferences& preferences = ui.preferences;
  if (const int way =
          adjust(ui, menu, "size", "Text size (Z)", fmt::format("{:.0f}%", preferences.zoom * 100)))
    change_text_size(preferences, way > 0);
  if (const int way = adjust(ui, menu, "pace", "Autoplay speed", fmt::format("{:g} / s", preferences.pace)))
    preferences.pace = std::clamp(std::ldexp(preferences.pace, way), slowest_pace, fastest_pace);
  offer_switch(menu, {.name = "high_contrast", .label = "High contrast"}, preferences.high_contrast);
  offer_switch(menu, {.name = "motion", .label = "Animate what moves"}, preferences.has_motion);
  offer_steps(ui, menu);
  offer_panes(ui, menu);
}

}  // namespace flambdascope::ui
