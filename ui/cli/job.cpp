#include "ui/cli/job.h"

#include "ui/cli/progress.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {

Job::Job(const Arguments& arguments) : options_(arguments.options) {
  {
    const Progress progress("Reading");
    program_ = compiler_.read(arguments.input.files);
  }
  if (!arguments.width_is_given) options_.width = program_.width.value_or(options_.width);
  const Diagnostic* last_error = nullptr;
  for (const Diagnostic& diagnostic : program_.diagnostics) {
    if (diagnostic.severity == Severity::error) last_error = &diagnostic;
  }
  for (const Diagnostic& diagnostic : program_.diagnostics) {
    if (&diagnostic != last_error) report(diagnostic);
  }
  if (last_error != nullptr) throw InputError(*last_error);
  for (const Program::Unit& result : program_.results) {
    report({.severity = Severity::warning,
            .file = result.lambda.file,
            .message = "[not-linked]: This is another result for the same program, so it is left out. The "
                       "app's Compare shows it."});
  }
}

auto Job::compile(bool traces, const std::optional<std::string>& function) -> Compilation {
  Options options = options_;
  options.trace = traces;
  Progress progress("Compiling");
  Compilation result = compiler_.compile(program_, options, {.function = function.value_or("")});
  progress.finish();
  if (result.narrowing) report(*result.narrowing);
  return result;
}

}  // namespace flambdascope::cli
