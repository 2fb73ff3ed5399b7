#pragma once

#include "ui/model/picture.h"
#include "ui/panels/canvas.h"

namespace flambdascope::ui {

// The step's function as boxes, each under the one that binds it.
class DrawnTree {
 public:
  // Adds the rows that are on screen to `shown`.
  void draw(Context& ui, ImRect& header, const ImRect& area, bool opens_functions,
            std::vector<std::string>& shown);

 private:
  void follow(Context& ui, ImVec2 view, bool opens_functions);
  void draw_shape(Context& ui, const ImRect& area, size_t index, std::vector<std::string>& shown);
  auto on_screen(const Context& ui, const ImRect& area, Point point) const -> ImVec2;

  Picture picture_;
  Canvas canvas_{"tree."};
  Moment moment_;
  ImVec2 view_;
  std::string function_;
  bool opens_functions_ = false;
  trace::NodeId focused_row_;
  std::optional<uint32_t> focused_box_;
};

}  // namespace flambdascope::ui
