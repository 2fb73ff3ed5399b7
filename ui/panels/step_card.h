#pragma once

#include "trace/view/tree.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// What the step did and why: its rule, its sentence, the facts behind it, and the rows before and after.
class StepCard {
 public:
  void draw(Context& ui, ImRect area);

 private:
  void draw_words(Context& ui, ImRect area) const;

  Moment moment_;
  trace::Fragments fragments_;
  std::vector<trace::VersionId> reasons_;
};

auto phase_title(Phase phase) -> std::string_view;

}  // namespace flambdascope::ui
