#include "ui/cli/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "pipeline/inputs.h"
#include "support/files.h"
#include "ui/model/language.h"

namespace flambdascope::cli {
namespace {

auto read_standard_input() -> std::string {
  std::string text;
  for (int byte = 0; (byte = std::getchar()) != EOF; text += static_cast<char>(byte)) {
    if (text.size() == file_limit_bytes)
      throw InputError({.message = fmt::format("The standard input is over the limit of {} MB.",
                                               file_limit_bytes >> 20U)});
  }
  if (std::ferror(stdin) != 0)
    throw InputError({.message = fmt::format("Cannot read the standard input: {}.", std::strerror(errno))});
  return text;
}

auto read_one(const std::string& path, const Arguments& arguments) -> SourceFile {
  if (path != "-") return {path, read_file(path)};
  std::string text = read_standard_input();
  std::string name = arguments.stdin_name.value_or("stdin" + std::string(ui::extension_for(text)));
  return {std::move(name), std::move(text)};
}

}  // namespace

auto read_input(const Arguments& arguments) -> ui::SavedWorkspace {
  std::vector<SourceFile> files;
  for (const std::string& path : arguments.paths) files.push_back(read_one(path, arguments));
  const auto workspace = std::ranges::find_if(files, ui::is_workspace_name, &SourceFile::name);
  if (workspace == files.end()) {
    add_sources_of_dumps(files);
    return {.files = std::move(files), .options = arguments.options};
  }
  if (files.size() > 1)
    throw InputError({.file = workspace->name,
                      .message = "A workspace holds a whole program, so give no other file with it."});
  return ui::read_workspace(*workspace);
}

}  // namespace flambdascope::cli
