#pragma once

#include <string>
#include <string_view>
#include <vector>

// The file system, for the desktop app and the command line. Failures are InputErrors that name the file.
namespace flambdascope::ui {

// The file is either as it was or complete, whatever happens. It keeps its permissions, and a symbolic link
// to it stays a link.
void write_atomically(const std::string& path, std::string_view contents);

// The web app's HTML, as installed or built with this program.
auto read_installed_page() -> std::string;

// Differs whenever the file is written. It is empty if there is no such file.
auto file_stamp(const std::string& path) -> std::string;
auto is_folder(const std::string& path) -> bool;
// `path` as seen from `folder`, which if empty is the current one. A leading `~/` is the home folder.
auto absolute_path(const std::string& path, const std::string& folder = {}) -> std::string;

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};
// Folders first, each kind by name, without hidden entries.
auto list_folder(const std::string& folder) -> std::vector<FolderEntry>;

}  // namespace flambdascope::ui
