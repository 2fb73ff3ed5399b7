#include "pipeline/explain/rows_by_place.h"

#include <fmt/format.h>

#include "trace/view/phrase.h"

namespace flambdascope::explaining {
namespace {

auto key_of(std::string_view function, std::string_view subject) -> std::string {
  return fmt::format("{} {}", function, subject);
}

void add_place(std::string& key, const Extent& extent) {
  key += fmt::format(" {}:{}-{}:{}", extent.line, extent.column, extent.end_line, extent.end_column);
}

}  // namespace

RowsByPlace::RowsByPlace(const trace::Trace& trace, std::span<const trace::StepId> steps) {
  using Sort = trace::Node::Sort;
  for (const trace::StepId id : steps) {
    const trace::Step& step = trace.steps[id.index];
    if (!step.function) continue;
    const trace::Node& row = trace.nodes[step.focus.index];
    const bool binds = (row.sort == Sort::let || row.sort == Sort::handler) && row.subject &&
                       row.subject.form() == trace::Atom::Form::name;
    std::string key = key_of(text_of(trace, trace.functions[step.function.index].name),
                             binds ? text_of(trace, trace.names[row.subject.index()].text) : "");
    const auto add = [&](trace::PlaceId place) {
      add_place(key, place ? trace.places[place.index].extent : Extent{});
    };
    add(row.place);
    for (auto call = row.inlined; call; call = trace.inlined[call.index].outer)
      add(trace.inlined[call.index].call);
    rows_[key] = step.focus;
  }
}

auto RowsByPlace::find(const Terms& terms, StringId function, Origin origin, StringId subject) const
    -> trace::NodeId {
  std::string key = key_of(terms[function], subject ? terms[subject] : "");
  for (;; origin = terms[origin.inlining].call) {
    add_place(key, origin.span ? terms[origin.span].extent : Extent{});
    if (!origin.inlining) break;
  }
  const auto found = rows_.find(key);
  return found == rows_.end() ? trace::NodeId{} : found->second;
}

}  // namespace flambdascope::explaining
