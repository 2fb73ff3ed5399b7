#include "trace/view/inlining.h"

#include <tsl/robin_map.h>

#include "trace/view/phrase.h"

namespace flambdascope::trace {
namespace {

// For each nest, how many inlined bodies of its own function it is in.
auto inlining_depths(const Trace& trace) -> std::vector<uint32_t> {
  std::vector<uint32_t> depths;
  for (const Nest& nest : trace.nests) {
    const uint32_t outer = nest.parent && nest.sort != Nest::Sort::function ? depths[nest.parent.index] : 0;
    depths.push_back(outer + (nest.sort == Nest::Sort::inlined_body ? 1 : 0));
  }
  return depths;
}

}  // namespace

auto trial_nests(const Trace& trace) -> std::vector<bool> {
  std::vector<bool> is_trial;
  for (const Nest& nest : trace.nests)
    is_trial.push_back(nest.sort == Nest::Sort::speculation || (nest.parent && is_trial[nest.parent.index]));
  return is_trial;
}

auto call_sites(const Trace& trace) -> std::vector<FunctionCalls> {
  const auto is_trial = trial_nests(trace);
  const auto depths = inlining_depths(trace);
  std::vector<FunctionCalls> result;
  tsl::robin_map<FunctionId, size_t> positions;
  for (uint32_t index = 0; index < trace.decisions.size(); ++index) {
    const Step& step = trace.steps[trace.decisions[index].step.index];
    if (step.nest && is_trial[step.nest.index]) continue;
    const auto [position, is_new] = positions.try_emplace(step.function, result.size());
    if (is_new) result.push_back({step.function});
    // The step that inlines a call is the first in the nest of its body.
    const uint32_t depth = step.nest ? depths[step.nest.index] : 0;
    result[position->second].sites.push_back({index, step.rule == Rule::inline_call ? depth - 1 : depth});
  }
  return result;
}

auto inlining_reason(const Trace& trace, StepId step) -> std::string {
  std::string sentence = text_of(trace, trace.steps[step.index].sentence, Detail::plain);
  constexpr std::string_view verdict = " inlined: ";
  if (const size_t at = sentence.find(verdict); at != std::string::npos)
    sentence.erase(0, at + verdict.size());
  if (sentence.ends_with('.')) sentence.pop_back();
  return sentence;
}

}  // namespace flambdascope::trace
