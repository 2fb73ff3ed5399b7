#include "ui/frame.h"

#include <imgui_internal.h>

#include <algorithm>
#include <vector>

namespace flambdascope::ui {
namespace {

auto changes_modifier(const ImGuiInputEvent& event) -> bool {
  return event.Type == ImGuiInputEventType_Key &&
         ((event.Key.Key & ImGuiMod_Mask_) != 0 || ImGui::IsLRModKey(event.Key.Key));
}

auto presses_key(const ImGuiInputEvent& event) -> bool {
  return event.Type == ImGuiInputEventType_Key && event.Key.Down && !changes_modifier(event);
}

auto depends_on_modifiers(const ImGuiInputEvent& event) -> bool {
  return presses_key(event) || event.Type == ImGuiInputEventType_Text ||
         event.Type == ImGuiInputEventType_MouseButton || event.Type == ImGuiInputEventType_MouseWheel;
}

// Losing the focus makes ImGui forget the keys that are down.
auto would_hide_earlier_input(const ImGuiInputEvent& event) -> bool {
  return changes_modifier(event) || presses_key(event) || event.Type == ImGuiInputEventType_Focus;
}

}  // namespace

void begin_frame() {
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  ImGuiInputEvent* cut = std::ranges::find_if(queue, depends_on_modifiers);
  if (cut != queue.end()) cut = std::find_if(cut + 1, queue.end(), would_hide_earlier_input);
  const std::vector<ImGuiInputEvent> later(cut, queue.end());
  queue.shrink(static_cast<int>(cut - queue.begin()));
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : later) queue.push_back(event);
}

auto input_is_queued() -> bool { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

}  // namespace flambdascope::ui
