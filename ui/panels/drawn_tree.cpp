#include "ui/panels/drawn_tree.h"

#include <algorithm>
#include <utility>

#include "ui/model/outline.h"

namespace flambdascope::ui {

void DrawnTree::draw(Context& ui, ImRect& header, const ImRect& area, bool opens_functions,
                     std::vector<std::string>& shown) {
  const ImVec2 view = area.GetSize() / ui.scale;
  follow(ui, view, opens_functions);
  if (canvas_.draw_buttons(ui, header, vec(picture_.layout.size), view))
    canvas_.save(ui, svg_name(*ui.session.recording(), moment_.step, "tree"), svg_of(picture_));
  const ScrollArea window("drawn_tree", area, {}, {-1, -1},
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  canvas_.steer(ui, "tree.canvas", area);
  for (const Route& route : picture_.layout.routes) {
    for (size_t i = 1; i < route.points.size(); ++i) {
      ImRect line(on_screen(ui, area, route.points[i - 1]),
                  on_screen(ui, area, route.points[i]) + ImVec2(1, 1));
      if (line.Overlaps(area)) fill(line, ui.colours.faint);
    }
  }
  for (size_t index = 0; index < picture_.shapes.size(); ++index) draw_shape(ui, area, index, shown);
  canvas_.draw_overlays(ui, area, picture_.layout, focused_box_);
}

auto DrawnTree::on_screen(const Context& ui, const ImRect& area, Point point) const -> ImVec2 {
  return ImFloor(area.Min + (canvas_.offset + vec(point) * canvas_.zoom) * ui.scale);
}

void DrawnTree::follow(Context& ui, ImVec2 view, bool opens_functions) {
  const Recording& recording = *ui.session.recording();
  const bool is_resized = std::exchange(view_, view) != view;
  const bool is_refolded = std::exchange(opens_functions_, opens_functions) != opens_functions;
  const bool has_moved = std::exchange(moment_, ui.moment()) != ui.moment();
  if (!has_moved && !is_resized && !is_refolded) return;
  if (has_moved || is_refolded)
    picture_ = tree_picture(recording, moment_.step, moment_.detail, opens_functions);

  const std::string name(recording.name_of(recording[moment_.step].function));
  if (std::exchange(function_, name) != name) canvas_.is_steered = false;
  if (!canvas_.is_steered) canvas_.frame(vec(picture_.layout.size), view, Canvas::legible_zoom, 1);
  const auto focus = focused_row(recording, moment_.step);
  focused_row_ = {};
  focused_box_.reset();
  for (uint32_t box = 0; focus && box < picture_.shapes.size(); ++box) {
    const auto& lines = picture_.shapes[box].lines;
    const auto found = std::ranges::find_if(lines, [&](const Picture::Line& line) {
      return line.node && recording[line.node].identity == recording[focus].identity;
    });
    if (found == lines.end()) continue;
    focused_row_ = found->node;
    focused_box_ = box;
    Box row = picture_.layout.boxes[box];
    canvas_.bring_into_view(row, view);
    row.corner.y += static_cast<float>(found - lines.begin()) * Picture::line_height;
    row.size.y = 2 * Picture::line_height;
    canvas_.bring_into_view(row, view);
  }
}

void DrawnTree::draw_shape(Context& ui, const ImRect& area, size_t index, std::vector<std::string>& shown) {
  const Box& place = picture_.layout.boxes[index];
  const ImRect box(on_screen(ui, area, place.corner), on_screen(ui, area, {place.right(), place.bottom()}));
  if (!box.Overlaps(area)) return;
  const Recording& recording = *ui.session.recording();
  const Palette& colours = ui.colours;
  const float unit = canvas_.zoom * ui.scale;
  const float height = Picture::line_height * unit;
  const float top = box.Min.y + Picture::padding.y * unit;
  fill(box, colours.raised, 6 * unit);
  fill({box.Min, {box.Max.x, top + height}}, faded(colours.accent, 0.09F), 6 * unit,
       ImDrawFlags_RoundCornersTop);
  outline(box, focused_box_ == index ? colours.focus : faded(colours.faint, 0.7F), 6 * unit,
          focused_box_ == index ? 2 : 1);
  if (canvas_.zoom < Canvas::least_zoom_with_text) return;

  const auto& lines = picture_.shapes[index].lines;
  for (auto at = static_cast<size_t>(std::max(0.0F, (area.Min.y - top) / height)); at < lines.size(); ++at) {
    const float y = std::floor(top + static_cast<float>(at) * height);
    if (y > area.Max.y) break;
    const Picture::Line& line = lines[at];
    const ImRect row(box.Min.x + 2, y, box.Max.x - 2, y + height);
    const bool is_picked = line.node && ui.session.selection().has(recording, line.node);
    if (line.node && recording[line.node].born == moment_.step) fill(row, faded(colours.added, 0.12F));
    if (line.node && line.node == focused_row_) fill(row, faded(colours.focus, 0.2F));
    if (is_picked) outline(row, colours.picked, ui.px(3));
    const auto drawn = draw_runs(ui, line.runs, {std::floor(box.Min.x + Picture::padding.x * unit), y},
                                 box.GetWidth() - Picture::padding.x * unit,
                                 {.code = {ui.fonts.mono, std::floor(17 * unit)}, .line_height = height});
    shown.push_back(trace::text_of(line.runs));
    if (!line.node) continue;
    if (is_hovered(row) && shown.back().ends_with("…")) ui.tooltip = ui.runs(recording[line.node].label);
    if (!drawn.is_on_name && is_clicked(row))
      ui.session.selection() = is_picked ? Selection{} : Selection::of_node(recording, line.node);
  }
}

}  // namespace flambdascope::ui
