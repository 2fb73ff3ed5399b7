#include "ui/model/folder_store.h"

#include <filesystem>

#include "support/diagnostic.h"
#include "support/files.h"
#include "ui/model/disk.h"

namespace flambdascope::ui {
namespace {

constexpr std::string_view suffix = ".json";

}  // namespace

auto FolderStore::path_of(const std::string& key) const -> std::string {
  return folder_ + "/" + key + std::string(suffix);
}

auto FolderStore::keys() -> std::vector<std::string> {
  std::vector<std::string> keys;
  try {
    for (const FolderEntry& entry : list_folder(folder_)) {
      if (entry.name.ends_with(suffix))
        keys.push_back(entry.name.substr(0, entry.name.size() - suffix.size()));
    }
  } catch (const InputError&) {
    return {};
  }
  return keys;
}

auto FolderStore::read(const std::string& key) -> std::optional<std::string> {
  try {
    return read_file(path_of(key));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void FolderStore::write(const std::string& key, const std::string& text) {
  std::error_code reported_by_the_write;
  if (std::filesystem::create_directories(folder_, reported_by_the_write))
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all, reported_by_the_write);
  try {
    write_atomically(path_of(key), text);
  } catch (const InputError& error) {
    throw InputError({.message = path_of(key) + ": " + error.what()});
  }
}

void FolderStore::erase(const std::string& key) {
  std::error_code ignored;
  std::filesystem::remove(path_of(key), ignored);
}

}  // namespace flambdascope::ui
