#include "pipeline/check.h"

#include <fmt/format.h>

#include <chrono>
#include <ranges>

#include "terms/spelling.h"
#include "terms/verifier.h"
#include "trace/view/phrase.h"

namespace flambdascope {
namespace {

using eval::Ending;
using Verdict = CheckResult::Verdict;

// Optimised code that takes this many times longer, and at least the least patience, is taken to loop.
constexpr double slowdown_allowed = 10;
constexpr double least_patience = 2;
constexpr size_t excerpt_length = 60;

struct Transcript {
  eval::RunResult result;
  std::array<std::string, 2> streams;
  double seconds = 0;
};

auto record_run(const Compilation& compilation, RunStage stage, eval::RunOptions options) -> Transcript {
  Transcript transcript;
  options.output = [&](eval::Stream stream, std::string_view text) {
    transcript.streams[static_cast<size_t>(stream)] += text;
  };
  const auto start = std::chrono::steady_clock::now();
  transcript.result = run_program(compilation, stage, options);
  transcript.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return transcript;
}

auto describe_difference(std::string_view stream, std::string_view before, std::string_view after)
    -> std::string {
  const auto at = static_cast<size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  const size_t line_start = before.substr(0, at).rfind('\n') + 1;
  const size_t start = std::max(line_start, at - std::min(at, excerpt_length / 2));
  const auto excerpt = [&](std::string_view text) {
    const size_t end = std::min(text.find('\n', at), text.size()) + 1;
    return quoted_string(text.substr(start, std::min(end - start, excerpt_length)));
  };
  return fmt::format("Line {} of the standard {} is {} before optimisation and {} after.",
                     std::ranges::count(before.substr(0, at), '\n') + 1, stream, excerpt(before),
                     excerpt(after));
}

// A run that is cut short may have printed less than the other, but nothing else.
auto find_difference(const Transcript& before, const Transcript& after, bool after_may_stop)
    -> std::optional<Diagnostic> {
  const bool before_is_cut = before.result.ending == Ending::limit;
  const bool after_is_cut = after.result.ending == Ending::limit && after_may_stop;
  if (!before_is_cut && !after_is_cut && after.result.problem.message != before.result.problem.message) {
    const bool is_after = after.result.ending != Ending::exited;
    Diagnostic problem = is_after ? after.result.problem : before.result.problem;
    problem.message =
        fmt::format("It stops here only {} optimisation. {}", is_after ? "after" : "before", problem.message);
    return problem;
  }
  for (size_t stream = 0; stream < before.streams.size(); ++stream) {
    const std::string& a = before.streams[stream];
    const std::string& b = after.streams[stream];
    if (a == b || (before_is_cut && b.starts_with(a)) || (after_is_cut && a.starts_with(b))) continue;
    return Diagnostic{.message = describe_difference(stream == 0 ? "output" : "error", a, b)};
  }
  if (before_is_cut || after_is_cut || before.result.status == after.result.status) return std::nullopt;
  return Diagnostic{.message = fmt::format("The exit status is {} before optimisation and {} after.",
                                           before.result.status, after.result.status)};
}

auto first_problem(const Compilation& compilation) -> std::optional<Diagnostic> {
  for (const CompiledUnit& unit : compilation.units) {
    for (const Unit* terms : {&unit.raw, &unit.simplified}) {
      const std::vector<Diagnostic> problems = verify(compilation.terms, *terms);
      if (!problems.empty()) return problems.front();
    }
  }
  return std::nullopt;
}

auto internal_error(const InternalError& error) -> Diagnostic {
  return {.message = fmt::format("The compiler broke one of its invariants: {}", error.what())};
}

class Checker {
 public:
  Checker(const Compile& compile, const Options& options, const eval::RunOptions& run_options)
      : compile_(compile), options_(options), run_options_(run_options) {}

  auto check() -> CheckResult {
    // Conversion has optional rules too, so the reference is compiled with none.
    const Compilation reference = compile_with(0);
    for (const CompiledUnit& unit : reference.units) {
      const std::vector<Diagnostic> problems = verify(reference.terms, unit.raw);
      if (!problems.empty()) return {Verdict::miscompiled, problems.front()};
    }
    before_ = record_run(reference, RunStage::raw, run_options_);
    if (before_.result.ending == Ending::fault)
      return conclude(Verdict::wrong_program, before_.result.problem);
    if (before_.result.ending == Ending::cancelled)
      return conclude(Verdict::undecided, before_.result.problem);

    const double patience = std::max(least_patience, slowdown_allowed * before_.seconds);
    after_may_stop_ = before_.result.ending == Ending::limit || patience > run_options_.limits.seconds;
    run_options_.limits.seconds = std::min(patience, run_options_.limits.seconds);
    const Trial whole = attempt(options_.rewrite_limit);
    after_ = whole.result;
    if (after_.ending == Ending::cancelled) return conclude(Verdict::undecided, after_.problem);
    if (!whole.problem) {
      const eval::RunResult& shorter = before_.result.ending != Ending::exited ? before_.result : after_;
      return conclude(shorter.ending == Ending::exited ? Verdict::same : Verdict::same_so_far,
                      shorter.problem);
    }
    if (whole.has_run && after_.ending == Ending::exited && before_.result.observed_costs) {
      return conclude(
          Verdict::undecided,
          {.message = whole.problem->message +
                      " But the program looks at time, memory or sharing, which optimisation may change."});
    }
    CheckResult result = conclude(Verdict::miscompiled, *whole.problem);
    result.bad_rewrite = bisect(whole);
    return result;
  }

 private:
  struct Trial {
    std::optional<Diagnostic> problem{};
    std::optional<uint64_t> rewrites{};  // Unknown if the compiler failed.
    std::vector<uint64_t> firings{};
    bool has_run = false;
    eval::RunResult result{};
  };

  auto conclude(Verdict verdict, Diagnostic finding) const -> CheckResult {
    return {.verdict = verdict, .finding = std::move(finding), .before = before_.result, .after = after_};
  }

  auto compile_with(std::optional<uint64_t> limit, bool trace = false) const -> Compilation {
    Options options = options_;
    options.rewrite_limit = limit;
    options.trace = trace;
    return compile_(options);
  }

  auto attempt(std::optional<uint64_t> limit) const -> Trial {
    try {
      const Compilation compilation = compile_with(limit);
      Trial trial{first_problem(compilation), compilation.rewrites, compilation.firings};
      if (trial.problem) return trial;
      const Transcript after = record_run(compilation, RunStage::simplified, run_options_);
      trial.problem = find_difference(before_, after, after_may_stop_);
      trial.has_run = true;
      trial.result = after.result;
      return trial;
    } catch (const InternalError& error) {
      return {internal_error(error)};
    }
  }

  auto bisect(Trial bad) const -> std::optional<BadRewrite> {
    Trial good = attempt(0);
    if (good.problem) return std::nullopt;
    uint64_t low = 0;
    // With no count to start from, the limit doubles until it reaches the fault.
    for (std::optional<uint64_t> high = bad.rewrites; !high || *high > low + 1;) {
      const uint64_t middle = high ? low + (*high - low) / 2 : 2 * low + 1;
      Trial trial = attempt(middle);
      if (trial.problem) {
        high = middle;
        bad = std::move(trial);
      } else if (trial.rewrites < middle) {
        return std::nullopt;  // Every rule has fired and all is well, so the fault does not repeat.
      } else {
        low = middle;
        good = std::move(trial);
      }
    }
    return describe(low + 1, good, bad);
  }

  // Nothing optional fires after the last rewrite, so its rule is the one that fired once more.
  auto describe(uint64_t number, const Trial& good, const Trial& bad) const -> BadRewrite {
    BadRewrite rewrite{number};
    if (bad.firings.empty()) return rewrite;
    for (const RuleInfo& info : all_rules()) {
      const auto index = static_cast<size_t>(info.rule);
      if (info.optional && bad.firings[index] > good.firings[index]) rewrite.rule = info.rule;
    }
    const trace::Trace trace = compile_with(number, true).trace;
    for (const trace::Step& step : trace.steps | std::views::reverse) {
      if (step.rule != rewrite.rule) continue;
      rewrite.step.message = trace::text_of(trace, step.sentence, trace::Detail::plain);
      if (step.place) {
        rewrite.step.file = trace::text_of(trace, trace.places[step.place.index].file);
        rewrite.step.extent = trace.places[step.place.index].extent;
      }
      break;
    }
    return rewrite;
  }

  const Compile& compile_;
  const Options& options_;
  eval::RunOptions run_options_;
  Transcript before_;
  eval::RunResult after_;
  bool after_may_stop_ = false;  // At a limit.
};

}  // namespace

auto check_program(const Compile& compile, const Options& options, const eval::Limits& limits,
                   const std::atomic<bool>* cancelled) -> CheckResult {
  try {
    return Checker(compile, options, {.limits = limits, .cancelled = cancelled}).check();
  } catch (const InputError& error) {
    return {Verdict::left_out, error.diagnostic()};
  } catch (const InternalError& error) {
    return {Verdict::miscompiled, internal_error(error)};
  }
}

}  // namespace flambdascope
