#include "ui/model/disk.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <random>
#include <tuple>

#include "support/diagnostic.h"
#include "support/files.h"

namespace flambdascope::ui {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const std::string& path, int error) {
  throw InputError(
      {.file = path, .message = fmt::format("Cannot write this file: {}.", std::strerror(error))});
}

// Also where the last link leads to a file that is not there yet.
auto behind_links(fs::path path) -> fs::path {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links; ++links) {
    std::error_code is_no_link;
    const fs::path target = fs::read_symlink(path, is_no_link);
    if (is_no_link) return path;
    path = path.parent_path() / target;
  }
  cannot_write(path, ELOOP);
}

auto write_all(int descriptor, std::string_view contents) -> bool {
  while (!contents.empty()) {
    const ssize_t written = write(descriptor, contents.data(), contents.size());
    if (written < 0 && errno != EINTR) return false;
    contents.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
  }
  return true;
}

}  // namespace

void write_atomically(const std::string& path, std::string_view contents) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  // A device or a pipe must be written to, not replaced.
  if (exists && !S_ISREG(old.st_mode)) return write_file(path, contents);
  if (exists && access(path.c_str(), W_OK) != 0) cannot_write(path, errno);

  const fs::path target = behind_links(path);
  const fs::path draft = target.parent_path() / fmt::format(".flambdascope-{:08x}", std::random_device()());
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) cannot_write(path, errno);
  const bool is_written = (!exists || fchmod(descriptor, old.st_mode & 0777U) == 0) &&
                          write_all(descriptor, contents) && fsync(descriptor) == 0;
  if (close(descriptor) == 0 && is_written && std::rename(draft.c_str(), target.c_str()) == 0) return;
  const int error = errno;
  unlink(draft.c_str());
  cannot_write(path, error);
}

auto file_stamp(const std::string& path) -> std::string {
  std::error_code absent;
  const auto size = fs::file_size(path, absent);
  if (absent) return {};
  const auto time = static_cast<int64_t>(fs::last_write_time(path, absent).time_since_epoch().count());
  return fmt::format("{} {}", size, time);
}

auto is_folder(const std::string& path) -> bool {
  std::error_code absent;
  return fs::is_directory(path, absent);
}

auto absolute_path(const std::string& path, const std::string& folder) -> std::string {
  const char* home = std::getenv("HOME");
  const bool is_from_home = home != nullptr && (path == "~" || path.starts_with("~/"));
  std::error_code ignored;
  const fs::path whole = (folder.empty() ? fs::current_path(ignored) : fs::path(folder)) /
                         (is_from_home ? home + path.substr(1) : path);
  const fs::path resolved = fs::weakly_canonical(whole.parent_path(), ignored);
  const fs::path normal = (ignored ? whole : resolved / whole.filename()).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

auto list_folder(const std::string& folder) -> std::vector<FolderEntry> {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::string name = entry->path().filename();
    if (!name.starts_with('.')) entries.push_back({std::move(name), is_folder(entry->path())});
  }
  if (error)
    throw InputError({.file = folder, .message = "Cannot read this folder: " + error.message() + "."});
  std::ranges::sort(entries, [](const FolderEntry& a, const FolderEntry& b) {
    return std::tie(b.is_folder, a.name) < std::tie(a.is_folder, b.name);
  });
  return entries;
}

}  // namespace flambdascope::ui
