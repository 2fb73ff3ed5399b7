#include "fuzz/examiner.h"

#include <fmt/format.h>

#include <algorithm>

#include "fexpr/printer.h"
#include "fuzz/form.h"
#include "fuzz/oracle.h"
#include "fuzz/process.h"
#include "fuzz/random.h"
#include "pipeline/run.h"
#include "terms/verifier.h"

namespace flambdascope::fuzz {
namespace {

constexpr unsigned time_limit_seconds = 20;
constexpr eval::Limits run_limits{.seconds = 10,
                                  .heap_bytes = 256 * eval::mebibyte,
                                  .stack_bytes = 64 * eval::mebibyte,
                                  .output_bytes = eval::mebibyte};
constexpr uint32_t tuned_percent = 50;
constexpr uint32_t traced_percent = 10;
constexpr uint64_t limits_tried = 64;
constexpr std::array levels = {Level::o3, Level::o2, Level::o1, Level::classic};

// What a child tells its parent besides its output. It is still there after a crash.
struct Progress {
  Setting setting{};
  bool is_too_long = false;
  uint64_t compilations = 0;
  std::array<uint64_t, RuleSet().size()> firings{};
};

// Each check throws if it fails.
class Checks {
 public:
  Checks(Compiler& compiler, const Program& program, Progress& progress)
      : compiler_(compiler), program_(program), progress_(progress) {}

  // Conversion has optional rules too, so the reference is compiled with none.
  auto run_reference(Width width) -> bool {
    const Compilation reference = compile({.width = width, .level = Level::classic, .rewrite_limit = 0});
    verify_terms(reference, &CompiledUnit::raw);
    expected_ = run(reference, RunStage::raw);
    progress_.is_too_long = expected_.result.ending == eval::Ending::limit;
    if (!progress_.is_too_long) ensure_exited(expected_, "The raw terms");
    return !progress_.is_too_long;
  }

  auto check(const Setting& setting) -> Compilation {
    Compilation compilation = compile(setting);
    verify_terms(compilation, &CompiledUnit::simplified);
    const Run actual = run(compilation, RunStage::simplified);
    ensure_exited(actual, "The simplified terms");
    if (actual.streams != expected_.streams || actual.result.status != expected_.result.status) {
      throw std::runtime_error("The raw and simplified terms behave differently");
    }
    if (setting.trace) compare_with_untraced(compilation, setting);
    for (size_t rule = 0; rule < compilation.firings.size(); ++rule) {
      progress_.firings[rule] += compilation.firings[rule];
    }
    return compilation;
  }

  auto raw_behaviour() const -> std::string {
    return behaviour(expected_.streams[0], expected_.result.status);
  }

 private:
  struct Run {
    eval::RunResult result{};
    std::array<std::string, 2> streams{};
  };

  auto compile(const Setting& setting) -> Compilation {
    progress_.setting = setting;
    ++progress_.compilations;
    return compiler_.compile(program_, options_of(setting));
  }

  static void verify_terms(const Compilation& compilation, Unit CompiledUnit::* stage) {
    for (const CompiledUnit& unit : compilation.units) {
      const std::vector<Diagnostic> problems = verify(compilation.terms, unit.*stage);
      if (!problems.empty()) throw std::runtime_error(problems.front().message);
    }
  }

  static auto printed(const Compilation& compilation) -> std::string {
    std::string text;
    for (const CompiledUnit& unit : compilation.units) text += print_unit(compilation.terms, unit.simplified);
    return text;
  }

  static auto run(const Compilation& compilation, RunStage stage) -> Run {
    Run run;
    const auto output = [&](eval::Stream stream, std::string_view text) {
      run.streams[static_cast<size_t>(stream)] += text;
    };
    run.result = run_program(compilation, stage, {.limits = run_limits, .output = output});
    return run;
  }

  static void ensure_exited(const Run& run, std::string_view which) {
    if (run.result.ending == eval::Ending::exited) return;
    throw std::runtime_error(fmt::format("{} stop: {}", which, run.result.problem.message));
  }

  void compare_with_untraced(const Compilation& traced, Setting setting) {
    setting.trace = false;
    if (printed(compiler_.compile(program_, options_of(setting))) != printed(traced)) {
      throw std::runtime_error("Tracing changes the result");
    }
  }

  Compiler& compiler_;
  const Program& program_;
  Progress& progress_;
  Run expected_;
};

void check_variously(Checks& checks, Width width, Scope scope, Random random) {
  // Turning off a rule that does not fire, or stopping after the last rewrite, would test nothing new.
  std::vector<std::pair<Setting, Rule>> fired;
  std::vector<Setting> limited;
  for (const Level level : std::span(levels).last(scope == Scope::only_max ? 1 : levels.size())) {
    Setting setting{.width = width, .level = level};
    const Compilation compilation = checks.check(setting);
    for (const RuleInfo& info : all_rules()) {
      // The rules of -Omax are few, and would seldom be picked.
      const size_t weight = info.first_level == Level::max ? 5 : 1;
      if (info.optional && compilation.firings[static_cast<size_t>(info.rule)] > 0)
        fired.insert(fired.end(), weight, {setting, info.rule});
    }
    setting.rewrite_limit = random.below(compilation.rewrites + 1);
    limited.push_back(setting);
  }
  std::vector<Setting> others = {random.pick(limited)};
  if (!fired.empty()) {
    auto [setting, rule] = random.pick(fired);
    setting.disabled = rule;
    others.push_back(setting);
    if (info_of(rule).first_level == Level::max) others.push_back({.width = width, .enabled = rule});
  }
  if (scope == Scope::only_max) {
    others.push_back({.width = width, .level = Level::max, .tuning = random.below(UINT32_MAX)});
    Setting other = random.pick(others);
    other.trace = random.percent(traced_percent);
    if (random.percent(50)) checks.check(other);
    return;
  }
  if (random.percent(tuned_percent)) {
    others.push_back(
        {.width = width,
         .level = random.pick(std::array{Level::o1, Level::o3, Level::o3, Level::max, Level::max}),
         .tuning = random.below(UINT32_MAX)});
  }
  if (random.percent(traced_percent)) {
    Setting traced =
        random.percent(50) ? Setting{.width = width, .level = random.pick(levels)} : random.pick(others);
    traced.trace = true;
    others.push_back(traced);
  }
  for (const Setting& setting : others) checks.check(setting);
}

void check_limits_downwards(Checks& checks, Setting setting) {
  const uint64_t rewrites = checks.check(setting).rewrites;
  if (!setting.rewrite_limit) return;
  for (uint64_t less = 1; less <= std::min(rewrites, limits_tried); ++less) {
    setting.rewrite_limit = rewrites - less;
    checks.check(setting);
  }
}

// Names and numbers change as a program shrinks.
auto without_names(std::string_view message) -> std::string {
  constexpr std::array<std::string_view, 4> named = {"variable", "continuation", "symbol", "code"};
  std::string kind;
  bool is_name = false;
  for (const std::string_view word : split(message.substr(0, message.find('\n')), " ")) {
    if (!is_name && word.find_first_of("0123456789") == std::string_view::npos) kind += word;
    is_name = std::ranges::count(named, word) > 0;
  }
  return kind;
}

auto examine_in_child(Compiler& compiler, const Program& program, Width width,
                      const std::function<void(Checks&)>& check) -> Examination {
  const Shared<Progress> progress;
  ProcessResult result = run_isolated(time_limit_seconds, [&] {
    Checks checks(compiler, program, *progress);
    if (!checks.run_reference(width)) return;
    check(checks);
    fmt::print("{}", checks.raw_behaviour());
  });
  Examination examination{.is_too_long = progress->is_too_long,
                          .firings = {progress->firings.begin(), progress->firings.end()},
                          .compilations = progress->compilations};
  if (result.failure.empty()) {
    examination.behaviour = std::move(result.output);
  } else {
    const std::string detail = result.output.empty() ? result.failure : result.output;
    examination.fault = {progress->setting, without_names(detail), detail};
  }
  return examination;
}

}  // namespace

Examiner::Examiner(Compiler& compiler, Width width) : compiler_(compiler), width_(width) {
  const SourceFile file{
      "reach.ml",
      "let _ = List.rev, Array.init, Option.map, Fun.flip, Bytes.make, Int32.abs, Int64.abs,\n"
      "  Nativeint.abs, Atomic.set, Sys.int_size, fun x -> Lazy.force x"};
  const Program program = compiler_.read({&file, 1});
  if (program.has_errors()) throw InputError(program.diagnostics.front());
  for (const Level level : {Level::o3, Level::max})
    compiler_.compile(program, {.width = width, .level = level});
}

auto Examiner::examine(const Program& program, uint64_t seed, Scope scope) const -> Examination {
  return examine_in_child(compiler_, program, width_,
                          [&](Checks& checks) { check_variously(checks, width_, scope, Random(~seed)); });
}

auto Examiner::examine(const Program& program, const Setting& setting) const -> Examination {
  return examine_in_child(compiler_, program, width_,
                          [&](Checks& checks) { check_limits_downwards(checks, setting); });
}

}  // namespace flambdascope::fuzz
