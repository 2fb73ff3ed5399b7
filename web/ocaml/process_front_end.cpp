// ProcessFrontEnd where there are no processes: each run gets a fresh instance of OCaml's runtime, made by
// run_driver.js.

#include "ocaml/process_front_end.h"

#include <emscripten/val.h>

#include "web/bytes.h"

namespace flambdascope {

auto installed_library_folder() -> std::string {
  return emscripten::val::module_property("libraryFolder").as<std::string>();
}

auto ProcessFrontEnd::run_driver(std::string_view input) -> DriverRun {
  // An instance cannot be interrupted. The page enforces a limit by ending the whole worker.
  static_cast<void>(time_limit_);
  const emscripten::val run = emscripten::val::module_property("runDriver")(folder_, to_bytes(input));
  return {.status = run["status"].as<int>(),
          .output = run["output"].as<std::string>(),
          .errors = run["errors"].as<std::string>()};
}

}  // namespace flambdascope
