#include "ui/panels/presenter.h"

#include <algorithm>
#include <utility>

#include "ui/panels/keys.h"

namespace flambdascope::ui {
namespace {

auto is_at_end(const Stepper& stepper) -> bool { return stepper.step() >= stepper.stops().back(); }

auto is_anything_pressed() -> bool {
  return std::ranges::any_of(ImGui::GetCurrentContext()->InputEventsTrail, [](const ImGuiInputEvent& event) {
    return (event.Type == ImGuiInputEventType_Key && event.Key.Down) ||
           (event.Type == ImGuiInputEventType_MouseButton && event.MouseButton.Down);
  });
}

}  // namespace

void change_text_size(Preferences& preferences, bool larger) {
  const auto now = static_cast<int>(std::lround(preferences.zoom * 100));
  const auto index = larger ? std::ranges::upper_bound(text_sizes, now) - text_sizes.begin()
                            : std::ranges::lower_bound(text_sizes, now) - text_sizes.begin() - 1;
  if (index >= 0 && index < std::ssize(text_sizes))
    preferences.zoom = static_cast<float>(text_sizes[static_cast<size_t>(index)]) / 100;
}

void toggle_enlarged(Preferences& preferences, Pane pane) {
  preferences.enlarged = preferences.enlarged == pane ? Pane::none : pane;
}

void toggle_playing(Context& ui) {
  Stepper* stepper = ui.session.stepper();
  ui.preferences.is_playing = !ui.preferences.is_playing && stepper != nullptr;
  if (ui.preferences.is_playing && is_at_end(*stepper)) stepper->seek(stepper->stops().front());
  ui.wake_within(0);
}

void Presenter::update(Context& ui) {
  Platform& platform = ui.session.platform();
  if (ImGui::IsKeyPressed(ImGuiKey_F11, false)) platform.set_full_screen(!platform.is_full_screen());
  if (is_blank_) {
    is_blank_ = !is_anything_pressed();
    return;
  }
  is_blank_ = is_shortcut(ui, ImGuiKey_Period) && !ImGui::GetIO().KeyShift;
  if (is_shortcut(ui, ImGuiKey_Space)) toggle_playing(ui);
  if (is_shortcut(ui, ImGuiKey_Z)) change_text_size(ui.preferences, !ImGui::GetIO().KeyShift);
  for (int key = ImGuiKey_1; const Pane pane : numbered_panes) {
    if (is_shortcut(ui, static_cast<ImGuiKey>(key++))) toggle_enlarged(ui.preferences, pane);
  }
  play(ui);
}

// It pauses at the end, at the next page of a lesson, and when the user starts to edit.
void Presenter::play(Context& ui) {
  Session& session = ui.session;
  bool& is_playing = ui.preferences.is_playing;
  const bool is_new_page = std::exchange(page_, session.guide.page_number()) != session.guide.page_number();
  if (session.stepper() == nullptr || is_at_end(*session.stepper()) || session.keys == Keys::editor ||
      is_blank_ || (is_new_page && stepped_at_ && session.guide.page() != nullptr))
    is_playing = false;
  if (!is_playing) return stepped_at_.reset();
  const double now = ImGui::GetTime();
  const double pause = 1 / double{ui.preferences.pace};
  if (!stepped_at_ || now >= *stepped_at_ + pause) {
    session.advance(1);
    stepped_at_ = now;
    ui.wake_within(0);
  }
  ui.wake_within(*stepped_at_ + pause - now);
}

}  // namespace flambdascope::ui
