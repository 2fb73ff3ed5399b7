#include "ui/model/nesting.h"

#include <algorithm>

namespace flambdascope::ui {
namespace {

using trace::Nest;
using trace::NestId;
using trace::StepId;

auto is_body(const Nest& nest) -> bool {
  return nest.sort != Nest::Sort::unit && nest.sort != Nest::Sort::function;
}

// Positions are indexes into the stops, and may be off either end.
class Walk {
 public:
  Walk(const Recording& recording, const Stepper& stepper)
      : recording_(recording),
        stops_(stepper.stops()),
        here_(stepper.step()),
        before_(first_from(here_) - 1) {}

  auto stop(int64_t position) const -> StepId {
    return position >= 0 && position < int64_t{size_of(stops_)} ? stops_[static_cast<size_t>(position)]
                                                                : StepId{};
  }
  auto neighbour(bool forwards) const -> int64_t {
    return forwards ? first_from({here_.index + 1}) : before_;
  }
  auto way_out(const Nest& nest, bool forwards) const -> int64_t {
    return first_from(forwards ? StepId{nest.last.index + 1} : nest.first);
  }

  auto holds_stepper(const Nest& nest) const -> bool { return is_inside(nest, here_, stop(before_)); }

  // The outermost nest of the wanted sort that a stop is inside and the stepper is not.
  template <class Wanted>
  auto entered_at(int64_t position, Wanted is_wanted) const -> const Nest* {
    const Nest* entered = nullptr;
    for (NestId id = recording_[stop(position)].nest; id; id = recording_.trace.nests[id.index].parent) {
      const Nest& nest = recording_.trace.nests[id.index];
      if (!is_wanted(nest) || holds_stepper(nest)) break;
      if (is_inside(nest, stop(position), stop(position - 1))) entered = &nest;
    }
    return entered;
  }

 private:
  static auto is_inside(const Nest& nest, StepId step, StepId stop_before) -> bool {
    return stop_before && nest.first <= stop_before && step <= nest.last;
  }
  auto first_from(StepId step) const -> int64_t {
    return std::ranges::lower_bound(stops_, step) - stops_.begin();
  }

  const Recording& recording_;
  const std::vector<StepId>& stops_;
  StepId here_;
  int64_t before_;
};

}  // namespace

auto step_into(const Recording& recording, const Stepper& stepper, bool forwards) -> StepId {
  const Walk walk(recording, stepper);
  int64_t position = walk.neighbour(forwards);
  while (walk.stop(position) && walk.entered_at(position, is_body) == nullptr) position += forwards ? 1 : -1;
  return walk.stop(position);
}

auto step_over(const Recording& recording, const Stepper& stepper, bool forwards) -> StepId {
  const Walk walk(recording, stepper);
  int64_t position = walk.neighbour(forwards);
  while (walk.stop(position)) {
    const Nest* entered =
        walk.entered_at(position, [](const Nest& nest) { return nest.sort != Nest::Sort::unit; });
    if (entered == nullptr) break;
    position = walk.way_out(*entered, forwards);
  }
  return walk.stop(position);
}

auto step_out(const Recording& recording, const Stepper& stepper, bool forwards) -> StepId {
  const Walk walk(recording, stepper);
  for (NestId id = recording[stepper.step()].nest; id; id = recording.trace.nests[id.index].parent) {
    const Nest& nest = recording.trace.nests[id.index];
    if (walk.holds_stepper(nest)) return walk.stop(walk.way_out(nest, forwards));
  }
  return {};
}

auto nests_around(const Recording& recording, StepId step) -> std::vector<NestId> {
  std::vector<NestId> nests;
  for (NestId id = recording[step].nest; id && is_body(recording.trace.nests[id.index]);
       id = recording.trace.nests[id.index].parent)
    nests.push_back(id);
  std::ranges::reverse(nests);
  return nests;
}

}  // namespace flambdascope::ui
