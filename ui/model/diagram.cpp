#include "ui/model/diagram.h"

#include <algorithm>
#include <cmath>

#include "ui/model/outline.h"

namespace flambdascope::ui {
namespace {

using trace::Graph;
using BlockSort = Graph::Block::Sort;
using NodeSort = trace::Node::Sort;

void drop_edges_out_of_calls(Diagram& diagram) {
  auto& [blocks, edges] = diagram.graph;
  diagram.may_raise.resize(blocks.size());
  const auto found = std::ranges::find(blocks, BlockSort::exception_exit, &Graph::Block::sort);
  const auto exit = static_cast<uint32_t>(found - blocks.begin());
  if (found == blocks.end()) return;
  std::erase_if(edges, [&](const Graph::Edge& edge) {
    const bool is_dropped = edge.to == exit && edge.sort == Graph::Edge::Sort::may_raise;
    if (is_dropped) diagram.may_raise[edge.from] = true;
    return is_dropped;
  });
  if (std::ranges::find(edges, exit, &Graph::Edge::to) != edges.end()) return;
  // The exit comes after every block that has edges of its own.
  blocks.erase(found);
  for (Graph::Edge& edge : edges) edge.to -= edge.to > exit ? 1 : 0;
}

auto block_holding(const Recording& recording, const Graph& graph, trace::NodeId node)
    -> std::optional<uint32_t> {
  const auto is_it = [&](trace::NodeId other) {
    return other && recording[other].identity == recording[node].identity;
  };
  for (uint32_t index = 0; node && index < graph.blocks.size(); ++index) {
    if (is_it(graph.blocks[index].handler) || std::ranges::any_of(graph.blocks[index].statements, is_it))
      return index;
  }
  return std::nullopt;
}

auto verb_of(NodeSort sort) -> std::string_view {
  switch (sort) {
    case NodeSort::jump:
      return "jump";
    case NodeSort::raise:
      return "raise";
    case NodeSort::call:
      return "call";
    case NodeSort::branch:
    case NodeSort::arm:
      return "switch";
    case NodeSort::invalid:
      return "invalid";
    default:
      return "…";
  }
}

// It depends only on the title, so that rewriting a body does not move the picture.
auto measure(const Recording& recording, const Graph::Block& block, trace::Detail detail) -> Point {
  const float width = code_width(trace::text_of(block_title(recording, block, detail))) + 24;
  if (!has_body(block)) return {std::clamp(width, 56.0F, 240.0F), 26};
  return {std::clamp(std::ceil(width / 16) * 16, 112.0F, 240.0F), 42};
}

}  // namespace

auto code_width(std::string_view text) -> float {
  return character_width *
         static_cast<float>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

auto has_body(const Graph::Block& block) -> bool {
  return block.sort == BlockSort::entry || block.sort == BlockSort::handler;
}

auto is_exceptional(const Graph::Edge& edge) -> bool {
  return edge.sort == Graph::Edge::Sort::raise || edge.sort == Graph::Edge::Sort::may_raise;
}

auto edge_label(const Recording& recording, const Graph::Edge& edge, const Route& route, trace::Detail detail)
    -> std::string {
  const trace::Node& node = recording[edge.node];
  if (node.sort == NodeSort::arm) return trace::text_of(recording.trace, node.subject, detail);
  return is_exceptional(edge) ? "exn" : route.loops_back ? "loop" : "";
}

auto diagram_at(const Recording& recording, trace::StepId step, trace::Detail detail) -> Diagram {
  Diagram diagram{.graph = trace::graph_at(recording.trace, recording[step].function, step)};
  drop_edges_out_of_calls(diagram);
  std::vector<Point> sizes;
  std::vector<Link> links;
  for (const Graph::Block& block : diagram.graph.blocks) sizes.push_back(measure(recording, block, detail));
  for (const Graph::Edge& edge : diagram.graph.edges) links.push_back({edge.from, edge.to});
  diagram.layout = lay_out_graph(sizes, links);
  diagram.focus = block_holding(recording, diagram.graph, focused_row(recording, step));
  if (!diagram.focus) {
    // A row that the step removed is found where it was before.
    const auto before = trace::step_before(step);
    if (!before || !recording[step].focus) return diagram;
    const Graph old = trace::graph_at(recording.trace, recording[step].function, before);
    if (const auto block = block_holding(recording, old, recording[step].focus)) {
      diagram.focus =
          *block == 0 ? block : block_holding(recording, diagram.graph, old.blocks[*block].handler);
    }
  }
  return diagram;
}

auto block_title(const Recording& recording, const Graph::Block& block, trace::Detail detail) -> trace::Runs {
  if (block.sort == BlockSort::entry) return {{"entry", trace::Ink::keyword}};
  if (!block.handler)
    return {{trace::text_of(recording.trace, block.name), trace::Ink::continuation, block.name}};
  // The handler's row, from its name to the end of its parameters.
  auto runs = trace::runs_of(recording.trace, recording[block.handler].label, detail, 200);
  const auto name = std::ranges::find(runs, block.name, &trace::Run::name);
  if (name != runs.end()) runs.erase(runs.begin(), name);
  if (!runs.empty() && !runs.back().name)
    runs.back().text.erase(runs.back().text.find_last_not_of(" =:") + 1);
  return runs;
}

auto block_summary(const Recording& recording, const Graph::Block& block) -> std::string {
  if (block.statements.empty()) return "…";
  const auto lets = std::ranges::count(block.statements, NodeSort::let,
                                       [&](trace::NodeId id) { return recording[id].sort; });
  const std::string verb(verb_of(recording[block.statements.back()].sort));
  return lets == 0 ? verb : std::to_string(lets) + (lets == 1 ? " let, " : " lets, ") + verb;
}

}  // namespace flambdascope::ui
