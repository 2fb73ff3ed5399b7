#include "ui/panels/graph_panel.h"

#include <algorithm>
#include <utility>

#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

using Block = trace::Graph::Block;
using Edge = trace::Graph::Edge;

constexpr float margin = 14;
constexpr float title_size = 16;
constexpr float smallest_zoom = 0.02F;
constexpr float legible_zoom = 0.85F;

auto vec(Point point) -> ImVec2 { return {point.x, point.y}; }
auto has_body(const Block& block) -> bool {
  return block.sort == Block::Sort::entry || block.sort == Block::Sort::handler;
}

auto measure(const Context& ui, const Block& block) -> Point {
  const auto title = trace::text_of(block_title(*ui.session.recording(), block, ui.preferences.detail));
  const float width = text_width(ui.mono(title_size), title) / ui.scale + 24;
  if (!has_body(block)) return {std::clamp(width, 56.0F, 240.0F), 26};
  return {std::clamp(std::ceil(width / 16) * 16, 112.0F, 240.0F), 42};
}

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
        shows_text_(zoom > 0.4F) {}

  void paint() {
    for (size_t edge = 0; edge < diagram_.graph.edges.size(); ++edge) paint_edge(edge);
    for (uint32_t block = 0; block < diagram_.graph.blocks.size(); ++block) paint_block(block);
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
    std::vector<ImVec2> points;
    ImRect bounds(on_screen(route.points[0]), on_screen(route.points[0]));
    for (const Point point : route.points) bounds.Add(points.emplace_back(on_screen(point)));
    if (!inset(bounds, ImVec2(-40, -20) * unit_).Overlaps(view_)) return;

    const bool is_exception = edge.sort == Edge::Sort::raise || edge.sort == Edge::Sort::may_raise;
    const ImU32 colour = is_exception       ? ui_.colours.removed
                         : route.loops_back ? ui_.colours.accent
                                            : ui_.colours.faint;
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
    const trace::Node& node = recording_[edge.node];
    const bool is_arm = node.sort == trace::Node::Sort::arm;
    const std::string label = is_arm             ? trace::text_of(ui_.runs(node.subject))
                              : is_exception     ? "exn"
                              : route.loops_back ? "loop"
                                                 : "";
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

  void paint_block(uint32_t index) {
    const Block& block = diagram_.graph.blocks[index];
    const Box& place = diagram_.layout.boxes[index];
    const ImRect box(on_screen(place.corner), on_screen({place.right(), place.bottom()}));
    if (!box.Overlaps(view_)) return;
    const Palette& colours = ui_.colours;
    const bool is_focus = diagram_.focus == index;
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
};

}  // namespace

void GraphPanel::draw(Context& ui, ImRect area) {
  ImRect header = panel_header(ui, area, Pane::graph, "Continuations");
  const Recording* recording = ui.session.recording();
  if (recording == nullptr || !(*recording)[ui.moment().step].function) return;
  const ImVec2 view = area.GetSize() / ui.scale;
  follow(ui, view);
  if (button_right(ui, header,
                   {.name = "fit",
                    .icon = icon::fit,
                    .help = "Fit the whole graph. Drag to pan, and scroll to zoom."})) {
    frame_graph(view, smallest_zoom, 1.5F);
    is_steered_ = false;
  }
  if (header.GetWidth() > ui.px(56)) {
    if (button_right(ui, header, {.name = "zoom_in", .icon = icon::plus, .help = "Zoom in"}))
      zoom_about(view / 2, 1.25F);
    if (button_right(ui, header, {.name = "zoom_out", .icon = icon::minus, .help = "Zoom out"}))
      zoom_about(view / 2, 0.8F);
  }

  const ScrollArea canvas("graph", area, {}, {-1, -1},
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  claim(ui, "graph.canvas", area);
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    offset_ += io.MouseDelta / ui.scale;
    is_steered_ = true;
  }
  if (ImGui::IsItemHovered()) {
    if (io.MouseWheel != 0) zoom_about((io.MousePos - area.Min) / ui.scale, std::pow(1.15F, io.MouseWheel));
    offset_.x += 30 * io.MouseWheelH;
  }
  marker_.follow(ui);
  Painter(ui, diagram_, marker_, area, offset_, zoom_).paint();
}

// Within a function the camera moves only when something no longer fits.
void GraphPanel::follow(Context& ui, ImVec2 view) {
  const Recording& recording = *ui.session.recording();
  const bool is_resized = std::exchange(view_, view) != view;
  const bool has_moved = std::exchange(moment_, ui.moment()) != ui.moment();
  if (!has_moved && !is_resized) return;
  if (has_moved)
    diagram_ = diagram_at(recording, moment_.step, [&](const Block& block) { return measure(ui, block); });

  const std::string name(recording.name_of(recording[moment_.step].function));
  const bool is_new = std::exchange(function_, name) != name;
  is_steered_ = is_steered_ && !is_new;
  const ImRect panel({0, 0}, view);
  const ImRect whole(offset_, offset_ + vec(diagram_.layout.size) * zoom_);
  const bool could_fit = whole.GetWidth() + 2 * margin <= view.x && whole.GetHeight() + 2 * margin <= view.y;
  if (is_new || (is_resized && !is_steered_)) {
    frame_graph(view, legible_zoom, ui.preferences.enlarged == Pane::graph ? 1.5F : 1.1F);
  } else if (!is_steered_ && !panel.Contains(whole) && (could_fit || zoom_ > legible_zoom)) {
    frame_graph(view, legible_zoom, zoom_);
  }
  if (!diagram_.focus && panel.Overlaps(whole)) return;
  const Box& box = diagram_.layout.boxes[diagram_.focus.value_or(0)];
  const ImVec2 low = ImVec2(margin, margin) - vec(box.corner) * zoom_;
  const ImVec2 high = view - ImVec2(margin, margin) - ImVec2(box.right(), box.bottom()) * zoom_;
  offset_ = ImMax(ImMin(offset_, high), low);
}

void GraphPanel::frame_graph(ImVec2 view, float least_zoom, float most_zoom) {
  const ImVec2 size = vec(diagram_.layout.size);
  const ImVec2 room = (view - ImVec2(2 * margin, 2 * margin)) / size;
  zoom_ = std::max(std::min({room.x, room.y, most_zoom}), least_zoom);
  // Graphs grow down and to the right, so spare room is left there.
  offset_ = {std::max(margin, (view.x - size.x * zoom_) / 4), margin};
}

void GraphPanel::zoom_about(ImVec2 pivot, float factor) {
  const float zoom = std::clamp(zoom_ * factor, smallest_zoom, 3.0F);
  offset_ = pivot - (pivot - offset_) * (zoom / zoom_);
  zoom_ = zoom;
  is_steered_ = true;
}

}  // namespace flambdascope::ui
