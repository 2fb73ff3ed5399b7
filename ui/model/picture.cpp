#include "ui/model/picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "trace/view/tree.h"
#include "ui/layout/tree_layout.h"

namespace flambdascope::ui {
namespace {

using trace::Graph;
using NodeSort = trace::Node::Sort;

constexpr size_t most_row_bytes = 56;

auto title_of(const Recording& recording, trace::StepId step) -> std::string {
  return fmt::format("{} after step {}", recording.name_of(recording[step].function), step.index);
}

auto size_of_shape(const Picture::Shape& shape) -> Point {
  float width = 2 * port_inset;
  for (const Picture::Line& line : shape.lines)
    width = std::max(width, code_width(trace::text_of(line.runs)));
  return {width + 2 * Picture::padding.x + character_width,
          static_cast<float>(shape.lines.size()) * Picture::line_height + 2 * Picture::padding.y};
}

}  // namespace

auto graph_picture(const Recording& recording, trace::StepId step, trace::Detail detail) -> Picture {
  Diagram diagram = diagram_at(recording, step, detail);
  Picture picture{
      .title = title_of(recording, step), .has_arrows = true, .layout = std::move(diagram.layout)};
  const FlowMarks marks = flow_marks(recording, flow_step(recording, step));
  for (const Graph::Block& block : diagram.graph.blocks) {
    const size_t index = picture.shapes.size();
    Picture::Shape shape{.lines = {{block_title(recording, block, detail)}},
                         .is_round = !has_body(block),
                         .is_dashed = block.sort == Graph::Block::Sort::pending,
                         .is_loop = block.handler && recording[block.handler].is_loop,
                         .may_raise = diagram.may_raise[index]};
    if (has_body(block)) shape.lines.push_back({{{block_summary(recording, block)}}});
    shape.detail = trace::text_of(shape.lines[0].runs);
    for (const trace::NodeId node : block.statements)
      shape.detail += "\n  " + trace::text_of(recording.trace, recording[node].label, detail);
    if (const auto found = marks.find(block.name); found != marks.end() && has_body(block)) {
      const float icons = Picture::icon_width * static_cast<float>(int{shape.is_loop} + int{shape.may_raise});
      shape.tags =
          flow_tags(recording, found->second, picture.layout.boxes[index].size.x - Picture::padding.x - icons,
                    Picture::tag_width);
      for (const trace::FlowMark& mark : found->second) shape.detail += "\n" + mark_text(recording, mark);
    }
    picture.shapes.push_back(std::move(shape));
  }
  for (size_t index = 0; const Graph::Edge& edge : diagram.graph.edges) {
    picture.connectors.push_back({{edge.from, edge.to},
                                  edge_label(recording, edge, picture.layout.routes[index++], detail),
                                  is_exceptional(edge)});
  }
  return picture;
}

auto tree_picture(const Recording& recording, trace::StepId step, trace::Detail detail, bool opens_functions)
    -> Picture {
  const auto line_of = [&](trace::Atom label, trace::NodeId node) {
    return Picture::Line{trace::runs_of(recording.trace, label, detail, most_row_bytes), node};
  };
  const trace::Function& function = recording[recording[step].function];
  Picture picture{.title = title_of(recording, step), .shapes = {{{line_of(function.header, {})}}}};
  std::vector<trace::ListId> bodies{function.body};
  std::vector<Link> links;
  for (uint32_t box = 0; box < bodies.size(); ++box) {
    const auto statements = trace::statements_at(recording.trace, bodies[box], step);
    std::vector<trace::NodeId> children;
    for (const trace::NodeId id : statements) {
      const trace::Node& node = recording[id];
      if (node.sort == NodeSort::handler || (node.sort == NodeSort::function && opens_functions)) {
        children.push_back(id);
        continue;
      }
      picture.shapes[box].lines.push_back(line_of(node.label, id));
      if (node.sort != NodeSort::branch) continue;
      for (const trace::NodeId arm : trace::statements_at(recording.trace, node.children, step))
        picture.shapes[box].lines.push_back(line_of(recording[arm].label, arm));
    }
    // Functions in order, and then handlers innermost first, as in the outline.
    const auto handlers = std::ranges::stable_partition(
        children, [&](trace::NodeId id) { return recording[id].sort == NodeSort::function; });
    std::ranges::reverse(handlers);
    for (const trace::NodeId child : children) {
      picture.connectors.push_back({links.emplace_back(Link{box, size_of(bodies)})});
      picture.shapes.push_back({{line_of(recording[child].label, child)}});
      bodies.push_back(recording[child].children);
    }
  }
  std::vector<Point> sizes;
  for (const Picture::Shape& shape : picture.shapes) sizes.push_back(size_of_shape(shape));
  picture.layout = lay_out_tree(sizes, links);
  return picture;
}

auto svg_name(const Recording& recording, trace::StepId step, std::string_view sort) -> std::string {
  std::string name(recording.name_of(recording[step].function).substr(0, 60));
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  };
  std::ranges::replace_if(name, std::not_fn(is_plain), '_');
  return fmt::format("{}-{}-{}.svg", name, sort, step.index);
}

}  // namespace flambdascope::ui
