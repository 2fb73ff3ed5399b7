#include "pipeline/explain.h"

#include <fmt/format.h>

#include "ui/cli/job.h"
#include "ui/cli/json.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

// A box is an allocation, with a field that says which sort.
auto as_json(const Cost& cost) -> Json {
  const bool is_box = cost.sort == Cost::Sort::box;
  return {{"file", cost.file},
          {"line", cost.extent.line},
          {"column", cost.extent.column},
          {"kind", cost_name(is_box ? Cost::Sort::allocation : cost.sort)},
          {"box", is_box},
          {"reason", cost.reason},
          {"step", cost.step ? Json(cost.step.index) : Json()}};
}

void print_costs(const std::vector<Cost>& costs) {
  if (costs.empty()) print("Nothing allocates, calls, compares polymorphically or checks bounds.\n");
  const Cost* previous = nullptr;
  for (const Cost& cost : costs) {
    if (previous == nullptr || previous->file != cost.file || previous->extent.line != cost.extent.line) {
      print(cost.extent.line == 0 ? "At no known line:\n"
                                  : fmt::format("File \"{}\", line {}:\n", cost.file, cost.extent.line));
    }
    const std::string step = cost.step ? fmt::format(" (step {})", cost.step.index) : "";
    print(fmt::format("  {:<14} {}{}\n", cost_name(cost.sort), cost.reason, step));
    previous = &cost;
  }
}

}  // namespace

auto explain_command(const Arguments& arguments) -> int {
  Options options = arguments.options;
  options.trace = true;
  const Compilation compilation = Job(arguments).compile(options);
  write_stats(arguments, compilation);
  const std::vector<Cost> costs = explain(compilation, options);
  if (arguments.json) {
    Json list = Json::array();
    for (const Cost& cost : costs) list.push_back(as_json(cost));
    print(json_text(list, 2));
  } else {
    print_costs(costs);
  }
  return exit_success;
}

}  // namespace flambdascope::cli
