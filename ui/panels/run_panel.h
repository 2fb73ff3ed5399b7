#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// Runs the program before and after simplification, and shows what it printed and what it cost.
class RunPanel {
 public:
  // Every frame, whichever tab is on show.
  void draw_button(Context& ui, ImRect& header);
  void draw(Context& ui, ImRect area);
  // Otherwise its header is enough.
  static auto has_contents(const Session& session) -> bool {
    return session.runs() || !session.run_failure().empty();
  }

 private:
  std::optional<std::vector<std::string>> lines_;  // Of the output on show.
  size_t longest_line_ = 0;
};

}  // namespace flambdascope::ui
