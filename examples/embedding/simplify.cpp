// Prints what Flambda 2 makes of a line of OCaml: simplify 'let x = 6 * 7'
#include <iostream>

#include "fexpr/printer.h"
#include "ocaml/process_front_end.h"
#include "pipeline/compiler.h"

auto main(int argc, char** argv) -> int {
  using namespace flambdascope;
  ProcessFrontEnd front_end(FLAMBDASCOPE_LIBRARY_FOLDER);
  FolderLibrary library(FLAMBDASCOPE_LIBRARY_FOLDER);
  Compiler compiler(front_end, library);

  const Program program = compiler.read(std::vector<SourceFile>{{"example.ml", argc > 1 ? argv[1] : ""}});
  for (const Diagnostic& diagnostic : program.diagnostics) std::cerr << format_diagnostic(diagnostic) << '\n';
  if (program.has_errors()) return 1;

  const Compilation result = compiler.compile(program, {.width = Width::bits64, .level = Level::o3});
  std::cout << print_unit(result.terms, result.units.front().simplified);
}
