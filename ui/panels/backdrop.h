#pragma once

#include <vector>

#include "ui/panels/context.h"

// Without a GPU, filling pixels is most of a frame's time, and clearing them is almost free. So the window is
// cleared to the panels' colour, and only what lies between the panels is filled.
namespace flambdascope::ui {

// A panel that has its area to itself.
void draw_card(Context& ui, const ImRect& area);
// One that covers others.
void draw_floating_card(const Context& ui, const ImRect& area);
// After all the panels. It goes under them.
void draw_backdrop(const Context& ui);

// Rectangles that do not overlap, and cover what the holes leave of `whole`.
auto area_around(const ImRect& whole, std::vector<ImRect> holes) -> std::vector<ImRect>;

}  // namespace flambdascope::ui
