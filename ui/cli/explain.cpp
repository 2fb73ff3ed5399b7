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
                                  : fmt::format("File \"{}\", line {}:\n", cost.file, cost.extent.line),
            Colour::bold);
    }
    constexpr std::array colours = {Colour::red,  Colour::red,    Colour::yellow,
                                    Colour::none, Colour::yellow, Colour::blue};
    print(fmt::format("  {:<14} ", cost_name(cost.sort)), colours[static_cast<size_t>(cost.sort)]);
    print(cost.reason);
    if (cost.step) print(fmt::format(" (step {})", cost.step.index), Colour::faint);
    if (!cost.step && !cost.function.empty())
      print(fmt::format(" (--function {} gives the step)", cost.function), Colour::faint);
    print("\n");
    previous = &cost;
  }
}

}  // namespace

auto explain_command(const Arguments& arguments) -> int {
  const Compilation compilation = Job(arguments).compile(true, arguments.function);
  write_stats(arguments, compilation);
  const std::vector<Cost> costs = explain(compilation, arguments.options);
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
