// Times the app's model on large inputs. It fails if a target is missed.

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "support/trace_sketch.h"
#include "ui/model/diagram.h"
#include "ui/model/fact_sheet.h"
#include "ui/model/nesting.h"
#include "ui/model/outline.h"
#include "ui/model/provenance.h"
#include "ui/model/step_search.h"
#include "ui/model/stepper.h"

namespace flambdascope::ui {
namespace {

// Of processor time, which other work on the machine does not add to.
template <class Work>
auto milliseconds(Work work) -> double {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// 500 functions of 2,000 steps. Each step adds a row and a fact, and one fact in ten outlives its function.
auto million_steps() -> trace::Trace {
  trace::TraceSketch s;
  for (uint32_t function = 0; function < 500; ++function) {
    for (int i = 0; i < 200; ++i) s.learn(s.atom(s.name("symbol")), s.words("known"));
    const auto outer = s.environment;
    trace::ListId list = s.function("f").body;
    for (int i = 0; i < 2000; ++i) {
      const auto name = s.name("x");
      s.learn(s.atom(name), s.words("known"));
      const auto row =
          s.add(list, "row",
                i % 4 == 3 ? trace::Node{.sort = trace::Node::Sort::call, .target = name} : trace::Node{});
      if (i % 4 == 3) list = s.handler(list, name, "k");
      s.trace.edits.push_back({.after = row});
      s.step("step", {.function = {function}, .focus = row, .because = {s.atom(name), {}}});
    }
    s.environment = outer;
  }
  return std::move(s.trace);
}

auto slowest_seek(const Recording& recording) -> double {
  std::mt19937 random(1);
  Stepper stepper(recording, {});
  Outline outline;
  double slowest = 0;
  for (int i = 0; i < 100; ++i) {
    slowest = std::max(slowest, milliseconds([&] {
                         stepper.seek({static_cast<uint32_t>(random() % recording.trace.steps.size())});
                         outline.show(recording, stepper.step());
                         fact_sheet(recording, stepper.previous(), stepper.step());
                         recording.history.reasons(stepper.step());
                         diagram_at(recording, stepper.step(), trace::Detail::plain);
                       }));
  }
  return slowest;
}

auto fruitless_step_into(const Recording& recording) -> double {
  const Stepper stepper(recording, {});
  return milliseconds([&] { step_into(recording, stepper, true); });
}

auto history_time(const Recording& recording) -> double {
  const Provenance provenance(recording);
  return milliseconds([&] { provenance.history(Selection::of_name(recording, {1000})); });
}

auto search_time(const Recording& recording) -> double {
  return milliseconds([&] { StepSearch(recording, "absent", "").scan(UINT32_MAX); });
}

// Diamonds in a row, each with a way out to the end, and every tenth closing a loop.
auto layout_time(uint32_t count) -> double {
  std::vector<Link> links;
  for (uint32_t top = 0; top + 4 < count; top += 3) {
    links.insert(
        links.end(),
        {{top, top + 1}, {top, top + 2}, {top + 1, top + 3}, {top + 2, top + 3}, {top + 2, count - 1}});
    if (top % 30 == 27) links.push_back({top + 1, top - 27});
  }
  return milliseconds([&] { lay_out_graph(std::vector<Point>(count, {120, 42}), links); });
}

auto report(std::string_view what, double measured, double target) -> bool {
  fmt::print("{:<48}{:8.1f} ms   (target {} ms)\n", what, measured, target);
  return measured <= target;
}

}  // namespace
}  // namespace flambdascope::ui

auto main() -> int {
  using namespace flambdascope::ui;
  const Recording recording(million_steps(), {}, {});
  const bool seeks = report("Slowest of 100 seeks in a million steps", slowest_seek(recording), 16);
  const bool lays_out = report("Layout of 2,000 continuations", layout_time(2000), 20);
  const bool moves =
      report("Step into, with nothing to enter in a million", fruitless_step_into(recording), 16);
  const bool follows =
      report("Index of the rows, made once", milliseconds([&] { Provenance{recording}; }), 100) &&
      report("History of a name, made once a selection", history_time(recording), 50);
  const bool searches =
      report("Search of a million sentences, over many frames", search_time(recording), 2000);
  return moves && follows && searches && seeks && lays_out ? 0 : 1;
}
