#pragma once

#include <SDL.h>

namespace flambdascope::ui {

// The picture of packaging/flambdascope.svg, for desktops that do not find it by the desktop entry.
void set_icon(SDL_Window* window);

}  // namespace flambdascope::ui
