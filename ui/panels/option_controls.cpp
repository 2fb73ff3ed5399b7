#include "ui/panels/option_controls.h"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "simplify/inlining/parameters.h"
#include "ui/panels/step_card.h"

namespace flambdascope::ui {
namespace {

constexpr double largest_parameter = 1e9;
constexpr auto gear_icon = "\uf013";

class Controls {
 public:
  Controls(Context& ui, const std::string& prefix, const Options& given)
      : options(given), ui_(ui), prefix_(prefix) {}

  void choose_width(ImRect& bar) {
    const std::array<Button, 3> choices{{
        {.name = prefix_ + "width.64", .label = "64", .help = "64-bit words, and so 63-bit integers"},
        {.name = prefix_ + "width.32", .label = "32", .help = "32-bit words, and so 31-bit integers"},
        {.name = prefix_ + "width.js", .label = "JS", .help = "JavaScript: 32-bit integers with no tag bit"},
    }};
    if (const auto chosen = segments(ui_, bar, choices, std::to_underlying(options.width)))
      set(options.width, all_widths[*chosen]);
  }

  void choose_level(ImRect& bar) {
    const std::array<Button, offered_levels.size()> choices{{
        {.name = prefix_ + "level.classic",
         .label = "classic",
         .help = "-Oclassic: closure conversion alone, optimising as it goes"},
        {.name = prefix_ + "level.1",
         .label = "1",
         .help = "-O1: the simplifier, as OxCaml runs it with no flag"},
        {.name = prefix_ + "level.2", .label = "2", .help = "-O2: the simplifier, working harder"},
        {.name = prefix_ + "level.3", .label = "3", .help = "-O3: the simplifier at its most thorough"},
        {.name = prefix_ + "level.max", .label = "max", .help = "-Omax: optimisations that OxCaml lacks"},
    }};
    if (const auto chosen = segments(ui_, bar, choices, std::to_underlying(options.level)))
      set(options.level, offered_levels[*chosen]);
  }

  void choose_rules(ImRect& bar) {
    const size_t changes = (options.disabled | options.enabled).count();
    const char* change = options.enabled.none() ? "off" : options.disabled.none() ? "on" : "set";
    const std::string label = changes > 0 ? fmt::format("Rules: {} {}", changes, change) : "Rules";
    const Button button{.name = prefix_ + "rules",
                        .label = label,
                        .help = "Switch optimisations off, and see what is lost",
                        .look = Button::Look::framed,
                        .opens_menu = true};
    Menu menu(ui_, button.name.c_str(), menu_button(ui_, cut_left(bar, button_width(ui_, button)), button),
              ui_.px(390));
    if (!menu) return;
    if (menu.item({.name = "all_rules",
                   .icon = icon::undo,
                   .label = "Use the level's rules",
                   .is_enabled = changes > 0})) {
      set(options.disabled, {});
      set(options.enabled, {});
    }
    for (const Phase phase : {Phase::convert, Phase::down, Phase::flow, Phase::up}) {
      bool has_heading = false;
      for (const RuleInfo& rule : all_rules()) {
        if (rule.phase != phase || !rule.optional || options.level < rule.first_level ||
            options.level > rule.last_level)
          continue;
        if (!std::exchange(has_heading, true)) menu.heading(phase_title(phase));
        offer_rule(menu, rule, true);
      }
    }
    if (options.level == Level::classic || options.level == Level::max) return;
    bool has_heading = false;
    for (const RuleInfo& rule : all_rules()) {
      if (!rule.optional || rule.first_level != Level::max) continue;
      if (!std::exchange(has_heading, true)) menu.heading("From -Omax");
      offer_rule(menu, rule, false);
    }
  }

  void choose_settings(ImRect& bar) {
    const bool is_custom =
        options.rounds != 1 || options.phantom_lets ||
        std::ranges::any_of(options.inlining_parameters, [](auto value) { return value.has_value(); });
    const Button button{.name = prefix_ + "settings",
                        .icon = gear_icon,
                        .help = "Inlining parameters, rounds and phantom lets",
                        .look = is_custom ? Button::Look::primary : Button::Look::framed};
    Menu menu(ui_, button.name.c_str(), menu_button(ui_, cut_left(bar, ui_.px(32)), button), ui_.px(340));
    if (!menu) return;
    if (menu.item({.name = "reset_settings",
                   .icon = icon::undo,
                   .label = "Use the level's defaults",
                   .is_enabled = is_custom})) {
      set(options.inlining_parameters, {});
      set(options.rounds, {1});
      set(options.phantom_lets, false);
    }
    menu.heading(options.level == Level::classic ? "Simplifier, which classic mode does not run"
                                                 : "Simplifier");
    offer_rounds(menu);
    if (menu.item({.name = "phantom_lets",
                   .icon = tick_if(options.phantom_lets),
                   .label = "Phantom lets",
                   .help = "Keep deleted source variables for a debugger"},
                  options.phantom_lets ? "on" : "off"))
      set(options.phantom_lets, !options.phantom_lets);
    menu.heading("Inlining");
    bool is_refused = false;
    for (size_t index = 0; index < all_inlining_parameters().size(); ++index)
      is_refused = !offer_parameter(menu, index) || is_refused;
    draw_text(inset(menu.next_row(ui_.px(26)), ui_.px(10, 0)), ui_.sans(14),
              is_refused ? ui_.colours.removed : ui_.colours.faint,
              is_refused ? "Give a number from 0 to 1000000000." : "An empty field has the level's default.");
  }

  Options options;
  bool is_changed = false;

 private:
  template <class Value>
  void set(Value& option, const Value& value) {
    is_changed = is_changed || option != value;
    option = value;
  }

  void offer_rule(Menu& menu, const RuleInfo& rule, bool is_of_level) {
    const Recording* recording = ui_.session.recording();
    const size_t index = std::to_underlying(rule.rule);
    const size_t steps = recording != nullptr ? recording->steps_by_rule[index] : 0;
    const bool is_on = !options.disabled[index] && (is_of_level || options.enabled[index]);
    const Button item{.name = "rule." + std::string(rule.name),
                      .icon = tick_if(is_on),
                      .label = rule.title,
                      .help = rule.explanation};
    if (!menu.item(item, !is_on ? "off" : steps > 0 ? plural(steps, "step") : "")) return;
    set(options.disabled, RuleSet(options.disabled).set(index, is_of_level && is_on));
    set(options.enabled, RuleSet(options.enabled).set(index, !is_of_level && !is_on));
  }

  // Gives the room at the row's right.
  auto labelled_row(Menu& menu, std::string_view label, std::string_view help) -> ImRect {
    ImRect row = inset(menu.next_row(ui_.px(30)), ui_.px(4, 2));
    if (is_hovered(row)) ui_.explain(help);
    const ImRect room = cut_right(row, ui_.px(112));
    row.Min.x += ui_.px(26);
    draw_text(row, ui_.sans(), ui_.colours.text, label);
    return room;
  }

  void offer_rounds(Menu& menu) {
    ImRect room = labelled_row(menu, "Rounds", "How many times the program is simplified in all");
    if (button_left(ui_, room,
                    {.name = "rounds.fewer",
                     .icon = icon::minus,
                     .look = Button::Look::framed,
                     .is_enabled = options.rounds > 1}))
      set(options.rounds, options.rounds - 1);
    if (button_right(ui_, room,
                     {.name = "rounds.more",
                      .icon = icon::plus,
                      .look = Button::Look::framed,
                      .is_enabled = options.rounds < Options::most_rounds}))
      set(options.rounds, options.rounds + 1);
    draw_centred(room, ui_.sans(), ui_.colours.text, std::to_string(options.rounds));
  }

  // Gives false while the field holds what is not a value. The last good one then stays.
  auto offer_parameter(Menu& menu, size_t index) -> bool {
    const InliningParameterInfo& parameter = all_inlining_parameters()[index];
    options.inlining_parameters.resize(all_inlining_parameters().size());
    std::optional<double>& value = options.inlining_parameters[index];
    const ImRect room = labelled_row(menu, parameter.name, parameter.explanation);
    std::string text = value ? fmt::format("{}", *value) : "";
    const double usual = default_inlining_parameters(options.level).*parameter.member;
    if (!text_field(ui_, "setting." + std::string(parameter.name), room, fmt::format("{}", usual), text))
      return true;
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    const bool is_valid = *end == '\0' && number >= 0 && number <= largest_parameter;
    if (is_valid) set(value, text.empty() ? std::nullopt : std::optional(number));
    if (!is_valid) outline(room, ui_.colours.removed, ui_.px(5), 2);
    return is_valid;
  }

  Context& ui_;
  const std::string& prefix_;
};

}  // namespace

auto choose_options(Context& ui, ImRect& bar, const std::string& prefix, const Options& options,
                    bool has_captions) -> std::optional<Options> {
  Controls controls(ui, prefix, options);
  const float gap = ui.px(has_captions ? 16 : 6);
  if (has_captions) put_left(bar, ui.sans(15), ui.colours.muted, "Width", ui.px(8));
  controls.choose_width(bar);
  bar.Min.x += gap;
  if (has_captions) put_left(bar, ui.sans(15), ui.colours.muted, "Level", ui.px(8));
  controls.choose_level(bar);
  bar.Min.x += gap;
  controls.choose_rules(bar);
  bar.Min.x += ui.px(6);
  controls.choose_settings(bar);
  return controls.is_changed ? std::optional(controls.options) : std::nullopt;
}

auto tick_if(bool is_on) -> std::string_view { return is_on ? icon::tick : ""; }

auto menu_button(Context& ui, const ImRect& area, const Button& button) -> ImRect {
  if (draw_button(ui, area, button)) ImGui::OpenPopup(button.name.c_str());
  return area;
}

auto text_field(Context& ui, const std::string& name, const ImRect& area, const std::string& hint,
                std::string& text) -> bool {
  // The field is drawn over room that has been taken already, so the layout is put back afterwards.
  ImGuiWindowTempData& layout = ImGui::GetCurrentWindow()->DC;
  const ImVec2 cursor = std::exchange(layout.CursorPos, area.Min);
  ImGui::PushFont(ui.sans().face, ui.sans().size);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(8), (area.GetHeight() - ImGui::GetFontSize()) / 2});
  ImGui::PushStyleColor(ImGuiCol_TextDisabled, ui.colours.faint);
  ImGui::SetNextItemWidth(area.GetWidth());
  const bool is_edited =
      ImGui::InputTextWithHint(("##" + name).c_str(), hint.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  layout.CursorPos = cursor;
  ui.widgets.emplace_back(name, area);
  // Esc closes a menu, and must not also take back what was typed.
  return is_edited && !ImGui::IsKeyPressed(ImGuiKey_Escape);
}

}  // namespace flambdascope::ui
