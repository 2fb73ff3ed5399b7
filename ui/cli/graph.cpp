#include <fmt/core.h>

#include "ui/cli/job.h"
#include "ui/cli/terminal.h"
#include "ui/model/picture.h"

namespace flambdascope::cli {
namespace {

// A function's term changes only at steps in it, so the latest of them shows how it stands.
auto step_to_draw(const ui::Recording& recording, const Arguments& arguments) -> trace::StepId {
  const uint32_t count = size_of(recording.trace.steps);
  if (arguments.step && *arguments.step >= count)
    throw InputError(
        {.message = fmt::format("There is no step {}. The steps are 0 to {}.", *arguments.step, count - 1)});
  trace::StepId latest;
  for (trace::StepId step{0}; step.index < count; ++step.index) {
    if (!recording[step].function || recording.name_of(recording[step].function) != *arguments.function)
      continue;
    if (step.index <= arguments.step.value_or(count)) {
      latest = step;
    } else if (!latest) {
      throw InputError(
          {.message = fmt::format("{} is not there until step {}.", *arguments.function, step.index)});
    }
  }
  if (!latest) throw InputError({.message = "There is no function " + *arguments.function + "."});
  return latest;
}

}  // namespace

auto graph_command(const Arguments& arguments) -> int {
  Compilation compilation = Job(arguments).compile(true, arguments.function);
  write_stats(arguments, compilation);
  const ui::Recording recording(std::move(compilation.trace), {}, {});
  const auto step = step_to_draw(recording, arguments);
  const auto detail = arguments.full_detail ? trace::Detail::full : trace::Detail::plain;
  const ui::Picture picture = arguments.tree ? ui::tree_picture(recording, step, detail, false)
                                             : ui::graph_picture(recording, step, detail);
  print(arguments.format == Format::svg ? ui::svg_of(picture) : ui::dot_of(picture));
  return exit_success;
}

}  // namespace flambdascope::cli
