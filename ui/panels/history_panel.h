#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// What is known of the selection now, and everything that befalls it from first to last.
class HistoryPanel {
 public:
  void draw(Context& ui, ImRect area);

 private:
  Moment moment_;
  Selection selection_;
  size_t count_ = 0;
  trace::VersionId fact_;
  bool was_clicked_ = false;
};

}  // namespace flambdascope::ui
