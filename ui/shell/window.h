#pragma once

#include <SDL.h>

#include <memory>
#include <optional>
#include <string>

#include "ui/app.h"

namespace flambdascope::ui {

// The SDL window, its renderer and the ImGui context: the same on the desktop and in the page.
class Window {
 public:
  // Throws std::runtime_error, with SDL's reason, if there can be no window.
  Window();
  Window(const Window&) = delete;
  auto operator=(const Window&) -> Window& = delete;
  ~Window();

  void handle(const SDL_Event& event);
  // Draws a frame. Gives the seconds until the next is due, or nothing if only an event calls for one.
  auto draw(App& app) -> std::optional<double>;

  // After the graphics context was lost. ImGui's platform hooks are then the SDL backend's again.
  void renew_renderer();

  auto sdl() const -> SDL_Window* { return window_.get(); }

 private:
  void start_renderer();
  void stop_renderer();
  void present();

  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{nullptr, SDL_DestroyRenderer};
  int frames_owed_ = 0;
  std::string presented_;  // What is on screen, or nothing if that may have been lost.
  std::string built_;
};

}  // namespace flambdascope::ui
