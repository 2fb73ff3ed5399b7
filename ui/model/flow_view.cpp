#include "ui/model/flow_view.h"

#include <algorithm>
#include <array>
#include <utility>

#include "trace/view/graph.h"
#include "trace/view/phrase.h"

namespace flambdascope::ui {
namespace {

using trace::FlowMark;
using trace::NodeId;
using trace::StepId;

auto rewritten_continuation(const Recording& recording, StepId step) -> trace::NameId {
  const auto focus = recording[step].focus;
  if (!focus || recording[focus].sort != trace::Node::Sort::handler) return {};
  const trace::Atom subject = recording[focus].subject;
  const auto is_its_rewrite = [&](const trace::Change& change) {
    return change.section == Section::apply_cont_rewrites && change.key == subject && change.value;
  };
  const auto changes = std::ranges::equal_range(recording.trace.changes, step, {}, &trace::Change::step);
  const bool is_rewritten =
      recording[step].rule == Rule::remove_parameter || std::ranges::any_of(changes, is_its_rewrite);
  return is_rewritten ? trace::name_in(subject) : trace::NameId{};
}

}  // namespace

auto flow_step(const Recording& recording, StepId step) -> StepId {
  const Phase phase = recording.phase_of(step);
  const auto& marks = recording.trace.flow_marks;
  const auto later = std::ranges::upper_bound(marks, step, {}, &FlowMark::step);
  if ((phase != Phase::flow && phase != Phase::up) || later == marks.begin()) return {};
  const StepId found = std::prev(later)->step;
  return recording[found].function == recording[step].function ? found : StepId{};
}

auto flow_marks(const Recording& recording, StepId flow_step) -> FlowMarks {
  if (!flow_step) return {};
  std::map<trace::NameId, FlowMark> by_parameter;
  for (const FlowMark& mark :
       std::ranges::equal_range(recording.trace.flow_marks, flow_step, {}, &FlowMark::step))
    by_parameter[mark.parameter] = mark;

  FlowMarks marks;
  for (const auto& block :
       trace::graph_at(recording.trace, recording[flow_step].function, flow_step).blocks) {
    if (!block.handler) continue;
    for (const trace::Run& run :
         trace::runs_of(recording.trace, recording[block.handler].label, trace::Detail::plain)) {
      const auto found = by_parameter.find(run.name);
      if (found != by_parameter.end()) marks[block.name].push_back(found->second);
    }
  }
  for (auto& [name, own] : marks) {
    std::ranges::stable_sort(
        own, {}, [](const FlowMark& mark) { return std::array{2, 0, 1}[std::to_underlying(mark.sort)]; });
  }
  return marks;
}

auto flow_tags(const Recording& recording, std::span<const trace::FlowMark> marks, float room,
               const std::function<float(std::string_view)>& width_of) -> FlowTags {
  using Sort = trace::FlowMark::Sort;
  FlowTags tags;
  for (size_t i = 0; i < marks.size() && (i == 0 || room >= 0); ++i)
    room -= width_of(tags.emplace_back(marks[i].sort, mark_text(recording, marks[i])).second);
  if (room >= 0 || marks.size() <= 1) return tags;
  tags.clear();
  for (const auto& [sort, word] : {std::pair(Sort::dead, " dead"), std::pair(Sort::aliased, " aliased"),
                                   std::pair(Sort::live, " live")}) {
    const auto count = std::ranges::count(marks, sort, &trace::FlowMark::sort);
    if (count > 0) tags.emplace_back(sort, std::to_string(count) + word);
  }
  return tags;
}

auto mark_text(const Recording& recording, const FlowMark& mark) -> std::string {
  const std::string name = trace::text_of(recording.trace, mark.parameter);
  if (mark.sort == FlowMark::Sort::aliased)
    return name + " = " + trace::text_of(recording.trace, mark.alias, trace::Detail::plain);
  return name + (mark.sort == FlowMark::Sort::dead ? " dead" : " live");
}

auto rewritten_uses(const Recording& recording, StepId step) -> std::vector<RewrittenUse> {
  const auto continuation = rewritten_continuation(recording, step);
  if (!continuation) return {};
  const trace::Graph graph = trace::graph_at(recording.trace, recording[step].function, step);
  std::vector<RewrittenUse> uses;
  for (const trace::Graph::Edge& edge : graph.edges) {
    if (graph.blocks[edge.to].name != continuation) continue;
    const StepId died = recording[edge.node].died;
    uses.push_back({edge.node, died ? next_version(recording, edge.node) : edge.node, died});
  }
  return uses;
}

// Versions are in one list, in order. One that was replaced within its own step was never on show.
auto next_version(const Recording& recording, NodeId node) -> NodeId {
  if (!recording[node].died) return {};
  for (NodeId next = recording[node].next; next; next = recording[next].next) {
    const trace::Node& row = recording[next];
    if (row.identity == recording[node].identity && row.born != row.died) return next;
  }
  return {};
}

}  // namespace flambdascope::ui
