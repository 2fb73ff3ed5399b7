#include <filesystem>
#include <set>

#include "ui/cli/arguments.h"
#include "ui/model/disk.h"
#include "ui/model/page_export.h"
#include "ui/model/workspace.h"

namespace flambdascope::cli {
namespace {

// The page is for handing out, so it does not say which folders the files were in.
auto without_folders(ui::SavedWorkspace workspace) -> ui::SavedWorkspace {
  std::set<std::string> names;
  for (SourceFile& file : workspace.files) {
    const std::string name = std::filesystem::path(file.name).filename().string();
    if (!ui::is_source_name(name))
      throw InputError(
          {.file = file.name, .message = "Only .ml, .mli, .lambda and .fl files can be exported."});
    if (!names.insert(name).second)
      throw InputError({.file = file.name, .message = "An earlier file has the same name."});
    if (workspace.active_file == file.name) workspace.active_file = name;
    file.name = name;
  }
  workspace.autosave.reset();
  return workspace;
}

}  // namespace

auto export_command(const Arguments& arguments) -> int {
  const std::string& output = arguments.output.value();
  for (const std::string& path : arguments.paths) {
    std::error_code error;
    if (std::filesystem::equivalent(path, output, error))
      throw InputError({.file = path, .message = "This is an input, so the page is not written over it."});
  }
  const ui::SavedWorkspace workspace = without_folders(arguments.input);
  ui::write_atomically(output, ui::export_page(ui::read_installed_page(), workspace));
  return exit_success;
}

}  // namespace flambdascope::cli
