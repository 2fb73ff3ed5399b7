#include "ui/desktop/icon.h"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace flambdascope::ui {
namespace {

constexpr int side = 128;
constexpr float pixels_per_unit = side / 32.0F;

auto distance_to_letter(ImVec2 point) -> float {
  constexpr std::array<std::array<ImVec2, 2>, 3> strokes{
      {{{{11, 7}, {14, 7}}}, {{{14, 7}, {22, 25}}}, {{{16.5F, 13}, {10, 25}}}}};
  float least = side;
  for (const auto& [from, to] : strokes)
    least = std::min(least, std::sqrt(ImLengthSqr(point - ImLineClosestPoint(from, to, point))));
  return least;
}

auto coverage(float depth) -> float { return ImSaturate(depth * pixels_per_unit + 0.5F); }

auto colour_at(ImVec2 point) -> ImU32 {
  ImVec4 colour = ImLerp(ImVec4(ImColor(0x43, 0x50, 0xD8)), ImVec4(1, 1, 1, 1),
                         coverage(1.5F - distance_to_letter(point)));
  colour.w = coverage(16 - std::hypot(point.x - 16, point.y - 16));
  return ImGui::ColorConvertFloat4ToU32(colour);
}

}  // namespace

void set_icon(SDL_Window* window) {
  std::vector<ImU32> pixels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      pixels.push_back(
          colour_at(ImVec2(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F) / pixels_per_unit));
  }
  SDL_Surface* surface =
      SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), side, side, 32, side * 4, SDL_PIXELFORMAT_ABGR8888);
  SDL_SetWindowIcon(window, surface);
  SDL_FreeSurface(surface);
}

}  // namespace flambdascope::ui
