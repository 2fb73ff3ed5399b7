#include "eval/evaluator.h"

#include <fmt/format.h>

#include <optional>

#include "eval/machine.h"
#include "terms/verifier.h"

namespace flambdascope::eval {
namespace {

constexpr int uncaught_exception_status = 2;

auto text_of(Value string) -> std::string_view {
  return string.has_tag(tags::string) ? std::string_view(string.bytes().data(), string.bytes().size()) : "_";
}

// As OCaml's runtime writes an exception when `Printexc` is not linked.
auto describe_exception(const Image& image, Value exception) -> std::string {
  const auto has_fields = [](Value value) {
    return value.is_block() && tags::is_structured(value.tag()) && value.size() > 0;
  };
  if (!has_fields(exception)) return "_";
  if (exception.tag() != 0) return std::string(text_of(exception[0]));

  const Value constructor = exception[0];
  std::span<Value> args = exception.all_fields().subspan(1);
  const auto is = [&](std::string_view name) { return constructor == image.predefined_exception(name); };
  if (args.size() == 1 && args[0].has_tag(0) &&
      (is("Match_failure") || is("Assert_failure") || is("Undefined_recursive_module"))) {
    args = args[0].all_fields();
  }
  std::string text(has_fields(constructor) ? text_of(constructor[0]) : "_");
  text += '(';
  for (const char* separator = ""; const Value arg : args) {
    text += std::exchange(separator, ", ");
    if (arg.is_int()) {
      text += fmt::to_string(arg.untagged());
    } else {
      text += arg.tag() == tags::string ? fmt::format("\"{}\"", text_of(arg)) : "_";
    }
  }
  return text + ')';
}

// Gives whether the Stdlib has registered such a function. What it raises is dropped.
auto call_named(Machine& machine, std::string_view name, std::initializer_list<Value> args) -> bool {
  const auto found = machine.named_values.find(name);
  if (found == machine.named_values.end()) return false;
  try {
    machine.call(found->second, args);
  } catch (const Raised&) {
    return true;
  }
  return true;
}

void report_uncaught(Machine& machine, Value exception) {
  if (call_named(machine, "Printexc.handle_uncaught_exception", {exception, unit})) return;
  const std::string message =
      fmt::format("Fatal error: exception {}\n", describe_exception(machine.image, exception));
  call_named(machine, "Pervasives.do_at_exit", {unit});
  machine.channels.deliver(Stream::err, message);
}

void take_counts(const Machine& machine, RunResult& result) {
  result.counts = machine.image.total_counts();
  result.lines = machine.image.line_counts();
}

// `counted` is filled once the units that count have all run.
auto run_units(Machine& machine, const LinkedProgram& program, std::optional<RunResult>& counted) -> int {
  try {
    for (size_t position = 0; position < program.units.size(); ++position) {
      if (position == program.first_counted) {
        machine.image.reset_counts();
        machine.observed_costs = false;
      }
      if (position == program.first_uncounted) take_counts(machine, counted.emplace());
      machine.run_unit(position);
    }
    return 0;
  } catch (const Raised& raised) {
    report_uncaught(machine, raised.exception);
    return uncaught_exception_status;
  }
}

}  // namespace

auto evaluate(const Terms& terms, const LinkedProgram& program, const RunOptions& options) -> RunResult {
  // The bytecode trusts scopes and kinds.
  for (const Unit& unit : program.units) {
    const std::vector<Diagnostic> problems = verify(terms, unit);
    if (!problems.empty()) return {.ending = Ending::fault, .problem = problems.front()};
  }

  std::optional<Machine> machine;
  std::optional<RunResult> counted;
  Stop stop{Ending::exited};
  try {
    stop.status = run_units(machine.emplace(terms, program, options), program, counted);
  } catch (Stop& early) {
    stop = std::move(early);
  } catch (const std::bad_alloc&) {
    stop = {Ending::limit, "The program needs more memory than the host can give it."};
  }
  if (!machine) return {.ending = stop.ending, .problem = {.message = stop.message}};

  if (!counted) take_counts(*machine, counted.emplace());
  RunResult result = std::move(*counted);
  result.ending = stop.ending;
  result.status = stop.status;
  result.observed_costs = machine->observed_costs;
  if (stop.ending != Ending::exited) {
    result.problem = diagnostic_at(terms, machine->current_span(), stop.message);
    machine->channels.salvage();
  }
  return result;
}

}  // namespace flambdascope::eval
