#include "ui/panels/widgets.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ui/panels/backdrop.h"

namespace flambdascope::ui {

void fill(const ImRect& area, ImU32 colour, float rounding, ImDrawFlags corners) {
  ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, colour, rounding, corners);
}

void outline(const ImRect& area, ImU32 colour, float rounding, float thickness) {
  ImGui::GetWindowDrawList()->AddRect(area.Min, area.Max, colour, rounding, 0, thickness);
}

auto claim(Context& ui, const std::string& name, const ImRect& area) -> bool {
  const ImGuiID id = ImGui::GetID(name.data(), name.data() + name.size());
  if (!ImGui::ItemAdd(area, id)) return false;
  ui.widgets.emplace_back(name, area);
  return ImGui::ButtonBehavior(area, id, nullptr, nullptr, ImGuiButtonFlags_NoNavFocus);
}

auto button_width(const Context& ui, const Button& button) -> float {
  if (button.label.empty()) return ui.px(28);
  return std::ceil(text_width(ui.sans(), button.label)) + ui.px(20) + (button.icon.empty() ? 0 : ui.px(20)) +
         (button.opens_menu ? ui.px(14) : 0);
}

auto draw_button(Context& ui, const ImRect& area, const Button& button) -> bool {
  const Palette& colours = ui.colours;
  const bool is_pressed = claim(ui, button.name, area) && button.is_enabled;
  const bool is_primary = button.look == Button::Look::primary && button.is_enabled;
  ImU32 ink = is_primary                                                  ? colours.on_accent
              : button.label.empty() && button.look == Button::Look::flat ? colours.muted
                                                                          : colours.text;
  if (!button.is_enabled) ink = faded(colours.faint, 0.6F);
  if (button.look != Button::Look::flat) {
    fill(area, is_primary ? colours.accent : colours.raised, ui.px(6));
    if (!is_primary) outline(area, colours.border, ui.px(6));
  }
  if (ImGui::IsItemHovered()) {
    if (button.is_enabled) fill(area, faded(ink, ImGui::IsItemActive() ? 0.2F : 0.1F), ui.px(6));
    if (!button.help.empty()) ui.explain(button.help);
  }
  if (button.label.empty()) {
    draw_centred(area, ui.icons(), ink, button.icon);
    return is_pressed;
  }
  ImRect inside = inset(area, ui.px(10, 0));
  if (!button.icon.empty())
    draw_text(cut_left(inside, ui.px(20)), ui.icons(), is_primary ? ink : colours.muted, button.icon);
  if (button.opens_menu) put_right(inside, ui.icons(), colours.muted, icon::open);
  draw_text(inside, ui.sans(), ink, button.label);
  return is_pressed;
}

auto button_left(Context& ui, ImRect& bar, const Button& button) -> bool {
  return draw_button(ui, cut_left(bar, button_width(ui, button)), button);
}

auto button_right(Context& ui, ImRect& bar, const Button& button) -> bool {
  return draw_button(ui, cut_right(bar, button_width(ui, button)), button);
}

auto segments(Context& ui, ImRect& bar, std::span<const Button> choices, size_t chosen)
    -> std::optional<size_t> {
  float width = ui.px(2) * 2;
  for (const Button& choice : choices) width += button_width(ui, choice);
  const ImRect frame = cut_left(bar, width);
  fill(frame, ui.colours.raised, ui.px(7));
  outline(frame, ui.colours.border, ui.px(7));
  ImRect inside = inset(frame, ui.px(2, 2));
  std::optional<size_t> pressed;
  for (size_t index = 0; index < choices.size(); ++index) {
    Button choice = choices[index];
    if (index == chosen) choice.look = Button::Look::primary;
    if (button_left(ui, inside, choice) && index != chosen) pressed = index;
  }
  return pressed;
}

void chip(Context& ui, ImRect& bar, ImU32 colour, std::string_view text) {
  const float width = std::min(std::ceil(text_width(ui.bold(14), text)) + ui.px(16), bar.GetWidth());
  if (width < ui.px(30)) return;
  const ImRect box = inset(cut_left(bar, width), {0, std::floor((bar.GetHeight() - ui.px(21)) / 2)});
  fill(box, faded(colour, 0.14F), ui.px(10));
  offer_term(ui, box, text);
  draw_centred(inset(box, ui.px(7, 0)), ui.bold(14), colour, text);
  bar.Min.x += ui.px(8);
}

auto panel_header(Context& ui, ImRect& area, Pane pane, std::string_view title) -> ImRect {
  constexpr std::array names = {"", "source", "tree", "graph", "environment", "output", "comparison"};
  const std::string name = names[std::to_underlying(pane)];
  ui.widgets.emplace_back(name, area);
  draw_card(ui, area);
  area = inset(area, {1, 1});
  // What is drawn off the screen is clipped away.
  if (ui.is_cramped()) return {ui.px(0, -100), ui.px(400, -74)};
  ImRect header = cut_top(area, ui.px(32));
  if (area.GetHeight() > ui.px(8)) fill(cut_top(area, 1), faded(ui.colours.border, 0.6F));
  area.Max.y -= ui.px(3);
  header = inset(header, ui.px(4, 3));
  const bool is_enlarged = ui.preferences.enlarged == pane;
  if (button_right(ui, header,
                   {.name = "enlarge." + name,
                    .icon = is_enlarged ? icon::shrink : icon::enlarge,
                    .help = is_enlarged ? "Show all the panels" : "Show only this panel"})) {
    ui.preferences.enlarged = is_enlarged ? Pane::none : pane;
  }
  if (title.empty()) return header;
  header.Min.x += ui.px(7);
  offer_term(ui, {header.Min, {header.Min.x + text_width(ui.bold(), title), header.Max.y}}, title);
  put_left(header, ui.bold(), ui.colours.text, title, ui.px(10));
  return header;
}

void draw_placeholder(Context& ui, const ImRect& area, std::string_view text) {
  const trace::Runs runs{{std::string(text)}};
  const RunStyle style{
      .code = ui.sans(), .line_height = ui.row_height(), .max_lines = 5, .colour = ui.colours.faint};
  const float width = std::min(area.GetWidth() - ui.px(32), ui.px(300));
  draw_runs(ui, runs, area.GetCenter() - measure_runs(runs, width, style).size / 2, width, style);
}

ScrollArea::ScrollArea(const char* name, const ImRect& area, ImVec2 contents, ImVec2 position,
                       ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(area.Min);
  ImGui::SetNextWindowContentSize(ImMax(contents, {1, 1}));
  ImGui::SetNextWindowScroll(position);
  ImGui::BeginChild(name, ImMax(area.GetSize(), {1, 1}), 0,
                    flags | ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoMove);
  view = ImGui::GetCurrentWindow()->InnerRect;
  scroll = ImGui::GetCurrentWindow()->Scroll;
  origin = view.Min - scroll;
}

ScrollArea::~ScrollArea() { ImGui::EndChild(); }

auto scroll_to_show(float scroll, float view, float begin, float end, float margin) -> float {
  margin = std::clamp((view - (end - begin)) / 2, 0.0F, margin);
  return std::max(0.0F, std::min(std::max(scroll, end + margin - view), begin - margin));
}

Menu::Menu(Context& ui, const char* name, const ImRect& anchor, float width) : ui_(ui) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 corner(std::max(0.0F, std::min(anchor.Min.x, screen.x - width - ui.px(8))),
                      anchor.Max.y + ui.px(4));
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - corner.y - ui.px(12)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ui.px(6, 6));
  is_open_ = ImGui::BeginPopup(name, ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (is_open_ && ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
}

Menu::~Menu() {
  if (is_open_) ImGui::EndPopup();
}

auto Menu::next_row(float height) -> ImRect {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImRect row(corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, height));
  ImGui::ItemSize(row);
  return row;
}

void Menu::heading(std::string_view text) {
  draw_text(inset(next_row(ui_.px(28)), ui_.px(10, 0)), ui_.bold(14), ui_.colours.muted, text);
}

auto Menu::item(const Button& item, std::string_view note) -> bool {
  const ImRect row = next_row(ui_.px(27));
  if (!ImGui::IsRectVisible(row.Min, row.Max)) return false;
  Button shown = item;
  if (shown.icon.empty()) shown.icon = " ";
  const bool is_pressed = draw_button(ui_, row, shown);
  ImRect rest = inset(row, ui_.px(10, 0));
  rest.Min.x += button_width(ui_, shown);
  put_right(rest, ui_.sans(14), ui_.colours.faint, note);
  return is_pressed;
}

void draw_tooltip(Context& ui, double rested_for) {
  constexpr double delay = 0.35;
  if (ui.tooltip.empty() || ImGui::IsAnyMouseDown()) return;
  if (rested_for < delay) return ui.wake_within(delay - rested_for);
  ui.show("tooltip", trace::text_of(ui.tooltip));
  const Rescale readable(ui, ui.session.guide.page() != nullptr ? ui.scale * 1.25F : ui.scale);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 padding = ui.px(10, 7);
  const float width = std::min(ui.px(460), screen.x - 4 * padding.x);
  const RunStyle style{.code = ui.mono(16),
                       .prose = ui.sans(),
                       .line_height = ui.row_height(),
                       .max_lines = 18,
                       .is_live = false};
  const ImVec2 size = ImFloor(measure_runs(ui.tooltip, width, style).size) + padding * 2;
  ImVec2 corner = ImGui::GetMousePos() + ui.px(8, 22);
  corner.x = std::min(corner.x, screen.x - size.x - ui.px(4));
  if (corner.y + size.y > screen.y) corner.y = std::max(0.0F, corner.y - size.y - ui.px(34));
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(6));
  ImGui::Begin("tooltip", nullptr,
               ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  draw_runs(ui, ui.tooltip, corner + padding, width, style);
  // ImGui hides a tooltip for its first frame.
  if (ImGui::GetCurrentWindow()->Hidden) ui.wake_within(0);
  ImGui::End();
}

}  // namespace flambdascope::ui
