#pragma once

#include "ui/model/saved_workspace.h"
#include "ui/platform.h"

// The autosaves in a store. A window writes only to keys that it made itself, so no window or tab can
// overwrite another's work. Going on from an autosave makes a new one, and leaves the old one spare.
namespace flambdascope::ui {

struct Autosave {
  std::string key;
  uint64_t time_ms = 0;
  std::string problem{};  // Why it cannot be read, if so.
  std::string names{};    // Of its files.
  std::string digest{};   // Likewise.
  std::string continues{};
  // It has no edit that is not also in a later autosave or in a file.
  bool is_spare = false;
};

auto now_ms() -> uint64_t;
auto new_autosave_key() -> std::string;
auto digest_of_files(const std::vector<SourceFile>& files) -> std::string;

// Newest first.
auto list_autosaves(Store& store) -> std::vector<Autosave>;
// Throws InputError.
auto read_autosave(Store& store, const std::string& key) -> SavedWorkspace;
// Erases spare autosaves, but for the newest `kept` of them. Nothing else is ever erased unasked.
void erase_spare_autosaves(Store& store, size_t kept);

}  // namespace flambdascope::ui
