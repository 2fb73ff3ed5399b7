#include "ocaml/process_front_end.h"
#include "support/files.h"
#include "ui/model/disk.h"

namespace flambdascope::ui {

auto read_installed_page() -> std::string {
  const std::string library = installed_library_folder();
  const std::string installed = absolute_path("../../share/flambdascope/flambdascope.html", library);
  for (const std::string& path : {installed, absolute_path("../../../web/flambdascope.html", library)}) {
    if (!file_stamp(path).empty()) return read_file(path);
  }
  throw InputError(
      {.message = "Exporting needs the page, flambdascope.html, and this build has none. Build it "
                  "with `./dev build`, or put a copy at " +
                  installed + "."});
}

}  // namespace flambdascope::ui
