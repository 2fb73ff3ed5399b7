#pragma once

#include "trace/view/tree.h"
#include "ui/panels/step_table.h"

namespace flambdascope::ui {

// What the step did and why: its rule, its sentence, the facts behind it, and the rows before and after.
class StepCard {
 public:
  void draw(Context& ui, ImRect area);

  StepTable table;

 private:
  void draw_words(Context& ui, ImRect area) const;

  Moment moment_;
  trace::Fragments fragments_;
  std::vector<trace::VersionId> reasons_;
};

// Such as "in tile › area".
auto whereabouts(const Context& ui, trace::StepId step) -> std::string;
auto phase_title(Phase phase) -> std::string_view;

}  // namespace flambdascope::ui
