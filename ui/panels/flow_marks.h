#pragma once

#include "ui/model/flow_view.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// Marks the live, dead and aliased parameters on the graph's boxes, while flow analysis has the answer.
class FlowMarker {
 public:
  void follow(const Context& ui);
  // Gives whether the continuation has any marks. If they do not fit, they are counted.
  auto draw(Context& ui, trace::NameId continuation, ImRect line, Font font) const -> bool;
  // Adds them all to a tooltip.
  void describe(const Context& ui, trace::NameId continuation, trace::Runs& runs) const;

 private:
  std::pair<uint64_t, trace::StepId> found_at_;
  FlowMarks marks_;
};

}  // namespace flambdascope::ui
