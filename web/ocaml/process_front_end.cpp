// ProcessFrontEnd where there are no processes: each run gets a fresh instance of OCaml's runtime, made by
// run_driver.js. The time limit is the page's to enforce, by ending the whole worker.

#include "ocaml/process_front_end.h"

#include <emscripten/val.h>

#include "web/bytes.h"

namespace flambdascope {

auto installed_library_folder() -> std::string {
  return emscripten::val::module_property("libraryFolder").as<std::string>();
}

auto ProcessFrontEnd::run_driver(std::string_view input) -> DriverRun {
  const emscripten::val run = emscripten::val::module_property("runDriver")(folder_, to_bytes(input));
  return {.status = run["status"].as<int>(),
          .output = run["output"].as<std::string>(),
          .errors = run["errors"].as<std::string>()};
}

}  // namespace flambdascope
