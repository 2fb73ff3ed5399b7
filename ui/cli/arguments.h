#pragma once

#include <optional>
#include <string>
#include <vector>

#include "eval/evaluator.h"
#include "pipeline/options.h"
#include "ui/cli/terminal.h"
#include "ui/model/saved_workspace.h"

namespace flambdascope::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;  // Bad input, or a failed check.
inline constexpr int exit_bad_usage = 2;

enum class Stage : uint8_t { lambda, raw, simplified };
enum class Format : uint8_t { svg, dot };

// What the command line says. A command reads the members that it takes.
struct Arguments {
  std::vector<std::string> paths;
  std::optional<std::string> stdin_name;
  ui::SavedWorkspace input;  // What those hold, once they have been read.
  Options options;
  bool width_is_given = false;
  Stage stage = Stage::simplified;
  std::optional<std::string> function;
  std::optional<uint32_t> step;
  std::optional<std::string> stats_file;
  std::optional<std::string> output;
  Colouring colouring = Colouring::automatic;
  eval::Limits limits;
  Format format = Format::svg;
  bool tree = false;
  bool counts = false;
  bool json = false;
  bool full_detail = false;
  bool all_steps = false;
};

// A command gives the exit status. It may throw InputError.
using Command = auto (*)(const Arguments&) -> int;

auto show_command(const Arguments& arguments) -> int;
auto trace_command(const Arguments& arguments) -> int;
auto graph_command(const Arguments& arguments) -> int;
auto run_command(const Arguments& arguments) -> int;
auto check_command(const Arguments& arguments) -> int;
auto explain_command(const Arguments& arguments) -> int;
auto export_command(const Arguments& arguments) -> int;
auto rules_command(const Arguments& arguments) -> int;

// What to do. If there is no command, help or a complaint has been printed, and `status` is the exit status.
struct Invocation {
  Command command = nullptr;
  Arguments arguments;
  int status = exit_success;
};
// What it does not say is as in `defaults`.
auto parse_command_line(std::vector<std::string> words, const Options& defaults = {}) -> Invocation;

}  // namespace flambdascope::cli
