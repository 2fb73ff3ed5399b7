#pragma once

#include "ui/desktop/placement.h"
#include "ui/shell/window.h"

namespace flambdascope::ui {

// Draws when there is something new, watches the open files, and takes dropped ones.
void run_until_closed(Window& window, Placement& placement, App& app);

}  // namespace flambdascope::ui
