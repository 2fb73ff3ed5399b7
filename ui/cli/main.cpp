#include <new>

#include "ui/cli/arguments.h"
#include "ui/cli/terminal.h"

auto main(int argc, char** argv) -> int {
  using namespace flambdascope;
  try {
    const cli::Invocation invocation = cli::parse_command_line({argv + 1, argv + argc});
    const int status =
        invocation.command == nullptr ? invocation.status : invocation.command(invocation.arguments);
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
