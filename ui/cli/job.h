#pragma once

#include "eval/evaluator.h"
#include "ocaml/process_front_end.h"
#include "pipeline/compiler.h"
#include "ui/cli/arguments.h"

namespace flambdascope::cli {

// The files of a command line, read and ready to compile.
class Job {
 public:
  // Prints the front end's warnings. Throws InputError for its last error, having printed any others.
  explicit Job(const Arguments& arguments);

  auto program() const -> const Program& { return program_; }
  // As the command line says, but Fexpr that names its width has it by default. It warns if a trace had to be
  // narrowed, which is to `function`.
  auto compile(bool traces = false, const std::optional<std::string>& function = {}) -> Compilation;
  // Prints nothing.
  auto compile_with(const Options& options) -> Compilation { return compiler_.compile(program_, options); }

 private:
  ProcessFrontEnd front_end_{installed_library_folder()};
  FolderLibrary library_{installed_library_folder()};
  Compiler compiler_{front_end_, library_};
  Options options_;
  Program program_;
};

// Does what `--stats` asks, if it is given.
void write_stats(const Arguments& arguments, const Compilation& compilation,
                 const eval::Counts* run = nullptr);

}  // namespace flambdascope::cli
