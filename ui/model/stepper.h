#pragma once

#include <vector>

#include "ui/model/recording.h"

namespace flambdascope::ui {

// Where the user is in a recording, and which of its steps the arrow keys stop at.
class Stepper {
 public:
  struct Filter {
    bool shows_minor = false;
    trace::FunctionId family{};  // Nothing for every function.
  };

  // Consecutive stops in one phase of one function.
  struct Stretch {
    uint32_t first = 0;
    uint32_t end = 0;
    Phase phase{};
    trace::FunctionId family{};
  };

  Stepper(const Recording& recording, Filter filter);

  auto step() const -> trace::StepId { return step_; }
  // The stop before it, against which the environment is compared.
  auto previous() const -> trace::StepId;
  auto stops() const -> const std::vector<trace::StepId>& { return stops_; }
  auto stretches() const -> const std::vector<Stretch>& { return stretches_; }
  // The index of the last stop at or before a step, or 0.
  auto position_of(trace::StepId step) const -> uint32_t;
  auto position() const -> uint32_t { return position_of(step_); }
  auto filter() const -> Filter { return filter_; }

  // Differs whenever the stops do.
  auto revision() const -> uint32_t { return revision_; }

  // Any step can be sought, a stop or not. `retrace` undoes and redoes a seek, but not a slide.
  void seek(trace::StepId step);
  void slide(trace::StepId step);
  auto can_retrace(bool forwards) const -> bool { return !(forwards ? ahead_ : behind_).empty(); }
  void retrace(bool forwards);
  void advance(int count);
  void advance_stretch(bool forwards);
  void set_filter(Filter filter);
  // Stops only at these steps, which are in order, minor or not. It lapses if none passes the filter.
  void confine(std::vector<trace::StepId> steps);
  auto is_confined() const -> bool { return !confinement_.empty(); }

 private:
  void find_stops();

  const Recording* recording_;
  Filter filter_;
  trace::StepId step_{0};
  std::vector<trace::StepId> stops_;
  std::vector<Stretch> stretches_;
  uint32_t revision_ = 0;
  std::vector<trace::StepId> confinement_;
  std::vector<trace::StepId> behind_;
  std::vector<trace::StepId> ahead_;
};

}  // namespace flambdascope::ui
