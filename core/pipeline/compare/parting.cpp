#include "pipeline/compare/parting.h"

#include <algorithm>
#include <functional>

#include "trace/view/phrase.h"

namespace flambdascope {
namespace {

using trace::Trace;

// The steps that a trace has when it is narrowed to a function.
auto steps_kept(const Trace& trace, std::optional<std::string_view> only) -> std::vector<bool> {
  std::vector<bool> is_inside;
  for (const trace::Nest& nest : trace.nests) {
    const bool is_function =
        nest.sort == trace::Nest::Sort::function || nest.sort == trace::Nest::Sort::second_pass;
    const auto name = [&] {
      return text_of(trace, trace.functions[trace.steps[nest.first.index].function.index].name);
    };
    is_inside.push_back((nest.parent && is_inside[nest.parent.index]) ||
                        (only && is_function && name() == *only));
  }
  std::vector<bool> kept;
  for (const trace::Step& step : trace.steps)
    kept.push_back(!only || info_of(step.rule).phase == Phase::convert ||
                   (step.nest && is_inside[step.nest.index]));
  return kept;
}

// Names are numbered as a trace meets them, so a narrowed one numbers them differently.
auto unnumbered_text(const Trace& trace, trace::Atom label) -> std::string {
  std::string text;
  for (const trace::Run& run : runs_of(trace, label, trace::Detail::plain, SIZE_MAX))
    text += run.name ? text_of(trace, trace.names[run.name.index].text) : std::string_view(run.text);
  return text;
}

// For each step, a hash of the rows that it added and removed, or 0 if there are none.
auto rewrites_of(const Trace& trace, const std::vector<bool>& kept, bool is_narrowed)
    -> std::vector<uint64_t> {
  constexpr uint64_t multiplier = 0x9E3779B97F4A7C15;
  std::vector<uint64_t> rewrites(trace.steps.size());
  const auto note = [&](trace::StepId step, uint64_t row) {
    if (step.index < rewrites.size() && kept[step.index])
      rewrites[step.index] = (rewrites[step.index] + row) * multiplier;
  };
  for (const trace::Node& node : trace.nodes) {
    if (node.sort == trace::Node::Sort::group) continue;
    const uint64_t row =
        std::hash<std::string>()(is_narrowed ? unnumbered_text(trace, node.label)
                                             : text_of(trace, node.label, trace::Detail::plain, SIZE_MAX));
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

auto first_parting(const Trace& left, const Trace& right, std::optional<std::string_view> only)
    -> std::optional<std::pair<trace::StepId, trace::StepId>> {
  if (left.steps.empty() || right.steps.empty()) return std::nullopt;
  const auto left_kept = steps_kept(left, only);
  const auto right_kept = steps_kept(right, only);
  const auto left_rewrites = rewrites_of(left, left_kept, only.has_value());
  const auto right_rewrites = rewrites_of(right, right_kept, only.has_value());
  for (uint32_t a = 0, b = 0;;) {
    const uint32_t next_a = next_rewrite(left_rewrites, a);
    const uint32_t next_b = next_rewrite(right_rewrites, b);
    const bool left_is_over = next_a == left.steps.size();
    const bool right_is_over = next_b == right.steps.size();
    if (left_is_over && right_is_over) return std::nullopt;
    if (left_is_over || right_is_over || left_rewrites[next_a] != right_rewrites[next_b]) {
      for (;; ++a, ++b) {
        while (a < next_a && !left_kept[a]) ++a;
        while (b < next_b && !right_kept[b]) ++b;
        if (a == next_a || b == next_b || deed_of(left, a) != deed_of(right, b)) break;
      }
      return std::pair(trace::StepId{std::min(a, size_of(left.steps) - 1)},
                       trace::StepId{std::min(b, size_of(right.steps) - 1)});
    }
    a = next_a + 1;
    b = next_b + 1;
  }
}

}  // namespace flambdascope
