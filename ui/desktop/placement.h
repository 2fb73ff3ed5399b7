#pragma once

#include <SDL.h>

#include <string>

namespace flambdascope::ui {

// ImGui units for each logical pixel, on the window's display.
auto display_scale(SDL_Window* window) -> float;

// The window's size and position, from one run to the next.
class Placement {
 public:
  // Puts the window as `text` gave it, so far as today's displays allow, or else in the middle.
  Placement(SDL_Window* window, float scale, const std::string& text);

  // After each change to the window.
  void follow();
  auto text() const -> std::string;

 private:
  SDL_Window* window_;
  SDL_Rect bounds_{};  // When it is neither maximised nor full screen.
  bool is_maximised_ = false;
};

}  // namespace flambdascope::ui
