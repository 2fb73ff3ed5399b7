#pragma once

#include "ui/model/keeper.h"

namespace flambdascope::ui {

// The File menu's commands. With a disk they ask for paths, save in place and watch for other editors'
// changes. Without one they hand over to the platform's chooser and downloads. None of them throws.
class Desk {
 public:
  explicit Desk(Keeper& keeper) : keeper_(keeper), prompts_(keeper.prompts) {}

  auto has_disk() const -> bool { return keeper_.session.platform().has_disk(); }

  void choose_to_open();
  void choose_to_add();
  // Sources in link order, or one workspace. It asks first if there are unsaved edits.
  void open_paths(const std::vector<std::string>& paths);
  // What has been opened or saved, newest first. An entry is the files that were opened together.
  auto recent() -> std::vector<std::vector<std::string>>;

  // Saves the file on show and, with a disk, every other edited one.
  void save();
  void save_as();
  void ask_to_reload();
  void save_workspace();
  void export_page();

  // Follows changes on disk, but never over unsaved edits. Gives whether there is anything new to draw.
  auto watch_files() -> bool;

  void ask_to_quit();
  auto has_quit() const -> bool { return has_quit_; }

 private:
  using Action = std::function<void()>;

  void unless_edits_are_unsaved(const std::string& label, const Action& go_on);
  void open_now(const std::vector<std::string>& paths);
  void save_edited(const Action& then);
  void save_in_place(uint32_t id, const Action& then);
  void save_elsewhere(uint32_t id, const Action& then);
  void ask_for_path(std::string title, std::string name,
                    const std::function<void(const std::string&)>& write);
  void give(const std::string& title, const std::function<SourceFile()>& make);
  void note_recent(const std::vector<std::string>& paths);
  auto usual_folder() -> std::string;
  auto document(uint32_t id) -> Document&;
  auto workspace() -> Workspace& { return keeper_.session.workspace; }

  Keeper& keeper_;
  Prompts& prompts_;
  bool has_quit_ = false;
};

}  // namespace flambdascope::ui
