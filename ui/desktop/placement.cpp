#include "ui/desktop/placement.h"

#include <imgui.h>
#include <imgui_impl_sdl2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

namespace flambdascope::ui {
namespace {

auto display_showing(const SDL_Rect& bounds) -> std::optional<int> {
  const SDL_Point corner{bounds.x, bounds.y};
  for (int display = 0; display < SDL_GetNumVideoDisplays(); ++display) {
    SDL_Rect area{};
    if (SDL_GetDisplayBounds(display, &area) == 0 && SDL_PointInRect(&corner, &area) == SDL_TRUE)
      return display;
  }
  return std::nullopt;
}

}  // namespace

// On X11 and Windows a window is measured in device pixels, so density is the app's business.
auto display_scale(SDL_Window* window) -> float {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver != "x11" && driver != "windows") return 1;
  return std::max(1.0F, std::floor(ImGui_ImplSDL2_GetContentScaleForWindow(window) * 4) / 4);
}

Placement::Placement(SDL_Window* window, float scale, const std::string& text) : window_(window) {
  const auto scaled = [&](int size) { return static_cast<int>(static_cast<float>(size) * scale); };
  SDL_GetWindowSize(window, &bounds_.w, &bounds_.h);
  bounds_ = {0, 0, scaled(bounds_.w), scaled(bounds_.h)};
  std::optional<int> display;
  try {
    const auto json = nlohmann::json::parse(text);
    const auto [x, y, width, height] = json.at("bounds").get<std::array<int, 4>>();
    is_maximised_ = json.at("maximised").get<bool>();
    bounds_ = {x, y, width, height};
    display = display_showing(bounds_);
  } catch (const nlohmann::json::exception&) {
    is_maximised_ = false;
  }

  SDL_Rect usable = bounds_;
  SDL_GetDisplayUsableBounds(display.value_or(SDL_GetWindowDisplayIndex(window)), &usable);
  SDL_SetWindowMinimumSize(window, std::min(scaled(640), usable.w), std::min(scaled(400), usable.h));
  SDL_SetWindowSize(window, std::min(bounds_.w, usable.w), std::min(bounds_.h, usable.h));
  const int centred = SDL_WINDOWPOS_CENTERED;
  SDL_SetWindowPosition(window, display ? bounds_.x : centred, display ? bounds_.y : centred);
  if (is_maximised_) SDL_MaximizeWindow(window);
}

void Placement::follow() {
  const Uint32 flags = SDL_GetWindowFlags(window_);
  if ((flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MINIMIZED)) != 0) return;
  is_maximised_ = (flags & SDL_WINDOW_MAXIMIZED) != 0;
  if (is_maximised_) return;
  SDL_GetWindowPosition(window_, &bounds_.x, &bounds_.y);
  SDL_GetWindowSize(window_, &bounds_.w, &bounds_.h);
}

auto Placement::text() const -> std::string {
  nlohmann::json json;
  json["bounds"] = {bounds_.x, bounds_.y, bounds_.w, bounds_.h};
  json["maximised"] = is_maximised_;
  return json.dump();
}

}  // namespace flambdascope::ui
