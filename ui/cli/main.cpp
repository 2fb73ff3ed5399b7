#include <new>

#include "ui/cli/arguments.h"
#include "ui/cli/input.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

auto obey(const std::vector<std::string>& words) -> int {
  const Invocation invocation = parse_command_line(words);
  if (invocation.command == nullptr) return invocation.status;
  set_colouring(invocation.arguments.colouring);
  // A workspace has options of its own, which those of the command line override.
  ui::SavedWorkspace input = read_input(invocation.arguments);
  Arguments arguments = parse_command_line(words, input.options).arguments;
  input.options = arguments.options;
  arguments.input = std::move(input);
  return invocation.command(arguments);
}

}  // namespace
}  // namespace flambdascope::cli

auto main(int argc, char** argv) -> int {
  using namespace flambdascope;
  try {
    const int status = cli::obey({argv + 1, argv + argc});
    cli::finish_printing();
    return status;
  } catch (const InputError& error) {
    cli::report(error.diagnostic());
  } catch (const std::bad_alloc&) {
    cli::complain("Error: Flambdascope ran out of memory.\n");
  } catch (const std::exception& error) {
    cli::report(
        {.message = std::string("This is a fault in Flambdascope, not in your program: ") + error.what()});
  }
  return cli::exit_failure;
}
