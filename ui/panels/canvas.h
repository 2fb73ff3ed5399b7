#pragma once

#include "ui/layout/graph_layout.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {

inline auto vec(Point point) -> ImVec2 { return {point.x, point.y}; }

// The camera and the controls of a picture that can be panned and zoomed. Lengths are in logical pixels.
class Canvas {
 public:
  static constexpr float margin = 14;
  static constexpr float legible_zoom = 0.85F;
  static constexpr float least_zoom_with_text = 0.4F;

  // The names of its widgets start with `prefix`.
  explicit Canvas(std::string prefix) : prefix_(std::move(prefix)) {}

  // Gives whether the user asked for the picture as a file.
  auto draw_buttons(Context& ui, ImRect& header, ImVec2 size, ImVec2 view) -> bool;
  void save(Context& ui, const std::string& name, const std::string& contents);
  // These two go before and after the picture, in the same `ScrollArea`.
  void steer(Context& ui, const std::string& name, const ImRect& area);
  void draw_overlays(Context& ui, const ImRect& area, const GraphLayout& layout,
                     std::optional<uint32_t> focus);

  void frame(ImVec2 size, ImVec2 view, float least_zoom, float most_zoom);
  // Moves no more than it must.
  void bring_into_view(const Box& box, ImVec2 view);

  // A point of the layout is at `offset + point * zoom` in the panel.
  ImVec2 offset;
  float zoom = 1;
  bool is_steered = false;  // By the user.

 private:
  void zoom_about(ImVec2 pivot, float factor);
  void draw_overview(Context& ui, const ImRect& area, const GraphLayout& layout,
                     std::optional<uint32_t> focus);

  std::string prefix_;
  std::string notice_;
};

}  // namespace flambdascope::ui
