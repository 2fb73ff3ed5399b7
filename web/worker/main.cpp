// The compiler's side of the worker: worker.js calls `answer`.

#include <emscripten/bind.h>

#include <string>

#include "ocaml/process_front_end.h"
#include "pipeline/service.h"
#include "web/bytes.h"

namespace flambdascope {
namespace {

auto answer(const std::string& request) -> emscripten::val {
  static ProcessFrontEnd front_end(installed_library_folder());
  static FolderLibrary library(installed_library_folder());
  static Service service(front_end, library);
  return to_bytes(service.answer(request));
}

}  // namespace

EMSCRIPTEN_BINDINGS(worker) { emscripten::function("answer", &answer); }

}  // namespace flambdascope
