#pragma once

#include <vector>

#include "ui/model/selection.h"

namespace flambdascope::ui {

// Something that befell what is selected, or a copy of it.
struct Event {
  // Of those at one step, in the order in which they are listed. A row is discarded with whatever holds it.
  enum class Sort : uint8_t { removed, discarded, made, copied, rewritten, learnt, examined, used };
  trace::StepId step{};
  Sort sort = Sort::made;
  trace::NodeId node{};  // The row as the event left it, or as it last stood.
  trace::VersionId fact{};

  auto operator<=>(const Event&) const = default;
};
auto verb_of(Event::Sort sort) -> std::string_view;

// Follows rows through their versions, and names through inlining and through versions of their function.
class Provenance {
 public:
  // Indexes the rows. The recording must outlive it.
  explicit Provenance(const Recording& recording);

  // In order of step. It takes one pass over the trace.
  auto history(const Selection& selection) const -> std::vector<Event>;

 private:
  // When a row goes, on its own or with whatever holds it.
  auto end_of(trace::NodeId node) const -> trace::StepId;
  void add_rows(const std::vector<trace::NodeId>& rows, std::vector<Event>& events) const;

  const Recording& recording_;
  std::vector<trace::ListId> list_of_;
  std::vector<trace::StepId> list_ends_;
};

// The newest fact about a name, or about a copy of it, that is in scope at a step.
auto fact_in_scope(const Recording& recording, trace::NameId name, trace::StepId step) -> trace::VersionId;

}  // namespace flambdascope::ui
