#pragma once

#include "ui/model/flow_view.h"
#include "ui/model/join_table.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// The table of a step that has one: what a join keeps and loses, which parameters are live, or each use
// of a continuation whose parameters change.
class StepTable {
 public:
  // Gives whether the step on show has a table.
  auto follow(const Context& ui) -> bool;
  void draw(Context& ui, ImRect area);
  void draw_large(Context& ui);
  // Large rows have two lines.
  void draw_rows(Context& ui, const ImRect& area, bool is_large);

 private:
  Moment moment_;
  JoinTable join_;
  std::vector<RewrittenUse> uses_;
  std::vector<std::pair<trace::NameId, std::vector<trace::FlowMark>>> liveness_;
  std::pair<Moment, bool> scrolled_;
};

}  // namespace flambdascope::ui
