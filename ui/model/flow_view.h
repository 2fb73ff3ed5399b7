#pragma once

#include <functional>
#include <map>
#include <vector>

#include "ui/model/recording.h"

// What flow analysis found about continuations' parameters, and what the upward pass does about it.
namespace flambdascope::ui {

// The `find_live` step whose marks hold at a step: from there to the end of that function's upward pass.
auto flow_step(const Recording& recording, trace::StepId step) -> trace::StepId;

// By continuation: dead parameters first, then aliased, then live.
using FlowMarks = std::map<trace::NameId, std::vector<trace::FlowMark>>;
auto flow_marks(const Recording& recording, trace::StepId flow_step) -> FlowMarks;
// Such as "x dead" or "n = m".
auto mark_text(const Recording& recording, const trace::FlowMark& mark) -> std::string;

using FlowTags = std::vector<std::pair<trace::FlowMark::Sort, std::string>>;
// A tag for each mark if they fit in `room`, and otherwise counts, such as "2 dead".
auto flow_tags(const Recording& recording, std::span<const trace::FlowMark> marks, float room,
               const std::function<float(std::string_view)>& width_of) -> FlowTags;

// A use of a continuation, and what it will be once it has been rebuilt.
struct RewrittenUse {
  trace::NodeId before{};
  trace::NodeId after{};  // Nothing if it goes.
  trace::StepId step{};   // Nothing if it stays as it is.
};
// Empty unless the step changes a continuation's parameters on the way up.
auto rewritten_uses(const Recording& recording, trace::StepId step) -> std::vector<RewrittenUse>;

// The version of a row that took this one's place, if any did.
auto next_version(const Recording& recording, trace::NodeId node) -> trace::NodeId;

}  // namespace flambdascope::ui
