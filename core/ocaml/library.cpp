#include <algorithm>

#include "ocaml/front_end.h"
#include "support/files.h"

namespace flambdascope {

// Each line of units.txt has a unit's name and its source file's.
auto FolderLibrary::entries() -> const std::vector<Entry>& {
  if (!entries_.empty()) return entries_;
  const std::string listing = read_file(folder_ + "units.txt");
  for (std::string_view rest = listing; rest.find('\n') != std::string_view::npos;) {
    const auto line = rest.substr(0, rest.find('\n'));
    const size_t space = line.find(' ');
    entries_.push_back({std::string(line.substr(0, space)), std::string(line.substr(space + 1))});
    rest.remove_prefix(line.size() + 1);
  }
  return entries_;
}

auto FolderLibrary::find(std::string_view unit) -> const Entry* {
  const auto found = std::ranges::find(entries(), unit, &Entry::unit);
  return found == entries_.end() ? nullptr : &*found;
}

auto FolderLibrary::unit_names() -> std::vector<std::string> {
  std::vector<std::string> names;
  for (const Entry& entry : entries()) names.push_back(entry.unit);
  return names;
}

auto FolderLibrary::lambda_text(std::string_view unit) -> std::optional<std::string> {
  const Entry* entry = find(unit);
  if (entry == nullptr) return std::nullopt;
  return read_file(folder_ + entry->unit + ".lambda");
}

auto FolderLibrary::source(std::string_view unit) -> std::optional<SourceFile> {
  const Entry* entry = find(unit);
  if (entry == nullptr) return std::nullopt;
  return SourceFile{"stdlib/" + entry->file, read_file(folder_ + entry->file)};
}

}  // namespace flambdascope
