#pragma once

#include <utility>
#include <vector>

#include "trace/trace.h"

// Reads the history of the three environments. A fact is named by the change that made it: its key, value,
// section and step are in `Trace::changes`.
namespace flambdascope::trace {

// How one key differs between two versions. No `before` means added, and no `after` means out of scope.
struct FactChange {
  VersionId before{};
  VersionId after{};

  auto latest() const -> VersionId { return after ? after : before; }
};

// For each change, its nearest ancestor with the same key. It takes time linear in their number to make.
using ChangeIndex = std::vector<VersionId>;
auto index_changes(const Trace& trace) -> ChangeIndex;

class EnvironmentHistory {
 public:
  // The trace must outlive it.
  EnvironmentHistory(const Trace& trace, ChangeIndex index) : trace_(trace), replaced_(std::move(index)) {}
  explicit EnvironmentHistory(const Trace& trace) : EnvironmentHistory(trace, index_changes(trace)) {}

  // Results are ordered by section, and then by age. No step stands for the time before the first.
  auto facts(VersionId version) const -> std::vector<VersionId>;
  auto facts_at(StepId step) const -> std::vector<VersionId>;
  // These take time in proportion to the path between the versions.
  auto diff(VersionId from, VersionId to) const -> std::vector<FactChange>;
  auto diff(StepId from, StepId to) const -> std::vector<FactChange>;

  // The facts that justified a step.
  auto reasons(StepId step) const -> std::vector<VersionId>;

 private:
  auto change(VersionId version) const -> const Change& { return trace_.changes[version.index]; }
  auto find(StepId step, Atom key) const -> VersionId;

  const Trace& trace_;
  ChangeIndex replaced_;
};

// Nothing for the first step.
constexpr auto step_before(StepId step) -> StepId {
  return step.index == 0 ? StepId{} : StepId{step.index - 1};
}

}  // namespace flambdascope::trace
