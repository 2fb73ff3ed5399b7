#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// A button at the right of a bar, for how things are shown: size, colours, motion, speed and panels.
void draw_view_menu(Context& ui, ImRect& bar);

}  // namespace flambdascope::ui
