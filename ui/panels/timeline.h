#pragma once

#include "ui/model/navigator.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// The buttons that step, and a bar of the stops: their phase, their function, and what they are nested in.
class Timeline {
 public:
  void draw(Context& ui, ImRect area);

  // Stops that are drawn as one piece.
  struct Band {
    uint32_t first = 0;
    uint32_t end = 0;
    uint32_t id = 0;  // Of a phase, a family or a nest.
  };

 private:
  void survey(const Recording& recording, const Stepper& stepper, Navigator::Window window, float width);
  void draw_track(Context& ui, const ImRect& track);

  std::tuple<uint64_t, uint32_t, Navigator::Window, float> surveyed_;
  std::vector<Band> phases_;
  std::vector<Band> functions_;
  std::vector<std::vector<Band>> nests_;  // By depth.
};

}  // namespace flambdascope::ui
