#include "ui/panels/toolbar.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/model/navigator.h"
#include "ui/panels/file_menu.h"
#include "ui/panels/option_controls.h"
#include "ui/panels/presenter.h"
#include "ui/panels/view_menu.h"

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

void draw_icons(Context& ui, ImRect& bar) {
  show_help(ui, bar);
  if (draw_button(
          ui, cut_right(bar, ui.px(32)),
          {.name = "theme", .icon = icon::contrast, .help = ui.is_dark ? "Light theme" : "Dark theme"})) {
    ui.preferences.dark = !ui.is_dark;
  }
  Platform& platform = ui.session.platform();
  if (draw_button(ui, cut_right(bar, ui.px(32)),
                  {.name = "full_screen",
                   .icon = platform.is_full_screen() ? icon::shrink : icon::full_screen,
                   .help = platform.is_full_screen() ? "Leave full screen (F11)" : "Full screen (F11)"}))
    platform.set_full_screen(!platform.is_full_screen());
  draw_view_menu(ui, bar);
}

void draw_compilation(Context& ui, ImRect bar, bool is_roomy) {
  if (const auto options = choose_options(ui, bar, "", ui.session.options(), is_roomy))
    ui.session.set_options(*options);
  bar.Min.x += ui.px(6);
  const bool has_word = bar.GetWidth() > ui.px(210);
  if (button_left(
          ui, bar,
          {.name = "compare",
           .icon = has_word ? "" : columns_icon,
           .label = has_word ? "Compare" : "",
           .help = "Compare with another width, level, rule or setting",
           .look = ui.preferences.enlarged == Pane::compare ? Button::Look::primary : Button::Look::framed}))
    toggle_enlarged(ui.preferences, Pane::compare);
  bar.Min.x += ui.px(6);
  choose_function(ui, cut_left(bar, std::clamp(bar.GetWidth() - ui.px(6), ui.px(30), ui.px(160))));
}

}  // namespace

void Toolbar::draw(Context& ui, ImRect& area) {
  const Rescale chrome(ui, ui.chrome_scale());
  const auto next_row = [&] {
    const ImRect row = cut_top(area, ui.px(30));
    area.Min.y += ui.px(7);
    return row;
  };
  const auto is_wider = [&](float width) { return area.GetWidth() > ui.px(width); };
  ImRect bar = next_row();
  draw_icons(ui, bar);
  if (is_wider(1150)) choose_detail(ui, bar);

  const ImRect badge = inset(cut_left(bar, bar.GetHeight()), ui.px(1, 1));
  fill(badge, ui.colours.accent, ui.px(7));
  draw_centred(badge, ui.bold(21), ui.colours.on_accent, "λ");
  bar.Min.x += ui.px(8);
  if (is_wider(1470)) put_left(bar, ui.bold(19), ui.colours.text, "Flambdascope", ui.px(16));
  lessons_.draw(ui, bar, is_wider(1250));
  bar.Min.x += ui.px(6);
  ui.files.draw(ui, bar);
  bar.Min.x += ui.px(is_wider(1250) ? 14 : 6);
  draw_compilation(ui, is_wider(950) ? bar : next_row(), is_wider(1250));
}

}  // namespace flambdascope::ui
