#include "ui/model/keeper.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/text.h"
#include "ui/model/link.h"
#include "ui/model/page_export.h"

namespace flambdascope::ui {
namespace {

constexpr double notice_seconds = 6;

void require_sources(const std::vector<SourceFile>& files) {
  std::set<std::string_view> names;
  for (const SourceFile& file : files) {
    const auto require = [&](bool holds, std::string message) {
      if (!holds) throw InputError({.file = file.name, .message = std::move(message)});
    };
    require(!is_workspace_name(file.name), "A workspace can only be opened by itself.");
    require(is_source_name(file.name),
            "Only .ml, .mli, .lambda and .fl files, and workspaces, can be opened.");
    require(file.text.size() <= FrontEnd::source_limit_bytes,
            fmt::format("This file is over the limit of {} MB.", FrontEnd::source_limit_bytes >> 20U));
    require(names.insert(file.name).second, "Two of the files have this name.");
  }
}

}  // namespace

void keep_if_possible(Platform& platform, const std::string& key, const std::string& text) {
  try {
    if (Store* store = platform.store()) store->write(key, text);
  } catch (const InputError&) {
    return;
  }
}

auto kept_text(Platform& platform, const std::string& key) -> std::string {
  return platform.store() != nullptr ? platform.store()->read(key).value_or("") : "";
}

Keeper::Keeper(Session& kept)
    : session(kept), autosaver(kept, [this](std::string text) { prompts.complain(std::move(text)); }) {}

void Keeper::update(double now) {
  autosaver.update(now);
  auto& notice = prompts.notice;
  if (!notice || notice->is_problem) return;
  notice->shown_at = notice->shown_at.value_or(now);
  if (now >= *notice->shown_at + notice_seconds) notice.reset();
}

auto Keeper::wake_time() const -> std::optional<double> {
  const auto saving = autosaver.wake_time();
  if (!prompts.notice || prompts.notice->is_problem) return saving;
  const double fading = prompts.notice->shown_at ? *prompts.notice->shown_at + notice_seconds : 0;
  return std::min(fading, saving.value_or(fading));
}

auto Keeper::has_autosave(const std::string& key) -> bool {
  return !key.empty() && !kept_text(session.platform(), key).empty();
}

void Keeper::resume_last(const std::string& key) {
  if (has_autosave(key)) return resume(key);
  if (const auto all = earlier_work(); !all.empty()) resume(all.front().key);
}

void Keeper::resume(const std::string& key) {
  try {
    autosaver.resume(key);
  } catch (const InputError& error) {
    prompts.complain(fmt::format("An autosave could not be opened, and is left as it is. {}", error.what()));
  }
}

auto Keeper::earlier_work() -> std::vector<Autosave> {
  Store* store = session.platform().store();
  if (store == nullptr) return {};
  std::vector<Autosave> all = list_autosaves(*store);
  std::set<std::string> listed;
  if (!autosaver.key().empty()) listed.insert(digest_of_files(session.workspace.files()));
  std::erase_if(all, [&](const Autosave& autosave) {
    return autosave.key == autosaver.key() ||
           (autosave.problem.empty() && !listed.insert(autosave.digest).second);
  });
  return all;
}

void Keeper::ask_to_forget(const Autosave& autosave) {
  const auto forget = [this, autosave] {
    Store& store = *session.platform().store();
    for (const Autosave& other : list_autosaves(store)) {
      if (other.digest == autosave.digest && (other.problem.empty() || other.key == autosave.key))
        store.erase(other.key);
    }
  };
  prompts.question = {
      "Delete this autosave?",
      (autosave.problem.empty() ? autosave.names : autosave.problem) + "\nThis cannot be undone.",
      {{"delete", "Delete", forget}}};
}

void Keeper::open_saved(const SavedWorkspace& workspace) {
  autosaver.open(workspace);
  reassure();
}

void Keeper::reassure() {
  if (autosaver.is_failing()) return;
  prompts.notice.reset();
  constexpr uint64_t day_ms = 86'400'000;
  const auto is_fresh = [](const Autosave& work) {
    return !work.is_spare && work.time_ms + day_ms > now_ms();
  };
  if (std::ranges::any_of(earlier_work(), is_fresh))
    prompts.tell("Your own edits are kept: see Earlier work in the File menu.");
}

auto Keeper::open_files(const std::vector<SourceFile>& files) -> bool {
  return !files.empty() && prompts.attempt([&] {
    if (files.size() == 1 && is_workspace_name(files[0].name)) {
      open_saved(read_workspace(files[0]));
    } else {
      require_sources(files);
      session.open(files);
      reassure();
    }
    autosaver.adopt();
  });
}

auto Keeper::add_files(const std::vector<SourceFile>& files) -> bool {
  return prompts.attempt([&] {
    require_sources(files);
    for (const SourceFile& file : files) {
      if (session.workspace.find(file.name) != nullptr)
        throw InputError({.file = file.name, .message = "A file of this name is open already."});
    }
    for (const SourceFile& file : files) session.workspace.add(file);
  });
}

auto Keeper::open_link(std::string_view link) -> bool {
  return prompts.attempt([&] { open_saved(read_link(link)); });
}

auto Keeper::open_export(const std::string& json) -> bool {
  return prompts.attempt([&] { open_saved(read_workspace({"", json})); });
}

void Keeper::open_empty() {
  session.open({{"untitled.ml", ""}});
  reassure();
  session.keys = Keys::editor;
}

void Keeper::close_file(size_t index) {
  if (session.workspace.documents()[index].is_edited()) autosaver.shelve();
  session.workspace.close(index);
}

auto Keeper::link() -> std::string {
  SavedWorkspace workspace = autosaver.snapshot();
  workspace.course.clear();
  return session.platform().page_address() + link_fragment(workspace);
}

auto Keeper::file_stem() -> std::string {
  const std::string& path = session.workspace.documents().back().name;
  const std::string name(base_name(path));
  return name.substr(0, name.rfind('.'));
}

auto Keeper::workspace_file() -> SourceFile {
  return {file_stem() + ".flambdascope", write_workspace(autosaver.snapshot())};
}

auto Keeper::page_file() -> SourceFile {
  return {file_stem() + ".html", export_page(session.platform().page(), autosaver.snapshot())};
}

auto Keeper::settings() -> std::string { return kept_text(session.platform(), "settings"); }

// The first call only says how things stand, so that a window that changes nothing writes nothing.
void Keeper::keep_settings(const std::string& settings) {
  const std::string before = std::exchange(kept_settings_, settings);
  if (!before.empty() && before != settings) keep_if_possible(session.platform(), "settings", settings);
}

}  // namespace flambdascope::ui
