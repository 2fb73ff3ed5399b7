#pragma once

#include <optional>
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

// Keeps the facts whose text, or whose section's title, holds every word. It is for one recording.
class FactFilter {
 public:
  FactFilter() = default;
  FactFilter(std::string_view text, trace::Detail detail);

  auto empty() const -> bool { return words_.empty(); }
  void apply(const Recording& recording, std::vector<FactSection>& sheet);

 private:
  auto matches(const Recording& recording, trace::VersionId fact) -> bool;

  std::vector<std::string> words_;
  trace::Detail detail_{};
  std::vector<std::optional<bool>> verdicts_;  // So that each fact is put into words once.
};

// Key, link and value.
auto fact_runs(const Recording& recording, trace::VersionId fact, trace::Detail detail) -> trace::Runs;

}  // namespace flambdascope::ui
