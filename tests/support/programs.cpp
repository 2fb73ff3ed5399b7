#include "support/programs.h"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "ocaml/process_front_end.h"

namespace flambdascope {
namespace {

constexpr const char* programs_folder = FLAMBDASCOPE_SOURCE_DIR "/tests/programs/";

}  // namespace

auto shared_compiler() -> Compiler& {
  static ProcessFrontEnd front_end(installed_library_folder());
  static FolderLibrary library(installed_library_folder());
  static Compiler compiler(front_end, library);
  return compiler;
}

auto read_program(const std::string& source, const std::string& file) -> Program {
  Program program = shared_compiler().read(std::array{SourceFile{file, source}});
  for (const Diagnostic& diagnostic : program.diagnostics) {
    if (diagnostic.severity == Severity::error) throw std::runtime_error(format_diagnostic(diagnostic));
  }
  return program;
}

auto run_capturing(const Compilation& compilation, RunStage stage, eval::RunOptions options) -> Outcome {
  Outcome outcome;
  options.output = [&](eval::Stream stream, std::string_view text) {
    (stream == eval::Stream::out ? outcome.out : outcome.err) += text;
  };
  outcome.result = run_program(compilation, stage, options);
  return outcome;
}

auto source_folder() -> std::string { return FLAMBDASCOPE_SOURCE_DIR; }

auto test_program_names() -> std::vector<std::string> {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(programs_folder)) {
    if (entry.path().extension() == ".ml") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

auto read_test_program_file(const std::string& name) -> std::optional<std::string> {
  const std::ifstream file(programs_folder + name, std::ios::binary);
  if (!file) return std::nullopt;
  return (std::ostringstream() << file.rdbuf()).str();
}

}  // namespace flambdascope
