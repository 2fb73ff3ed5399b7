#include "ui/model/recording.h"

#include <algorithm>

#include "trace/view/phrase.h"
#include "ui/model/place_matcher.h"

namespace flambdascope::ui {
namespace {

using trace::PlaceId;
using trace::StepId;

auto call_site(const Recording& recording, const trace::Step& step) -> PlaceId {
  return step.inlined ? recording.trace.inlined[step.inlined.index].call : PlaceId{};
}

// The steps of `to` that match best, in order.
auto best_matches(const Recording& from, StepId id, const Recording& to) -> std::vector<StepId> {
  const trace::Step& step = from[id];
  const PlaceMatcher place(from, step.place, to);
  const PlaceMatcher call(from, call_site(from, step), to);
  std::vector<int> place_scores(to.trace.places.size());
  for (uint32_t at = 0; at < place_scores.size(); ++at) place_scores[at] = 8 * place.likeness({at});
  const int placeless_score = 8 * place.likeness({});
  constexpr int most_of_the_rest = 4 + 5 + 3 + 2 + 1;
  std::vector<StepId> best;
  int best_score = -1;
  for (StepId other{0}; other.index < to.trace.steps.size(); ++other.index) {
    const trace::Step& candidate = to[other];
    const int place_score = candidate.place ? place_scores[candidate.place.index] : placeless_score;
    if (place_score + most_of_the_rest < best_score) continue;
    const int score = place_score + 4 * int{to.phase_of(other) == from.phase_of(id)} +
                      5 * int{to.name_of(candidate.function) == from.name_of(step.function)} +
                      3 * int{candidate.rule == step.rule} + call.likeness(call_site(to, candidate)) +
                      int{candidate.is_minor == step.is_minor};
    if (score > best_score) best.clear();
    if (score >= best_score) best.push_back(other);
    best_score = std::max(best_score, score);
  }
  return best;
}

}  // namespace

Recording::Recording(trace::Trace recorded, std::vector<SourceFile> own, std::vector<SourceFile> library,
                     std::optional<trace::ChangeIndex> index)
    : trace(std::move(recorded)),
      files(std::move(own)),
      library_files(std::move(library)),
      history(trace, index ? std::move(*index) : trace::index_changes(trace)) {
  std::vector<bool> is_listed(trace.functions.size());
  for (StepId step{0}; step.index < trace.steps.size(); ++step.index) {
    ++steps_by_rule[static_cast<size_t>((*this)[step].rule)];
    const auto family = family_of(step);
    if (!family || is_listed[family.index]) continue;
    is_listed[family.index] = true;
    families.push_back(family);
  }
}

auto Recording::family_of(StepId step) const -> trace::FunctionId {
  const auto function = (*this)[step].function;
  return function && (*this)[function].family ? (*this)[function].family : function;
}

auto Recording::name_of(trace::FunctionId function) const -> std::string_view {
  return function ? trace::text_of(trace, (*this)[function].name) : std::string_view{};
}

auto Recording::file_of(PlaceId place) const -> std::string_view {
  return place ? trace::text_of(trace, (*this)[place].file) : std::string_view{};
}

auto find_file(std::span<const SourceFile> files, std::string_view name) -> const SourceFile* {
  const auto found = std::ranges::find(files, name, &SourceFile::name);
  return found == files.end() ? nullptr : &*found;
}

// Among equally good steps, the third of the old ones matches the third of the new.
auto matching_step(const Recording& from, StepId step, const Recording& to) -> StepId {
  if (step.index == 0) return step;
  if (step.index + 1 == from.trace.steps.size()) return {size_of(to.trace.steps) - 1};
  const auto peers = best_matches(from, step, from);
  const auto rank = static_cast<size_t>(std::ranges::lower_bound(peers, step) - peers.begin());
  const auto matches = best_matches(from, step, to);
  return matches[std::min(rank, matches.size() - 1)];
}

}  // namespace flambdascope::ui
