#pragma once

#include <string>
#include <vector>

#include "pipeline/run.h"

// OCaml programs, compiled with the bundled front end and Stdlib, and run.
namespace flambdascope {

// One for all tests, so that each library unit is simplified once.
auto shared_compiler() -> Compiler&;

// Throws if it is rejected.
auto read_program(const std::string& source, const std::string& file = "m.ml") -> Program;

struct Outcome {
  eval::RunResult result;
  std::string out;
  std::string err;
};
auto run_capturing(const Compilation& compilation, RunStage stage, eval::RunOptions options = {}) -> Outcome;

auto source_folder() -> std::string;

// The files in tests/programs. Those with the extension .ml give the names, without it.
auto test_program_names() -> std::vector<std::string>;
auto read_test_program_file(const std::string& name) -> std::optional<std::string>;

}  // namespace flambdascope
