#pragma once

#include "ui/model/diagram.h"
#include "ui/panels/canvas.h"
#include "ui/panels/flow_marks.h"

namespace flambdascope::ui {

// The continuation graph of the step's function. It keeps the focus in view, and can be panned and zoomed.
class GraphPanel {
 public:
  void draw(Context& ui, ImRect area);
  auto block_count() const -> size_t { return diagram_.graph.blocks.size(); }
  auto zoom() const -> float { return canvas_.zoom; }

 private:
  void follow(Context& ui, ImVec2 view);

  Diagram diagram_;
  FlowMarker marker_;
  Moment moment_;
  std::string function_;
  ImVec2 view_;
  Canvas canvas_{""};
};

}  // namespace flambdascope::ui
