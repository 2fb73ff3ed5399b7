#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// Lists the keys, in front of everything.
void draw_help(Context& ui);

}  // namespace flambdascope::ui
