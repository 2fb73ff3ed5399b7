#pragma once

#include "ui/panels/widgets.h"

namespace flambdascope::ui {

// Those of assets/lessons, in the order of their paths.
auto built_in_lessons() -> const std::vector<CourseEntry>&;
// The one after the open lesson in its course, if there is one.
auto next_lesson(const Session& session) -> const CourseEntry*;
// Forwards from the last page, it opens the next lesson.
void turn_page(Session& session, bool forwards);

// A button at the left of a bar, which lists the user's course and the built-in one.
class LessonMenu {
 public:
  void draw(Context& ui, ImRect& bar, bool is_roomy);

 private:
  void draw_course(Context& ui, Menu& menu, std::string_view heading, std::span<const CourseEntry> lessons,
                   size_t first);

  size_t cursor_ = 0;  // Counts through both courses.
  bool has_cursor_moved_ = false;
  std::optional<std::vector<SourceFile>> chosen_;
};

}  // namespace flambdascope::ui
