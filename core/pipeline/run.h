#pragma once

#include "eval/evaluator.h"
#include "pipeline/compiler.h"

namespace flambdascope {

// Which terms of the given units to run. The library is always the simplified one.
enum class RunStage : uint8_t { raw, simplified };

// Runs the library's units, the given ones and then `at_exit`. Counts cover the given units.
// Whatever the program does, this returns: see `eval::Ending`.
auto run_program(const Compilation& compilation, RunStage stage, const eval::RunOptions& options)
    -> eval::RunResult;

// The files that the given units were written in.
auto users_files(const Compilation& compilation) -> std::vector<StringId>;

}  // namespace flambdascope
