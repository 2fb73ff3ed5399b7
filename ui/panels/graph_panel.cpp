#include "ui/panels/graph_panel.h"

#include <algorithm>
#include <utility>

#include "ui/model/picture.h"

namespace flambdascope::ui {
namespace {

using Block = trace::Graph::Block;
using Edge = trace::Graph::Edge;

constexpr float title_size = 16;
constexpr float least_zoom_with_shapes = 0.15F;

// Draws a diagram through a camera.
class Painter {
 public:
  Painter(Context& ui, const Diagram& diagram, const FlowMarker& marker, const ImRect& view, ImVec2 offset,
          float zoom)
      : ui_(ui),
        recording_(*ui.session.recording()),
        diagram_(diagram),
        marker_(marker),
        view_(view),
        origin_(view.Min + offset * ui.scale),
        unit_(zoom * ui.scale),
        shows_text_(zoom > Canvas::least_zoom_with_text),
        shows_shapes_(zoom > least_zoom_with_shapes) {}

  // While `left` is above 0, boxes have that share of their shifts to go, and the edges are fading in.
  void paint(std::span<const ImVec2> shifts, float left) {
    for (size_t edge = 0; edge < diagram_.graph.edges.size(); ++edge) paint_edge(edge);
    if (left > 0) fill(view_, faded(ui_.colours.panel, std::min(1.0F, 3 * left)));
    for (uint32_t block = 0; block < diagram_.graph.blocks.size(); ++block)
      paint_block(block, left > 0 ? ImFloor(shifts[block] * left * ui_.scale) : ImVec2());
  }

 private:
  auto on_screen(Point point) const -> ImVec2 { return ImFloor(origin_ + vec(point) * unit_); }
  auto sized(ImFont* face, float size) const -> Font { return {face, std::round(size * unit_)}; }

  void dash(ImVec2 from, ImVec2 to, ImU32 colour, float thickness) const {
    ImRect stretch(ImMin(from, to), ImMax(from, to));
    if (!stretch.Overlaps(inset(view_, {-4, -4}))) return;
    stretch.ClipWithFull(inset(view_, {-4, -4}));
    const float pitch = std::max(8 * unit_, 5.0F);
    const float length = stretch.GetWidth() + stretch.GetHeight();
    const ImVec2 along = from.x == to.x ? ImVec2(0, 1) : ImVec2(1, 0);
    for (int index = 0; static_cast<float>(index) * pitch < length; ++index) {
      const float at = static_cast<float>(index) * pitch;
      canvas_->AddLine(stretch.Min + along * at, stretch.Min + along * std::min(at + pitch * 0.55F, length),
                       colour, thickness);
    }
  }

  void stroke(const std::vector<ImVec2>& points, ImU32 colour, float thickness) const {
    const ImVec2 half(0.5F, 0.5F);
    canvas_->PathLineTo(points.front() + half);
    for (size_t i = 1; i + 1 < points.size(); ++i) {
      const auto towards = [&](ImVec2 other) {
        const ImVec2 way = other - points[i];
        const float length = std::max(std::abs(way.x) + std::abs(way.y), 1.0F);
        return points[i] + half + way * (std::min(6 * unit_, length / 2) / length);
      };
      canvas_->PathLineTo(towards(points[i - 1]));
      canvas_->PathBezierQuadraticCurveTo(points[i] + half, towards(points[i + 1]), 4);
    }
    canvas_->PathLineTo(points.back() + half);
    canvas_->PathStroke(colour, 0, thickness);
  }

  // A jump is a thin line, a way back round a loop a thick one, and an exception a dashed one.
  void paint_edge(size_t index) const {
    const Edge& edge = diagram_.graph.edges[index];
    const Route& route = diagram_.layout.routes[index];
    ImRect bounds(on_screen(route.points[0]), on_screen(route.points[0]));
    for (const Point point : route.points) bounds.Add(on_screen(point));
    if (!inset(bounds, ImVec2(-40, -20) * unit_).Overlaps(view_)) return;
    std::vector<ImVec2> points;
    for (const Point point : route.points) points.push_back(on_screen(point));

    const bool is_exception = is_exceptional(edge);
    const ImU32 colour = is_exception       ? ui_.colours.removed
                         : route.loops_back ? ui_.colours.accent
                                            : ui_.colours.faint;
    if (!shows_shapes_) {
      for (size_t i = 1; i < points.size(); ++i)
        fill({ImMin(points[i - 1], points[i]), ImMax(points[i - 1], points[i]) + ImVec2(1, 1)},
             faded(colour, 0.5F));
      return;
    }
    const float thickness = std::max(1.0F, (route.loops_back ? 2.6F : 1.4F) * unit_);
    const ImVec2 tip = points.back() + ImVec2(0.5F, 0.5F);
    const ImVec2 back = route.loops_back ? ImVec2(9, 0) * unit_ : ImVec2(0, -7) * unit_;
    const ImVec2 side = ImVec2(back.y, back.x) * 0.6F;
    points.back() += ImFloor(back * 0.8F);
    if (is_exception) {
      for (size_t i = 1; i < points.size(); ++i) dash(points[i - 1], points[i], colour, thickness);
    } else {
      stroke(points, colour, thickness);
    }
    canvas_->AddTriangleFilled(tip, tip + back + (route.loops_back ? side * -1 : side),
                               tip + back - (route.loops_back ? side * -1 : side), colour);

    if (!shows_text_) return;
    const bool is_arm = recording_[edge.node].sort == trace::Node::Sort::arm;
    const std::string label = edge_label(recording_, edge, route, ui_.preferences.detail);
    const ImVec2 corner = points.front() + ImVec2(5, 2) * unit_;
    draw_text({corner, corner + ImVec2(port_spacing - 6, 16) * unit_},
              sized(is_arm ? ui_.fonts.mono : ui_.fonts.regular, is_arm ? 16 : 14),
              is_arm ? ui_.colours.constant : colour, label);
  }

  auto is_picked(const Block& block) const -> bool {
    const Selection& selection = ui_.session.selection();
    return selection.has(recording_, block.name) ||
           (block.handler && selection.has(recording_, block.handler)) ||
           std::ranges::any_of(block.statements,
                               [&](trace::NodeId node) { return selection.has(recording_, node); });
  }

  void paint_block(uint32_t index, ImVec2 shift) {
    const Block& block = diagram_.graph.blocks[index];
    const Box& place = diagram_.layout.boxes[index];
    const ImRect box(on_screen(place.corner) + shift, on_screen({place.right(), place.bottom()}) + shift);
    if (!box.Overlaps(view_)) return;
    const Palette& colours = ui_.colours;
    const bool is_focus = diagram_.focus == index;
    if (!shows_shapes_)
      return fill({box.Min, ImMax(box.Max, box.Min + ImVec2(2, 1))},
                  is_focus ? colours.focus : colours.faint);
    const float rounding = (has_body(block) ? 6 : 13) * unit_;
    fill(box, has_body(block) ? colours.raised : colours.sunken, rounding);
    if (is_focus) fill(box, faded(colours.focus, 0.16F), rounding);
    if (block.sort == Block::Sort::pending) {
      dash(box.GetTL(), box.GetTR(), colours.faint, 1);
      dash(box.GetBL(), box.GetBR(), colours.faint, 1);
      dash(box.GetTL(), box.GetBL(), colours.faint, 1);
      dash(box.GetTR(), box.GetBR(), colours.faint, 1);
    } else {
      outline(box, is_focus ? colours.focus : faded(colours.faint, 0.7F), rounding,
              is_focus ? std::max(2.0F, 2.5F * unit_) : 1);
    }
    if (is_picked(block))
      outline(inset(box, ui_.px(-3, -3)), colours.picked, rounding + ui_.px(2), ui_.px(1));

    const bool is_on_name = shows_text_ && paint_words(index, inset(box, ImVec2(10, 3) * unit_));
    if (!is_hovered(box)) return;
    ui_.tooltip = describe(block, diagram_.may_raise[index]);
    marker_.describe(ui_, block.name, ui_.tooltip);
    if (!is_on_name && is_clicked(box))
      ui_.session.selection() = block.name ? Selection::of_name(recording_, block.name) : Selection{};
  }

  // Gives whether the pointer is on a name.
  auto paint_words(uint32_t index, ImRect inside) -> bool {
    const Block& block = diagram_.graph.blocks[index];
    const ImRect title = cut_top(inside, 20 * unit_);
    if (has_body(block)) {
      const bool is_loop = block.handler && recording_[block.handler].is_loop;
      if (is_loop) put_right(inside, sized(ui_.fonts.icons, 11), ui_.colours.accent, icon::loop, 4 * unit_);
      if (diagram_.may_raise[index])
        put_right(inside, sized(ui_.fonts.icons, 11), ui_.colours.removed, icon::bolt, 4 * unit_);
      if (!marker_.draw(ui_, block.name, inside, sized(ui_.fonts.regular, 13)))
        draw_text(inside, sized(ui_.fonts.regular, 14), ui_.colours.muted, block_summary(recording_, block));
    }
    return draw_runs(ui_, block_title(recording_, block, ui_.preferences.detail), title.Min,
                     title.GetWidth() + 8 * unit_,
                     {.code = sized(ui_.fonts.mono, title_size), .line_height = title.GetHeight()})
        .is_on_name;
  }

  auto describe(const Block& block, bool may_raise) const -> trace::Runs {
    if (block.sort == Block::Sort::return_exit)
      return {{"The return continuation: to jump here is to return."}};
    if (block.sort == Block::Sort::exception_exit)
      return {{"The exception continuation: to raise to it leaves the function."}};
    if (block.sort == Block::Sort::pending) return {{"Its handler is not in the term at this step."}};
    constexpr size_t most_rows = 14;
    trace::Runs runs = block_title(recording_, block, ui_.preferences.detail);
    for (const trace::NodeId node :
         std::span(block.statements).first(std::min(block.statements.size(), most_rows))) {
      runs.push_back({"\n  ", trace::Ink::punctuation});
      std::ranges::copy(ui_.runs(recording_[node].label), std::back_inserter(runs));
    }
    if (block.statements.size() > most_rows) runs.push_back({"\n  …", trace::Ink::punctuation});
    if (may_raise) runs.push_back({"\nThe call may raise out of the function."});
    return runs;
  }

  Context& ui_;
  const Recording& recording_;
  const Diagram& diagram_;
  const FlowMarker& marker_;
  ImDrawList* canvas_ = ImGui::GetWindowDrawList();
  ImRect view_;
  ImVec2 origin_;
  float unit_;
  bool shows_text_;
  bool shows_shapes_;  // Otherwise boxes are blots, and edges bare lines.
};

}  // namespace

void GraphPanel::draw(Context& ui, ImRect area) {
  ImRect header = panel_header(ui, area, Pane::graph, "Continuations");
  const Recording* recording = ui.session.recording();
  if (recording == nullptr || !(*recording)[ui.moment().step].function) return;
  const ImVec2 view = area.GetSize() / ui.scale;
  follow(ui, view);
  if (canvas_.draw_buttons(ui, header, vec(diagram_.layout.size), view)) {
    canvas_.save(ui, svg_name(*recording, moment_.step, "graph"),
                 svg_of(graph_picture(*recording, moment_.step, moment_.detail)));
  }

  const ScrollArea canvas("graph", area, {}, {-1, -1},
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  canvas_.steer(ui, "graph.canvas", area);
  marker_.follow(ui);
  Painter(ui, diagram_, marker_, area, canvas_.offset, canvas_.zoom).paint(shifts_, transition_.left(ui));
  canvas_.draw_overlays(ui, area, diagram_.layout, diagram_.focus);
}

// Within a function the camera moves only when something no longer fits.
void GraphPanel::follow(Context& ui, ImVec2 view) {
  const Recording& recording = *ui.session.recording();
  const bool is_resized = std::exchange(view_, view) != view;
  const Moment old = std::exchange(moment_, ui.moment());
  const bool has_moved = old != moment_;
  if (!has_moved && !is_resized) return;
  std::map<trace::NameId, ImVec2> old_corners;
  if (old.generation == moment_.generation && !is_resized) {
    for (size_t block = 0; block < block_count(); ++block)
      old_corners[diagram_.graph.blocks[block].name] = corner_of(block);
  }
  if (has_moved) diagram_ = diagram_at(recording, moment_.step, moment_.detail);
  if (moment_.in_question) diagram_.focus.reset();

  const std::string name(recording.name_of(recording[moment_.step].function));
  const bool is_new = std::exchange(function_, name) != name;
  canvas_.is_steered = canvas_.is_steered && !is_new;
  const ImRect panel({0, 0}, view);
  const ImRect whole(canvas_.offset, canvas_.offset + vec(diagram_.layout.size) * canvas_.zoom);
  const bool could_fit =
      whole.GetWidth() + 2 * Canvas::margin <= view.x && whole.GetHeight() + 2 * Canvas::margin <= view.y;
  if (is_new || (is_resized && !canvas_.is_steered)) {
    canvas_.frame(vec(diagram_.layout.size), view, Canvas::legible_zoom,
                  ui.preferences.enlarged == Pane::graph ? 1.5F : 1.1F);
  } else if (!canvas_.is_steered && !panel.Contains(whole) &&
             (could_fit || canvas_.zoom > Canvas::legible_zoom)) {
    canvas_.frame(vec(diagram_.layout.size), view, Canvas::legible_zoom, canvas_.zoom);
  }
  if (diagram_.focus || !panel.Overlaps(whole))
    canvas_.bring_into_view(diagram_.layout.boxes[diagram_.focus.value_or(0)], view);
  if (is_new) old_corners.clear();
  start_moving(old_corners);
}

auto GraphPanel::corner_of(size_t block) const -> ImVec2 {
  return canvas_.offset + vec(diagram_.layout.boxes[block].corner) * canvas_.zoom;
}

void GraphPanel::start_moving(const std::map<trace::NameId, ImVec2>& old_corners) {
  transition_.stop();
  shifts_.assign(block_count(), {});
  for (size_t block = 0; block < block_count(); ++block) {
    const auto old = old_corners.find(diagram_.graph.blocks[block].name);
    if (old != old_corners.end()) shifts_[block] = old->second - corner_of(block);
    if (ImLengthSqr(shifts_[block]) > 4) transition_.start();
  }
}

}  // namespace flambdascope::ui
