#pragma once

#include "ui/model/step_search.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// A query, and under it the ways to finish its last word or else the steps that match it.
class SearchOverlay {
 public:
  // Every frame, whether it is open or not.
  void draw(Context& ui);

 private:
  void draw_list(Context& ui, const ImRect& area, size_t count, bool follows_choice);
  void choose(Context& ui, size_t index);

  std::optional<std::pair<uint64_t, std::string>> listed_;  // The recording and the query.
  std::vector<Completion> completions_;
  std::optional<size_t> choice_;  // Nothing leaves it to the first match after the step on show.
};

}  // namespace flambdascope::ui
