#pragma once

#include "ui/model/desk.h"
#include "ui/panels/file_dialog.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {

// The File menu, its keys, and the notices and questions that come of it.
class FileMenu {
 public:
  explicit FileMenu(Session& session) : keeper(session) {}

  void handle_keys();
  // Takes its button's room off the left of the bar.
  void draw(Context& ui, ImRect& bar);
  // After everything else, since it goes in front.
  void draw_prompts(Context& ui);

  Keeper keeper;
  Desk desk{keeper};

 private:
  void draw_commands(Context& ui, Menu& menu);
  void draw_recent(Menu& menu);
  void draw_earlier_work(Context& ui, Menu& menu);
  void copy_link();

  FileDialog dialog_;
  // As they were when the menu opened.
  std::vector<std::vector<std::string>> recent_;
  std::vector<Autosave> earlier_work_;
};

}  // namespace flambdascope::ui
