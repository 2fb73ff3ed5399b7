#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// Times a short movement, and asks for frames only while it lasts.
class Transition {
 public:
  void start() { started_ = ImGui::GetTime(); }
  void stop() { started_.reset(); }

  // The share of the way that is left: it falls from 1 to 0, slowing as it goes.
  auto left(Context& ui) -> float {
    constexpr double seconds = 0.22;
    const double share = started_ ? 1 - (ImGui::GetTime() - *started_) / seconds : 0;
    if (share <= 0 || !ui.preferences.has_motion) {
      stop();
      return 0;
    }
    ui.wake_within(0);
    return static_cast<float>(share * share);
  }

 private:
  std::optional<double> started_;
};

}  // namespace flambdascope::ui
