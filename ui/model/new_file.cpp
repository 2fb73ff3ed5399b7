#include "ui/model/new_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "support/diagnostic.h"

namespace flambdascope::ui {

auto write_new_file(const std::string& path, std::string_view contents) -> std::string {
  const size_t dot = std::min(path.rfind('.'), path.size());
  for (int copy = 1;; ++copy) {
    std::string name = copy == 1 ? path : fmt::format("{}-{}{}", path.substr(0, dot), copy, path.substr(dot));
    // "x" creates the file or fails, in one step.
    std::FILE* file = std::fopen(name.c_str(), "wbx");
    if (file == nullptr && errno == EEXIST) continue;
    const bool is_written =
        file != nullptr && std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
    if (file != nullptr && std::fclose(file) == 0 && is_written) return name;
    const std::string cause = std::strerror(errno);
    if (file != nullptr) std::remove(name.c_str());
    throw InputError({.message = fmt::format("Cannot write {}: {}.", name, cause)});
  }
}

}  // namespace flambdascope::ui
