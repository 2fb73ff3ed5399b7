#include "web/page/gestures.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/frame.h"

namespace flambdascope::ui {
namespace {

// What one notch of the wheel does: to a `Canvas`, and to a window as ImGui scrolls it.
constexpr float zoom_per_notch = 1.15F;
auto pixels_per_notch() -> ImVec2 {
  const ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow;
  if (window == nullptr || Gestures::is_over_picture()) return {30, 30};
  return ImMax(ImMin(ImVec2(2, 5) * window->FontRefSize, window->InnerRect.GetSize() * 0.67F), {1, 1});
}

void turn_wheel(ImGuiMouseSource source, ImVec2 notches) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMouseSourceEvent(source);
  io.AddMouseWheelEvent(notches.x, notches.y);
  io.AddMouseSourceEvent(ImGuiMouseSource_Mouse);
}

}  // namespace

void Gestures::deliver() {
  if (input_is_queued()) return;
  panned_last_ = pan_ != ImVec2() && (pinch_ == 1 || !panned_last_);
  if (panned_last_) {
    turn_wheel(ImGuiMouseSource_TouchScreen, std::exchange(pan_, {}) / pixels_per_notch());
  } else if (const float factor = std::exchange(pinch_, 1); factor != 1 && is_over_picture()) {
    turn_wheel(ImGuiMouseSource_Mouse, {0, std::log(factor) / std::log(zoom_per_notch)});
  }
}

auto Gestures::is_over_picture() -> bool {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.HoveredId != 0 && ImGui::GetKeyOwner(ImGuiKey_MouseWheelY) == context.HoveredId;
}

auto Gestures::is_over_scrolling() -> bool {
  const ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow;
  return window != nullptr && (window->ScrollbarX || window->ScrollbarY) &&
         window->InnerRect.Contains(ImGui::GetMousePos());
}

}  // namespace flambdascope::ui
