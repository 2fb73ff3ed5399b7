#pragma once

#include "ui/layout/graph_layout.h"

namespace flambdascope::ui {

// Box 0 is the root, and link N leads to box N + 1 from a box before it. Children stand side by side under
// their parent, in order, and the first is in line with it, so that a long chain stays straight.
auto lay_out_tree(std::span<const Point> sizes, std::span<const Link> links) -> GraphLayout;

}  // namespace flambdascope::ui
