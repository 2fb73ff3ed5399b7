#pragma once

#include "ui/model/autosaver.h"
#include "ui/model/autosaves.h"
#include "ui/model/prompts.h"

namespace flambdascope::ui {

// Opens, keeps and shares the user's work, in the same way on every platform. Its commands do not throw: what
// goes wrong becomes a notice, and leaves what is on screen alone. `Desk` adds what needs a disk.
class Keeper {
 public:
  explicit Keeper(Session& session);

  // Once a frame, after the session's own.
  void update(double now);
  auto wake_time() const -> std::optional<double>;

  // Opens this autosave, or if it is not there the newest. With none, the example stays.
  void resume_last(const std::string& key = {});
  auto has_autosave(const std::string& key) -> bool;
  // Those that are not on screen, newest first, and of several with the same files only one.
  auto earlier_work() -> std::vector<Autosave>;
  void resume(const std::string& key);
  void ask_to_forget(const Autosave& autosave);

  // Source files, or one saved workspace. These give whether they opened it.
  auto open_files(const std::vector<SourceFile>& files) -> bool;
  auto add_files(const std::vector<SourceFile>& files) -> bool;
  // What someone else made: a link, or the JSON in an exported page.
  auto open_link(std::string_view link) -> bool;
  auto open_export(const std::string& json) -> bool;
  void open_empty();
  void close_file(size_t index);

  // These throw InputError.
  auto link() -> std::string;
  auto workspace_file() -> SourceFile;
  auto page_file() -> SourceFile;

  // The look and layout, as the app spells them.
  auto settings() -> std::string;
  void keep_settings(const std::string& settings);

  Session& session;
  Prompts prompts;
  Autosaver autosaver;

 private:
  void open_saved(const SavedWorkspace& workspace);
  void reassure();
  auto file_stem() -> std::string;

  std::string kept_settings_;
};

// Nothing is lost if this fails, so it says nothing.
void keep_if_possible(Platform& platform, const std::string& key, const std::string& text);
auto kept_text(Platform& platform, const std::string& key) -> std::string;

}  // namespace flambdascope::ui
