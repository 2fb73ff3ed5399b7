#pragma once

#include <imgui.h>

namespace flambdascope::ui {

// Scrolling and pinching, which come many times in a frame, as ImGui's wheel.
class Gestures {
 public:
  // By so many pixels of the contents, to the right and down.
  void pan(float x, float y) { pan_ += ImVec2(x, y); }
  void pinch(float factor) { pinch_ *= factor; }
  // Before a frame. A frame has one wheel, so pans and pinches take turns.
  void deliver();
  auto is_pending() const -> bool { return pan_ != ImVec2() || pinch_ != 1; }

  // What is under the pointer, as of the last frame.
  static auto is_over_picture() -> bool;
  static auto is_over_scrolling() -> bool;

 private:
  ImVec2 pan_;
  float pinch_ = 1;
  bool panned_last_ = false;
};

}  // namespace flambdascope::ui
