#include "ui/panels/backdrop.h"

#include <algorithm>

#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr float card_rounding = 8;

}  // namespace

void draw_card(Context& ui, const ImRect& area) {
  const float rounding = ui.px(card_rounding);
  if (area.GetHeight() < 4 * rounding) return draw_floating_card(ui, area);
  ImRect rest = area;
  fill(cut_top(rest, 2 * rounding), ui.colours.panel, rounding, ImDrawFlags_RoundCornersTop);
  fill(cut_bottom(rest, 2 * rounding), ui.colours.panel, rounding, ImDrawFlags_RoundCornersBottom);
  ui.cleared.push_back(inset(area, {0, rounding}));
  outline(area, ui.colours.border, rounding);
}

void draw_floating_card(const Context& ui, const ImRect& area) {
  fill(area, ui.colours.panel, ui.px(card_rounding));
  outline(area, ui.colours.border, ui.px(card_rounding));
}

void draw_backdrop(const Context& ui) {
  for (const ImRect& part : area_around({{0, 0}, ImGui::GetIO().DisplaySize}, ui.cleared))
    ImGui::GetBackgroundDrawList()->AddRectFilled(part.Min, part.Max, ui.colours.backdrop);
}

// In bands, each of which a hole crosses wholly or not at all.
auto area_around(const ImRect& whole, std::vector<ImRect> holes) -> std::vector<ImRect> {
  std::vector<float> edges{whole.Min.y, whole.Max.y};
  for (ImRect& hole : holes) {
    hole.ClipWithFull(whole);
    edges.insert(edges.end(), {hole.Min.y, hole.Max.y});
  }
  std::ranges::sort(edges);
  std::ranges::sort(holes, {}, [](const ImRect& hole) { return hole.Min.x; });

  std::vector<ImRect> parts;
  for (size_t band = 1; band < edges.size(); ++band) {
    const float top = edges[band - 1];
    const float bottom = edges[band];
    float left = whole.Min.x;
    const auto fill_to = [&](float right) {
      if (left < right && top < bottom) parts.emplace_back(left, top, right, bottom);
    };
    for (const ImRect& hole : holes) {
      if (hole.Min.y > top || hole.Max.y < bottom || hole.IsInverted()) continue;
      fill_to(hole.Min.x);
      left = std::max(left, hole.Max.x);
    }
    fill_to(whole.Max.x);
  }
  return parts;
}

}  // namespace flambdascope::ui
