#pragma once

#include <vector>

#include "trace/view/phrase.h"
#include "ui/model/recording.h"

namespace flambdascope::ui {

// One section of an environment at a step.
struct FactSection {
  Section section{};
  std::vector<trace::FactChange> changed{};
  std::vector<trace::VersionId> unchanged{};  // Newest first.
};

// The sections that hold or have lost anything, those that changed first. An environment that belongs to
// another part of the compiler is left out, so the end of conversion is not a wall of lost facts.
auto fact_sheet(const Recording& recording, trace::StepId from, trace::StepId to) -> std::vector<FactSection>;

// Key, link and value.
auto fact_runs(const Recording& recording, trace::VersionId fact, trace::Detail detail) -> trace::Runs;

}  // namespace flambdascope::ui
