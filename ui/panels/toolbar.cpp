#include "ui/panels/toolbar.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/panels/step_card.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

auto tick_if(bool is_on) -> std::string_view { return is_on ? icon::tick : ""; }

// Gives the button's area, which the menu hangs from.
auto menu_button(Context& ui, const ImRect& area, const Button& button) -> ImRect {
  if (draw_button(ui, area, button)) ImGui::OpenPopup(button.name.c_str());
  return area;
}

void choose_width(Context& ui, ImRect& bar) {
  static const std::array<Button, 3> choices{{
      {.name = "width.64", .label = "64", .help = "64-bit words, and so 63-bit integers"},
      {.name = "width.32", .label = "32", .help = "32-bit words, and so 31-bit integers"},
      {.name = "width.js", .label = "JS", .help = "JavaScript: 32-bit integers with no tag bit"},
  }};
  Options options = ui.session.options();
  if (const auto chosen = segments(ui, bar, choices, std::to_underlying(options.width))) {
    options.width = all_widths[*chosen];
    ui.session.set_options(options);
  }
}

void choose_level(Context& ui, ImRect& bar) {
  static const std::array<Button, offered_levels.size()> choices{{
      {.name = "level.classic",
       .label = "classic",
       .help = "-Oclassic: closure conversion alone, optimising as it goes"},
      {.name = "level.1", .label = "1", .help = "-O1: the simplifier, as OxCaml runs it with no flag"},
      {.name = "level.2", .label = "2", .help = "-O2: the simplifier, working harder"},
      {.name = "level.3", .label = "3", .help = "-O3: the simplifier at its most thorough"},
  }};
  Options options = ui.session.options();
  if (const auto chosen = segments(ui, bar, choices, std::to_underlying(options.level))) {
    options.level = offered_levels[*chosen];
    ui.session.set_options(options);
  }
}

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
  const auto offer = [&](trace::FunctionId family, std::string name, std::string_view label,
                         std::string_view note) {
    ImGui::PushID(static_cast<int>(family.index));
    if (menu.item({.name = std::move(name), .icon = tick_if(filter.family == family), .label = label},
                  note)) {
      stepper->set_filter({filter.shows_minor, family});
      ImGui::CloseCurrentPopup();
    }
    ImGui::PopID();
  };
  offer({}, "all_functions", "All functions", "");
  for (const trace::FunctionId family : recording->families) {
    const trace::Function& function = (*recording)[family];
    const auto name = recording->name_of(family);
    const std::string note = !function.code    ? "toplevel"
                             : !function.place ? ""
                                               : fmt::format("{}:{}", recording->file_of(function.place),
                                                             (*recording)[function.place].extent.line);
    offer(family, "function." + std::string(name), name, note);
  }
}

void choose_rules(Context& ui, ImRect& bar) {
  Options options = ui.session.options();
  const std::string label =
      options.disabled.any() ? fmt::format("Rules: {} off", options.disabled.count()) : "Rules";
  const Button button{.name = "rules",
                      .label = label,
                      .help = "Switch optimisations off, and see what is lost",
                      .look = Button::Look::framed,
                      .opens_menu = true};
  Menu menu(ui, "rules", menu_button(ui, cut_left(bar, button_width(ui, button)), button), ui.px(390));
  if (!menu) return;
  if (menu.item({.name = "all_rules",
                 .icon = icon::undo,
                 .label = "Switch them all on",
                 .is_enabled = options.disabled.any()}))
    options.disabled.reset();
  const Recording* recording = ui.session.recording();
  for (const Phase phase : {Phase::convert, Phase::down, Phase::flow, Phase::up}) {
    bool has_heading = false;
    for (const RuleInfo& rule : all_rules()) {
      if (rule.phase != phase || !rule.optional || options.level < rule.first_level ||
          options.level > rule.last_level)
        continue;
      if (!std::exchange(has_heading, true)) menu.heading(phase_title(phase));
      const size_t index = std::to_underlying(rule.rule);
      const size_t steps = recording != nullptr ? recording->steps_by_rule[index] : 0;
      const Button item{.name = "rule." + std::string(rule.name),
                        .icon = tick_if(!options.disabled[index]),
                        .label = rule.title,
                        .help = rule.explanation};
      if (menu.item(item, options.disabled[index] ? "off" : steps > 0 ? plural(steps, "step") : ""))
        options.disabled.flip(index);
    }
  }
  if (options.disabled != ui.session.options().disabled) ui.session.set_options(options);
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
  constexpr auto keys = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"→  ←", "Next and previous step; with Shift, ten"},
      {"↓  ↑", "Next and previous phase or function"},
      {"Home  End", "First and last step"},
      {"Enter", "Give the keys to the editor"},
      {"Esc", "Take them back, or clear the selection"},
      {"Ctrl+V", "While stepping, paste a new program"},
      {"Ctrl+Enter", "Run the program"},
      {"Click a name", "Light it up in every panel"},
  });
  Menu menu(ui, "help",
            menu_button(ui, cut_right(bar, ui.px(32)), {.name = "help", .icon = icon::help, .help = "Keys"}),
            ui.px(420));
  if (!menu) return;
  for (const auto& [key, meaning] : keys) {
    ImRect row = inset(menu.next_row(ui.px(27)), ui.px(10, 0));
    draw_text(cut_left(row, ui.px(110)), ui.bold(), ui.colours.text, key);
    draw_text(row, ui.sans(), ui.colours.muted, meaning);
  }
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
  const bool is_roomy = bar.GetWidth() > ui.px(1020);
  const float gap = ui.px(is_roomy ? 20 : 6);
  const auto caption = [&](std::string_view text) {
    if (is_roomy) put_left(bar, ui.sans(15), ui.colours.muted, text, ui.px(8));
  };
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
  caption("Width");
  choose_width(ui, bar);
  bar.Min.x += gap;
  caption("Level");
  choose_level(ui, bar);
  bar.Min.x += gap;
  choose_rules(ui, bar);
  bar.Min.x += ui.px(6);
  choose_function(ui, cut_left(bar, std::clamp(bar.GetWidth() - ui.px(6), ui.px(30), ui.px(160))));
}

}  // namespace flambdascope::ui
