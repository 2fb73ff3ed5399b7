#include "compare/parting.h"

#include <algorithm>
#include <functional>

#include "trace/view/phrase.h"

namespace flambdascope {
namespace {

using trace::Trace;

// For each step, a hash of the rows that it added and removed, or 0 if there are none.
auto rewrites_of(const Trace& trace) -> std::vector<uint64_t> {
  constexpr uint64_t multiplier = 0x9E3779B97F4A7C15;
  std::vector<uint64_t> rewrites(trace.steps.size());
  const auto note = [&](trace::StepId step, uint64_t row) {
    if (step.index < rewrites.size()) rewrites[step.index] = (rewrites[step.index] + row) * multiplier;
  };
  for (const trace::Node& node : trace.nodes) {
    if (node.sort == trace::Node::Sort::group) continue;
    const uint64_t row = std::hash<std::string>()(text_of(trace, node.label, trace::Detail::plain, SIZE_MAX));
    note(node.born, row);
    note(node.died, ~row);
  }
  return rewrites;
}

auto next_rewrite(const std::vector<uint64_t>& rewrites, uint32_t step) -> uint32_t {
  while (step < rewrites.size() && rewrites[step] == 0) ++step;
  return step;
}

auto deed_of(const Trace& trace, uint32_t index) -> std::pair<Rule, Extent> {
  const trace::Step& step = trace.steps[index];
  return {step.rule, step.place ? trace.places[step.place.index].extent : Extent{}};
}

}  // namespace

auto first_parting(const Trace& left, const Trace& right)
    -> std::optional<std::pair<trace::StepId, trace::StepId>> {
  if (left.steps.empty() || right.steps.empty()) return std::nullopt;
  const auto left_rewrites = rewrites_of(left);
  const auto right_rewrites = rewrites_of(right);
  for (uint32_t a = 0, b = 0;;) {
    const uint32_t next_a = next_rewrite(left_rewrites, a);
    const uint32_t next_b = next_rewrite(right_rewrites, b);
    const bool left_is_over = next_a == left.steps.size();
    const bool right_is_over = next_b == right.steps.size();
    if (left_is_over && right_is_over) return std::nullopt;
    if (left_is_over || right_is_over || left_rewrites[next_a] != right_rewrites[next_b]) {
      for (; a < next_a && b < next_b && deed_of(left, a) == deed_of(right, b); ++a) ++b;
      return std::pair(trace::StepId{std::min(a, size_of(left.steps) - 1)},
                       trace::StepId{std::min(b, size_of(right.steps) - 1)});
    }
    a = next_a + 1;
    b = next_b + 1;
  }
}

}  // namespace flambdascope
