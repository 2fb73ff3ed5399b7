#pragma once

#include "ui/model/disk.h"
#include "ui/model/prompts.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {

// Answers `Prompts::path_question`, from a folder's listing or a typed path.
class FileDialog {
 public:
  void draw(Context& ui, Prompts& prompts);

 private:
  void enter(const std::string& folder);
  void choose(Prompts& prompts, const Prompts::PathQuestion& question);
  void handle_keys();
  // Gives whether an entry was chosen outright.
  auto draw_entries(Context& ui, const ImRect& area) -> bool;
  void set_name(const std::string& name);

  bool is_started_ = false;
  std::string folder_;
  std::vector<FolderEntry> entries_;
  TextBuffer name_;
  std::string problem_;
  std::optional<size_t> to_show_;
};

}  // namespace flambdascope::ui
