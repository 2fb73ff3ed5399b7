#include "ui/model/stepper.h"

#include <algorithm>

namespace flambdascope::ui {

using trace::StepId;

Stepper::Stepper(const Recording& recording, Filter filter) : recording_(&recording) { set_filter(filter); }

auto Stepper::position_of(StepId step) const -> uint32_t {
  return std::max(static_cast<uint32_t>(std::ranges::upper_bound(stops_, step) - stops_.begin()), 1U) - 1;
}

auto Stepper::previous() const -> StepId {
  StepId step = trace::step_before(step_);
  while (step && step.index > 0 && !filter_.shows_minor && (*recording_)[step].is_minor) --step.index;
  return step;
}

void Stepper::slide(StepId step) { step_.index = std::min(step.index, size_of(recording_->trace.steps) - 1); }

void Stepper::seek(StepId step) {
  const StepId from = step_;
  slide(step);
  if (step_ == from) return;
  behind_.push_back(from);
  ahead_.clear();
}

void Stepper::retrace(bool forwards) {
  if (!can_retrace(forwards)) return;
  auto& trail = forwards ? ahead_ : behind_;
  (forwards ? behind_ : ahead_).push_back(step_);
  step_ = trail.back();
  trail.pop_back();
}

void Stepper::advance(int count) {
  if (count == 0) return;
  if (count > 0 ? step_ >= stops_.back() : step_ <= stops_.front()) return;
  // From between two stops, one move in either direction reaches the nearer.
  const auto from = count > 0 ? std::ranges::upper_bound(stops_, step_) - stops_.begin() - 1
                              : std::ranges::lower_bound(stops_, step_) - stops_.begin();
  step_ = stops_[static_cast<size_t>(std::clamp<int64_t>(int64_t{from} + count, 0, size_of(stops_) - 1))];
}

void Stepper::advance_stretch(bool forwards) {
  if (forwards) {
    const auto next = std::ranges::upper_bound(stretches_, position(), {}, &Stretch::first);
    step_ = next == stretches_.end() ? stops_.back() : stops_[next->first];
  } else {
    const auto next = std::ranges::lower_bound(stretches_, position(), {}, &Stretch::first);
    step_ = next == stretches_.begin() ? stops_.front() : stops_[std::prev(next)->first];
  }
}

void Stepper::confine(std::vector<StepId> steps) {
  confinement_ = std::move(steps);
  set_filter(filter_);
}

// Unless it is confined, the first and last steps that pass the function filter are stops even if minor.
void Stepper::find_stops() {
  const auto passes = [&](StepId step) {
    return !filter_.family || recording_->family_of(step) == filter_.family;
  };
  stops_.clear();
  std::ranges::copy_if(confinement_, std::back_inserter(stops_), passes);
  if (!stops_.empty()) return;
  confinement_.clear();
  StepId last;
  for (StepId step{0}; step.index < recording_->trace.steps.size(); ++step.index) {
    if (!passes(step)) continue;
    if (!last || filter_.shows_minor || !(*recording_)[step].is_minor) stops_.push_back(step);
    last = step;
  }
  if (stops_.back() != last) stops_.push_back(last);
}

void Stepper::set_filter(Filter filter) {
  filter_ = filter;
  ++revision_;
  find_stops();
  stretches_.clear();
  for (uint32_t at = 0; at < stops_.size(); ++at) {
    const Stretch here{at, at, recording_->phase_of(stops_[at]), recording_->family_of(stops_[at])};
    if (at == 0 || stretches_.back().phase != here.phase || stretches_.back().family != here.family) {
      stretches_.push_back(here);
    }
    ++stretches_.back().end;
  }
  if (filter.family && recording_->family_of(step_) != filter.family) step_ = stops_.front();
}

}  // namespace flambdascope::ui
