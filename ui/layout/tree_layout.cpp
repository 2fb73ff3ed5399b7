#include "ui/layout/tree_layout.h"

#include <algorithm>
#include <ranges>

namespace flambdascope::ui {

auto lay_out_tree(std::span<const Point> sizes, std::span<const Link> links) -> GraphLayout {
  constexpr float sibling_gap = 16;
  constexpr float level_gap = 28;
  std::vector<float> below(sizes.size());  // The width that a box's children take, each with its gap.
  const auto span_of = [&](uint32_t box) { return std::max(sizes[box].x + sibling_gap, below[box]); };
  for (const Link& link : links | std::views::reverse) below[link.from] += span_of(link.to);

  GraphLayout layout{.boxes = {{{}, sizes[0]}}, .size = sizes[0]};
  std::vector<float> taken(sizes.size());
  for (const Link& link : links) {
    const Box parent = layout.boxes[link.from];
    const Box box{{parent.corner.x + taken[link.from], parent.bottom() + level_gap}, sizes[link.to]};
    taken[link.from] += span_of(link.to);
    const float from = parent.corner.x + port_inset;
    const float to = box.corner.x + port_inset;
    const float rail = parent.bottom() + level_gap / 2;
    layout.routes.push_back({{{from, parent.bottom()}, {from, rail}, {to, rail}, {to, box.corner.y}}});
    layout.boxes.push_back(box);
    layout.size = {std::max(layout.size.x, box.right()), std::max(layout.size.y, box.bottom())};
  }
  return layout;
}

}  // namespace flambdascope::ui
