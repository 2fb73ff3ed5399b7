#include "ui/panels/screen.h"

#include <algorithm>

#include "ui/panels/help_overlay.h"
#include "ui/panels/toolbar.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr float gap = 7;

struct Divider {
  const char* name;
  ImGuiAxis axis;
  float usual_share;
  float least_before;  // In logical pixels.
  float least_after;
};

// Takes the first part and a divider off `area`. A double click puts the divider back.
auto split(Context& ui, ImRect& area, const Divider& divider, std::optional<float>& share) -> ImRect {
  const bool is_row = divider.axis == ImGuiAxis_X;
  const auto cut = is_row ? cut_left : cut_top;
  const float start = area.Min[divider.axis];
  const float length = std::max(area.GetSize()[divider.axis] - ui.px(gap), 1.0F);
  const float squeeze = std::min(1.0F, length / ui.px(divider.least_before + divider.least_after));
  const float wanted =
      std::min(length * share.value_or(divider.usual_share), length - ui.px(divider.least_after) * squeeze);
  const ImRect first = cut(area, std::round(std::max(wanted, ui.px(divider.least_before) * squeeze)));
  const ImRect handle = cut(area, ui.px(gap));
  claim(ui, divider.name, handle);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(is_row ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    fill(inset(handle, is_row ? ui.px(2, 6) : ui.px(6, 2)), ui.colours.accent, ui.px(2));
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    share = (ImGui::GetMousePos()[divider.axis] - start - ui.px(gap) / 2) / length;
  }
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) share.reset();
  return first;
}

}  // namespace

void Screen::draw(Context& ui, ImRect area) {
  report.handle_keys(ui);
  area = inset(area, ui.px(gap, gap));
  draw_toolbar(ui, cut_top(area, ui.px(30)));
  area.Min.y += ui.px(gap);
  compare.shown.clear();
  if (ui.preferences.enlarged == Pane::compare) return compare.draw(ui, area);
  const float usual_card = ui.px(area.GetHeight() > ui.px(800) ? 224 : 196);
  const ImRect panes = split(
      ui, area, {"divider.card", ImGuiAxis_Y, 1 - usual_card / area.GetHeight(), 160, 152}, card_share_);

  // The timeline goes first, so that a click on it shows in the same frame.
  ui.widgets.emplace_back("card", area);
  draw_card(ui, area);
  timeline_.draw(ui, inset(cut_bottom(area, ui.px(66)), ui.px(10, 3)));
  card_.draw(ui, {area.Min + ui.px(14, 10), area.Max - ui.px(10, 8)});
  if (ui.preferences.enlarged == Pane::none) {
    draw_panes(ui, panes);
  } else {
    draw_pane(ui, ui.preferences.enlarged, panes);
  }
}

void Screen::draw_panes(Context& ui, ImRect area) {
  ImRect left = split(ui, area, {"divider.source", ImGuiAxis_X, 0.3F, 200, 420}, source_share_);
  if (const auto height = ReportPanel::usual_height(ui)) {
    const float usual = 1 - ui.px(*height) / left.GetHeight();
    source_.draw(ui, split(ui, left, {"divider.run", ImGuiAxis_Y, usual, 120, 130}, run_share_));
  } else {
    source_.draw(ui, cut_top(left, left.GetHeight() - ui.px(34 + gap)));
    left.Min.y += ui.px(gap);
  }
  report.draw(ui, left);

  // Terms and graphs are both tall and narrow, so they stand side by side where there is room.
  const bool is_wide = area.GetWidth() > std::min(ui.px(700), 1.5F * area.GetHeight());
  ImRect middle = split(ui, area, {"divider.environment", ImGuiAxis_X, is_wide ? 0.69F : 0.62F, 240, 170},
                        environment_share_);
  const Divider divider{"divider.tree", is_wide ? ImGuiAxis_X : ImGuiAxis_Y, is_wide ? 0.56F : 0.52F, 110,
                        110};
  tree.draw(ui, split(ui, middle, divider, tree_share_));
  graph.draw(ui, middle);
  draw_facts(ui, area);
}

// The selection's history goes under the environment.
void Screen::draw_facts(Context& ui, ImRect area) {
  if (ui.session.selection() == Selection{}) return environment.draw(ui, area);
  environment.draw(ui, split(ui, area, {"divider.history", ImGuiAxis_Y, 0.48F, 110, 110}, history_share_));
  history_.draw(ui, area);
}

void Screen::draw_overlays(Context& ui) {
  // The filter's field is in the environment panel.
  if (ui.navigator.mode == Navigator::Mode::fact_filter && ui.preferences.enlarged != Pane::environment)
    ui.preferences.enlarged = Pane::none;
  search_.draw(ui);
  if (ui.navigator.mode == Navigator::Mode::help) draw_help(ui);
  if (ui.navigator.mode == Navigator::Mode::table) card_.table.draw_large(ui);
}

void Screen::draw_pane(Context& ui, Pane pane, const ImRect& area) {
  if (pane == Pane::source) source_.draw(ui, area);
  if (pane == Pane::tree) tree.draw(ui, area);
  if (pane == Pane::graph) graph.draw(ui, area);
  if (pane == Pane::environment) draw_facts(ui, area);
  if (pane == Pane::run) report.draw(ui, area);
}

}  // namespace flambdascope::ui
