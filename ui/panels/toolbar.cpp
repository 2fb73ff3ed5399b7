#include "ui/panels/toolbar.h"
#include "ui/model/navigator.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/panels/option_controls.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr auto columns_icon = "\uf0db";

auto lower_case(char c) -> char { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

void choose_function(Context& ui, const ImRect& area) {
  const Recording* recording = ui.session.recording();
  Stepper* stepper = ui.session.stepper();
  const auto filter = stepper != nullptr ? stepper->filter() : Stepper::Filter{};
  const Button button{.name = "function",
                      .label = filter.family ? recording->name_of(filter.family) : "All functions",
                      .help = "Step through one function only",
                      .look = Button::Look::framed,
                      .is_enabled = stepper != nullptr,
                      .opens_menu = true};
  Menu menu(ui, "function", menu_button(ui, area, button), ui.px(320));
  if (!menu || stepper == nullptr) return;
  bool takes_first = false;
  const auto offer = [&](trace::FunctionId family, std::string name, std::string_view label,
                         std::string_view note) {
    ImGui::PushID(static_cast<int>(family.index));
    if (menu.item({.name = std::move(name), .icon = tick_if(filter.family == family), .label = label},
                  note) ||
        std::exchange(takes_first, false)) {
      stepper->set_filter({filter.shows_minor, family});
      ImGui::CloseCurrentPopup();
    }
    ImGui::PopID();
  };
  std::string& search = ui.preferences.function_search;
  if (ImGui::IsWindowAppearing()) {
    search.clear();
    ImGui::SetKeyboardFocusHere();
  }
  text_field(ui, "function_search", inset(menu.next_row(ui.px(36)), ui.px(4, 4)), "Search by name", search);
  takes_first =
      !search.empty() && (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter));
  if (search.empty()) offer({}, "all_functions", "All functions", "");
  bool has_match = false;
  for (const trace::FunctionId family : recording->families) {
    const trace::Function& function = (*recording)[family];
    const auto name = recording->name_of(family);
    if (!search.empty() && std::ranges::search(name, search, {}, lower_case, lower_case).empty()) continue;
    has_match = true;
    const std::string note = !function.code    ? "toplevel"
                             : !function.place ? ""
                                               : fmt::format("{}:{}", recording->file_of(function.place),
                                                             (*recording)[function.place].extent.line);
    offer(family, "function." + std::string(name), name, note);
  }
  if (!has_match) menu.heading("No function has that in its name");
}

void choose_view(Context& ui, ImRect& bar) {
  const Button button{.name = "view", .icon = icon::sliders, .help = "Minor steps and text size"};
  Menu menu(ui, "view", menu_button(ui, cut_right(bar, ui.px(32)), button), ui.px(260));
  if (!menu) return;
  if (Stepper* stepper = ui.session.stepper()) {
    const auto filter = stepper->filter();
    if (menu.item({.name = "minor_steps",
                   .icon = tick_if(filter.shows_minor),
                   .label = "Stop at minor steps",
                   .help = "Steps that only note something, and change no term"})) {
      stepper->set_filter({!filter.shows_minor, filter.family});
    }
  }
  menu.heading("Size");
  for (const int percent : {75, 90, 100, 115, 130, 150, 200}) {
    const float zoom = static_cast<float>(percent) / 100;
    const std::string label = fmt::format("{}%", percent);
    if (menu.item({.name = fmt::format("size.{}", percent),
                   .icon = tick_if(ui.preferences.zoom == zoom),
                   .label = label})) {
      ui.preferences.zoom = zoom;
      ImGui::CloseCurrentPopup();
    }
  }
}

void show_help(Context& ui, ImRect& bar) {
  if (draw_button(ui, cut_right(bar, ui.px(32)), {.name = "help", .icon = icon::help, .help = "Keys (?)"}))
    ui.navigator.mode = Navigator::Mode::help;
}

void choose_detail(Context& ui, ImRect& bar) {
  static const std::array<Button, 2> choices{{
      {.name = "detail.plain", .label = "Plain", .help = "Terms as they read most easily"},
      {.name = "detail.full", .label = "Full", .help = "Terms with their kinds and every continuation"},
  }};
  ImRect place = cut_right(bar, button_width(ui, choices[0]) + button_width(ui, choices[1]) + ui.px(12));
  if (const auto chosen = segments(ui, place, choices, std::to_underlying(ui.preferences.detail))) {
    ui.preferences.detail = static_cast<trace::Detail>(*chosen);
  }
}

}  // namespace

void draw_toolbar(Context& ui, ImRect bar) {
  const bool is_roomy = bar.GetWidth() > ui.px(1160);
  show_help(ui, bar);
  if (draw_button(
          ui, cut_right(bar, ui.px(32)),
          {.name = "theme", .icon = icon::contrast, .help = ui.is_dark ? "Light theme" : "Dark theme"})) {
    ui.preferences.dark = !ui.is_dark;
  }
  choose_view(ui, bar);
  choose_detail(ui, bar);

  const ImRect badge = inset(cut_left(bar, bar.GetHeight()), ui.px(1, 1));
  fill(badge, ui.colours.accent, ui.px(7));
  draw_centred(badge, ui.bold(21), ui.colours.on_accent, "λ");
  bar.Min.x += ui.px(8);
  if (is_roomy) put_left(bar, ui.bold(19), ui.colours.text, "Flambdascope", ui.px(30));
  if (const auto options = choose_options(ui, bar, "", ui.session.options(), is_roomy))
    ui.session.set_options(*options);
  bar.Min.x += ui.px(6);
  const bool is_comparing = ui.preferences.enlarged == Pane::compare;
  if (button_left(ui, bar,
                  {.name = "compare",
                   .icon = is_roomy ? "" : columns_icon,
                   .label = is_roomy ? "Compare" : "",
                   .help = "Compare with another width, level, rule or setting",
                   .look = is_comparing ? Button::Look::primary : Button::Look::framed}))
    ui.preferences.enlarged = is_comparing ? Pane::none : Pane::compare;
  bar.Min.x += ui.px(6);
  choose_function(ui, cut_left(bar, std::clamp(bar.GetWidth() - ui.px(6), ui.px(30), ui.px(160))));
}

}  // namespace flambdascope::ui
