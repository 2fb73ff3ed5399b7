#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// What to compile for, which steps to stop at, and how to show them.
void draw_toolbar(Context& ui, ImRect bar);

}  // namespace flambdascope::ui
