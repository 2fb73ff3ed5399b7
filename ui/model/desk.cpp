#include "ui/model/desk.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "pipeline/inputs.h"
#include "support/files.h"
#include "support/text.h"
#include "ui/model/disk.h"
#include "ui/model/disk_documents.h"

namespace flambdascope::ui {
namespace {

constexpr size_t most_recent = 8;

}  // namespace

auto Desk::document(uint32_t id) -> Document& {
  const auto found = std::ranges::find(workspace().documents(), id, &Document::id);
  if (found == workspace().documents().end()) throw InputError({.message = "That is not one of your files."});
  return *found;
}

auto Desk::usual_folder() -> std::string {
  const std::string& path = workspace().active().origin.path;
  return absolute_path(path.empty() ? "." : path.substr(0, path.rfind('/') + 1));
}

auto Desk::recent() -> std::vector<std::vector<std::string>> {
  try {
    return nlohmann::json::parse(kept_text(keeper_.session.platform(), "recent"))
        .get<std::vector<std::vector<std::string>>>();
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

void Desk::note_recent(const std::vector<std::string>& paths) {
  std::vector<std::string> entry;
  for (const std::string& path : paths) entry.push_back(absolute_path(path));
  auto all = recent();
  std::erase(all, entry);
  all.insert(all.begin(), entry);
  all.resize(std::min(all.size(), most_recent));
  keep_if_possible(keeper_.session.platform(), "recent",
                   nlohmann::json(all).dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void Desk::unless_edits_are_unsaved(const std::string& label, const Action& go_on) {
  std::string names;
  for (const Document& each : workspace().documents()) {
    if (each.is_edited()) names += (names.empty() ? "" : ", ") + each.name;
  }
  keeper_.autosaver.flush();
  if (names.empty()) return go_on();
  const char* fate = keeper_.autosaver.is_failing()
                         ? "Autosave is not working, so they would be lost."
                         : "If you do not save them, they stay under Earlier work in the File menu.";
  prompts_.question = {"Save your edits?",
                       fmt::format("There are unsaved edits in {}.\n{}", names, fate),
                       {{"save", "Save", [this, go_on] { save_edited(go_on); }}, {"discard", label, go_on}}};
}

void Desk::ask_to_quit() {
  prompts_.path_question.reset();
  unless_edits_are_unsaved("Quit without saving", [this] { has_quit_ = true; });
}

void Desk::choose_to_open() {
  if (!has_disk()) return keeper_.session.platform().choose_files(false);
  prompts_.path_question = {"Open", usual_folder(), "", false,
                            [this](const std::string& path) { open_paths({path}); }};
}

void Desk::choose_to_add() {
  if (!has_disk()) return keeper_.session.platform().choose_files(true);
  const auto add = [this](const std::string& path) {
    if (keeper_.add_files({{std::string(base_name(path)), read_file(path)}}))
      tie_to_file(workspace().documents().back(), path);
  };
  prompts_.path_question = {"Add a file", usual_folder(), "", false, add};
}

void Desk::open_paths(const std::vector<std::string>& paths) {
  prompts_.path_question.reset();
  prompts_.attempt(
      [&] { unless_edits_are_unsaved("Open without saving", [this, paths] { open_now(paths); }); });
}

void Desk::open_now(const std::vector<std::string>& paths) {
  std::vector<SourceFile> files;
  for (const std::string& path : paths) files.push_back({path, read_file(path)});
  add_sources_of_dumps(files);
  // Their folders stay out of their names, and so out of links and exports.
  std::vector<std::string> read_paths;
  for (SourceFile& file : files)
    read_paths.push_back(std::exchange(file.name, std::string(base_name(file.name))));
  if (!keeper_.open_files(files)) return;
  note_recent(paths);
  // A workspace's own files are not tied to any: a name in it must never say where to write.
  for (const std::string& path : read_paths) {
    Document* opened = workspace().find(std::string(base_name(path)));
    if (opened != nullptr && !is_workspace_name(path)) tie_to_file(*opened, path);
  }
}

void Desk::save() {
  const Document& shown = workspace().active();
  if (!has_disk())
    return give("", [&] { return SourceFile{std::string(base_name(shown.name)), shown.buffer.text()}; });
  const Action save_others = [this] { save_edited([] {}); };
  prompts_.attempt(
      [&] { workspace().is_read_only(shown) ? save_others() : save_in_place(shown.id, save_others); });
}

void Desk::save_as() {
  if (!has_disk()) return save();
  prompts_.attempt([&] { save_elsewhere(workspace().active().id, [] {}); });
}

void Desk::save_edited(const Action& then) {
  const auto edited = std::ranges::find_if(workspace().documents(), &Document::is_edited);
  if (edited == workspace().documents().end()) return then();
  save_in_place(edited->id, [this, then] { save_edited(then); });
}

void Desk::save_in_place(uint32_t id, const Action& then) {
  const std::string path = document(id).origin.path;
  if (path.empty()) return save_elsewhere(id, then);
  const Action write = [this, id, path, then] {
    save_document(document(id), path);
    keeper_.autosaver.adopt();
    prompts_.tell("Saved " + path);
    then();
  };
  if (!file_has_changed(document(id))) return write();
  prompts_.question = {"Replace the other changes?",
                       path + " was changed by another program after you opened it.",
                       {{"save_as", "Save mine elsewhere…", [this, id, then] { save_elsewhere(id, then); }},
                        {"replace", "Replace", write}}};
}

void Desk::save_elsewhere(uint32_t id, const Action& then) {
  const std::string name(base_name(document(id).name));
  ask_for_path("Save " + name, name, [this, id, then](const std::string& path) {
    Document& saved = document(id);
    const FileOrigin origin = saved.origin;
    const std::string old_name = saved.name;
    const auto index = static_cast<size_t>(&saved - workspace().documents().data());
    if (const std::string refusal = workspace().rename(index, std::string(base_name(path))); !refusal.empty())
      throw InputError({.file = path, .message = "Not saved. " + refusal});
    if (!prompts_.attempt([&] { save_document(saved, path); })) {
      workspace().rename(index, old_name);
      saved.origin = origin;
      return;
    }
    keeper_.autosaver.adopt();
    note_recent({path});
    prompts_.tell("Saved " + path);
    then();
  });
}

void Desk::ask_for_path(std::string title, std::string name,
                        const std::function<void(const std::string&)>& write) {
  const auto confirm = [this, write](const std::string& path) {
    if (file_stamp(path).empty()) return write(path);
    prompts_.question = {"Replace this file?",
                         path + " exists already.",
                         {{"replace", "Replace", [write, path] { write(path); }}}};
  };
  prompts_.path_question = {std::move(title), usual_folder(), std::move(name), true, confirm};
}

void Desk::give(const std::string& title, const std::function<SourceFile()>& make) {
  prompts_.attempt([&] {
    const SourceFile file = make();
    if (!has_disk()) return prompts_.tell(keeper_.session.platform().save_file(file.name, file.text));
    ask_for_path(title, file.name, [this, file](const std::string& chosen) {
      write_atomically(chosen, file.text);
      prompts_.tell("Saved " + chosen);
      if (!is_workspace_name(file.name) || !is_workspace_name(chosen)) return;
      note_recent({chosen});
      // A document with no file of its own is now saved, in this one.
      for (Document& each : workspace().documents()) {
        if (each.origin.path.empty()) each.origin.digest = digest_of(each.buffer.text());
      }
    });
  });
}

void Desk::save_workspace() {
  give("Save the workspace", [&] { return keeper_.workspace_file(); });
}

void Desk::export_page() {
  give("Export as one web page", [&] { return keeper_.page_file(); });
}

void Desk::ask_to_reload() {
  const Document& shown = workspace().active();
  const Action load = [this, id = shown.id] { reload(document(id)); };
  if (!shown.is_edited()) return static_cast<void>(prompts_.attempt(load));
  prompts_.question = {"Reload " + shown.name + "?",
                       "The text on disk replaces your edits. Undo brings them back.",
                       {{"reload", "Reload", load}}};
}

auto Desk::watch_files() -> bool {
  bool has_news = false;
  for (Document& each : workspace().documents()) {
    const std::string stamp = file_stamp(each.origin.path);
    if (stamp.empty() || std::exchange(each.seen_stamp, stamp) == stamp) continue;
    has_news = true;
    prompts_.attempt([&] {
      if (!file_has_changed(each)) return;
      if (each.is_edited()) {
        return prompts_.complain(each.name +
                                 " has changed on disk. Your unsaved edits are kept; to take the "
                                 "other text, choose Reload from disk in the File menu.");
      }
      reload(each);
      prompts_.tell("Reloaded " + each.name + ", which changed on disk.");
    });
  }
  return has_news;
}

}  // namespace flambdascope::ui
