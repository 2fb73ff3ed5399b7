#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// The buttons that step, and a bar of every stop: its phase, its function, and what it is nested in.
class Timeline {
 public:
  void draw(Context& ui, ImRect area);

 private:
  // Stops that are drawn as one piece.
  struct Band {
    uint32_t first = 0;
    uint32_t end = 0;
    uint32_t lane = 0;
    Phase phase{};
    trace::FunctionId family{};
  };

  void survey(const Recording& recording, const Stepper& stepper, float width);
  void draw_track(Context& ui, const ImRect& track);

  std::tuple<uint64_t, bool, trace::FunctionId, float> surveyed_;
  std::vector<Band> phases_;
  std::vector<Band> functions_;
  std::vector<Band> nests_;
};

}  // namespace flambdascope::ui
