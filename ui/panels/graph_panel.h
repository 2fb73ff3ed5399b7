#pragma once

#include <map>

#include "ui/model/diagram.h"
#include "ui/panels/canvas.h"
#include "ui/panels/flow_marks.h"
#include "ui/panels/transition.h"

namespace flambdascope::ui {

// The continuation graph of the step's function. It keeps the focus in view, and can be panned and zoomed.
class GraphPanel {
 public:
  void draw(Context& ui, ImRect area);
  auto block_count() const -> size_t { return diagram_.graph.blocks.size(); }
  auto zoom() const -> float { return canvas_.zoom; }

 private:
  void follow(Context& ui, ImVec2 view);
  auto corner_of(size_t block) const -> ImVec2;
  void start_moving(const std::map<trace::NameId, ImVec2>& old_corners);

  Diagram diagram_;
  FlowMarker marker_;
  Moment moment_;
  std::string function_;
  ImVec2 view_;
  Transition transition_;
  std::vector<ImVec2> shifts_;  // From each box to where it was at the step before.
  Canvas canvas_{""};
};

}  // namespace flambdascope::ui
