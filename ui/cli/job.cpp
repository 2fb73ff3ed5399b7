#include "ui/cli/job.h"

#include "support/files.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

auto read_files(const std::vector<std::string>& paths) -> std::vector<SourceFile> {
  std::vector<SourceFile> files;
  for (const std::string& path : paths) files.push_back({path, read_file(path)});
  return files;
}

}  // namespace

Job::Job(const Arguments& arguments) : program_(compiler_.read(read_files(arguments.files))) {
  const Diagnostic* last_error = nullptr;
  for (const Diagnostic& diagnostic : program_.diagnostics) {
    if (diagnostic.severity == Severity::error) last_error = &diagnostic;
  }
  for (const Diagnostic& diagnostic : program_.diagnostics) {
    if (&diagnostic != last_error) report(diagnostic);
  }
  if (last_error != nullptr) throw InputError(*last_error);
}

auto Job::compile(const Options& options, const std::optional<std::string>& function) -> Compilation {
  Compilation result = compiler_.compile(program_, options, {.function = function.value_or("")});
  if (result.narrowing) report(*result.narrowing);
  return result;
}

}  // namespace flambdascope::cli
