#pragma once

#include "ui/model/diagram.h"
#include "ui/panels/flow_marks.h"

namespace flambdascope::ui {

// The continuation graph of the step's function. It keeps the focus in view, and can be panned and zoomed.
class GraphPanel {
 public:
  void draw(Context& ui, ImRect area);
  auto block_count() const -> size_t { return diagram_.graph.blocks.size(); }
  auto zoom() const -> float { return zoom_; }

 private:
  void follow(Context& ui, ImVec2 view);
  void frame_graph(ImVec2 view, float least_zoom, float most_zoom);
  void zoom_about(ImVec2 pivot, float factor);

  Diagram diagram_;
  FlowMarker marker_;
  Moment moment_;
  std::string function_;
  ImVec2 view_;
  // A point of the layout is at `offset_ + point * zoom_` in the panel, in logical pixels.
  ImVec2 offset_;
  float zoom_ = 1;
  bool is_steered_ = false;  // By the user, since the function changed.
};

}  // namespace flambdascope::ui
