#pragma once

#include "ui/panels/editor.h"

namespace flambdascope::ui {

// The files' tabs, the editor, and what the compiler has to say about them.
class SourcePanel {
 public:
  void draw(Context& ui, ImRect area);

 private:
  void draw_tabs(Context& ui, ImRect bar);
  void draw_file_menu(Context& ui, const ImRect& anchor);

  Editor editor_;
  Moment followed_;
  size_t menu_file_ = 0;
  std::string new_name_;
  std::string name_problem_;
};

}  // namespace flambdascope::ui
