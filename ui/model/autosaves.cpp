#include "ui/model/autosaves.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <functional>
#include <random>
#include <set>

#include "ui/model/workspace.h"

namespace flambdascope::ui {
namespace {

constexpr std::string_view key_prefix = "autosave-";

auto has_edits(const SavedWorkspace& workspace, const AutosaveNotes& notes) -> bool {
  return !std::ranges::equal(
      workspace.files, notes.origins,
      [](const SourceFile& file, const FileOrigin& origin) { return digest_of(file.text) == origin.digest; });
}

auto read_summary(Store& store, const std::string& key) -> Autosave {
  Autosave autosave{key};
  std::from_chars(key.data() + key_prefix.size(), key.data() + key.size(), autosave.time_ms);
  try {
    const SavedWorkspace workspace = read_autosave(store, key);
    const AutosaveNotes notes = workspace.autosave.value_or(AutosaveNotes{autosave.time_ms});
    for (const SourceFile& file : workspace.files)
      autosave.names += (autosave.names.empty() ? "" : ", ") + file.name;
    autosave.time_ms = notes.time_ms;
    autosave.digest = digest_of_files(workspace.files);
    autosave.continues = notes.continues;
    autosave.is_spare = !has_edits(workspace, notes);
  } catch (const InputError& error) {
    autosave.problem = error.what();
  }
  return autosave;
}

}  // namespace

// Never the same twice, so that one window's autosaves are in order.
auto now_ms() -> uint64_t {
  static uint64_t last = 0;
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  last = std::max(last + 1, static_cast<uint64_t>(now / std::chrono::milliseconds(1)));
  return last;
}

auto new_autosave_key() -> std::string {
  return fmt::format("{}{}-{:08x}", key_prefix, now_ms(), std::random_device()());
}

auto digest_of_files(const std::vector<SourceFile>& files) -> std::string {
  std::string digests;
  for (const SourceFile& file : files) digests += digest_of(file.name) + digest_of(file.text);
  return digest_of(digests);
}

auto read_autosave(Store& store, const std::string& key) -> SavedWorkspace {
  const auto text = store.read(key);
  if (!text) throw InputError({.message = "That autosave is no longer there."});
  return read_workspace({"", *text});
}

auto list_autosaves(Store& store) -> std::vector<Autosave> {
  std::vector<Autosave> all;
  for (const std::string& key : store.keys()) {
    if (key.starts_with(key_prefix)) all.push_back(read_summary(store, key));
  }
  std::ranges::sort(all, std::greater(), &Autosave::time_ms);
  std::set<std::string> carried_on;
  for (Autosave& autosave : all) {
    if (!autosave.problem.empty()) continue;
    autosave.is_spare = autosave.is_spare || carried_on.contains(autosave.digest);
    carried_on.insert(autosave.continues);
  }
  return all;
}

void erase_spare_autosaves(Store& store, size_t kept) {
  size_t count = 0;
  for (const Autosave& autosave : list_autosaves(store)) {
    if (autosave.is_spare && ++count > kept) store.erase(autosave.key);
  }
}

}  // namespace flambdascope::ui
