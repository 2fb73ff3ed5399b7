// Times the app and its model on large inputs. It fails if a target is missed.

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "support/trace_sketch.h"
#include "ui/app.h"
#include "ui/direct_platform.h"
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

// The whole app in a window of 1920 by 1080, with no display: frames are built and not drawn.
class AppBench {
 public:
  explicit AppBench(const SourceFile& file) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1920, 1080};
    io.DeltaTime = 1;  // Longer than any transition.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    app_.emplace(platform_).open(nlohmann::json{{"files", {{file.name, file.text}}}}.dump());
    do frame();
    while (app_->busy());
    const auto state = nlohmann::json::parse(app_->state());
    ensure(state["error"].is_null(), "the benchmark's program compiles");
    timeline_ = state["widgets"].at("timeline");
    steps = state["steps"];
  }
  AppBench(const AppBench&) = delete;
  auto operator=(const AppBench&) -> AppBench& = delete;
  ~AppBench() {
    app_.reset();
    ImGui::DestroyContext();
  }

  // Clicks along the timeline. Gives the slowest frame that answered a click, and the slowest at rest after
  // one.
  auto seek_about() -> std::pair<double, double> {
    constexpr int clicks = 100;
    const auto [left, top, width, height] = timeline_;
    std::pair slowest(0.0, 0.0);
    std::set<uint32_t> visited;
    for (int i = 0; i < clicks; ++i) {
      ImGui::GetIO().AddMousePosEvent(left + width * (static_cast<float>(i * 37 % clicks) + 0.5F) / clicks,
                                      top + height / 2);
      frame();
      for (const bool is_down : {true, false}) {
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
        slowest.first = std::max(slowest.first, frame());
      }
      slowest.second = std::max(slowest.second, frame());
      visited.insert(nlohmann::json::parse(app_->state())["step"].get<uint32_t>());
    }
    ensure(visited.size() > clicks / 2, "a click on the timeline seeks");
    return slowest;
  }

  uint32_t steps = 0;

 private:
  auto frame() -> double {
    return milliseconds([this] {
      ImGui::NewFrame();
      app_->frame();
      ImGui::Render();
    });
  }

  DirectPlatform platform_;
  std::optional<App> app_;
  std::array<float, 4> timeline_{};
};

// 500 functions of 400 calls.
auto million_step_program() -> SourceFile {
  std::string text = "(unit Many \"many.ml\" 0 (imports) (let";
  for (int function = 1; function <= 500; ++function) {
    text += fmt::format("\nf{}/{} = (function (g/{}) (seq", function, 2 * function - 1, 2 * function);
    for (int call = 1; call <= 400; ++call) text += fmt::format(" (apply g/{} {})", 2 * function, call);
    text += "))";
  }
  return {"many.lambda", text + " in (makeblock 0)))"};
}

auto report(std::string_view what, double measured, double target) -> bool {
  fmt::print("{:<48}{:8.1f} ms   (target {} ms)\n", what, measured, target);
  return measured <= target;
}

auto report_app(std::string_view what, const SourceFile& file) -> bool {
  AppBench bench(file);
  const auto [seek, rest] = bench.seek_about();
  fmt::print("The app on {}, {} steps:\n", what, bench.steps);
  const bool seeks = report("  Slowest of 100 seeks, with its frame", seek, 16);
  return report("  Slowest of 100 frames at rest", rest, 4) && seeks;
}

auto stdlib_format() -> SourceFile {
  return {"formats.ml", FolderLibrary(installed_library_folder()).source("CamlinternalFormat").value().text};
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
  const bool on_format = report_app("camlinternalFormat.ml", stdlib_format());
  const bool on_million = report_app("500 functions of 400 calls", million_step_program());
  return on_format && on_million && moves && follows && searches && seeks && lays_out ? 0 : 1;
}
