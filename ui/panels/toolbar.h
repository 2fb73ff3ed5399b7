#pragma once

#include "ui/panels/lesson_menu.h"

namespace flambdascope::ui {

// What to open, what to compile it for, which steps to stop at, and how to show them.
class Toolbar {
 public:
  // Takes one row off the top of `area`, or two if it is narrow.
  void draw(Context& ui, ImRect& area);

 private:
  LessonMenu lessons_;
};

}  // namespace flambdascope::ui
