#include "pipeline/check.h"

#include <fmt/format.h>

#include "ui/cli/job.h"
#include "ui/cli/progress.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

using Verdict = CheckResult::Verdict;

auto in_one_line(const Diagnostic& finding) -> std::string {
  std::string message = finding.message.substr(0, finding.message.find("\nHint:"));
  if (finding.extent.line == 0) return message;
  return fmt::format("{} ({}, line {})", message, finding.file, finding.extent.line);
}

auto summary(const CheckResult& result) -> std::string {
  const eval::Counts& before = result.before.counts;
  const eval::Counts& after = result.after.counts;
  switch (result.verdict) {
    case Verdict::same:
      return fmt::format("same output and exit status ({}); words {} -> {}, calls {} -> {}",
                         result.after.status, before.words, after.words, before.calls, after.calls);
    case Verdict::same_so_far:
      return "same as far as it ran, and the rest is left out. " + in_one_line(result.finding);
    case Verdict::undecided:
      return "undecided. " + in_one_line(result.finding);
    case Verdict::left_out:
      return "left out. " + in_one_line(result.finding);
    case Verdict::wrong_program:
      return "FAILED: the program goes wrong even before it is optimised";
    case Verdict::miscompiled:
      break;
  }
  return "FAILED: the program is compiled wrongly";
}

void blame(const std::optional<BadRewrite>& rewrite, Width width) {
  if (!rewrite) return complain("No optional rewrite is to blame: it also fails with --limit-rewrites 0.\n");
  Diagnostic step = rewrite->step;
  step.message = fmt::format(
      "The first bad rewrite is number {}{}{}{}\nHint: Compare --limit-rewrites {} with --limit-rewrites {}, "
      "at --width {}.",
      rewrite->number, rewrite->rule ? ", by the rule " : "",
      rewrite->rule ? info_of(*rewrite->rule).name : "", step.message.empty() ? "." : ": " + step.message,
      rewrite->number - 1, rewrite->number, width_name(width));
  report(step);
}

}  // namespace

auto check_command(const Arguments& arguments) -> int {
  Job job(arguments);
  const Compile compile = [&](const Options& options) { return job.compile_with(options); };
  std::optional<Diagnostic> refusal;
  bool has_checked = false;
  bool has_failed = false;
  for (const Width width : all_widths) {
    if (arguments.width_is_given && width != arguments.options.width) continue;
    Options options = arguments.options;
    options.width = width;
    Progress progress(fmt::format("Checking width {}", width_name(width)));
    const CheckResult result = check_program(compile, options, arguments.limits);
    progress.finish();
    const bool is_wrong = result.verdict == Verdict::wrong_program || result.verdict == Verdict::miscompiled;
    print(fmt::format("Width {}: ", width_name(width)), is_wrong                          ? Colour::red
                                                        : result.verdict == Verdict::same ? Colour::green
                                                                                          : Colour::yellow);
    print(summary(result) + "\n");
    finish_printing();

    if (result.verdict == Verdict::left_out) {
      if (!refusal) refusal = result.finding;
    } else if (is_wrong) {
      has_failed = true;
      report(result.finding);
      if (result.verdict == Verdict::miscompiled) blame(result.bad_rewrite, width);
    } else if (!std::exchange(has_checked, true) && arguments.stats_file) {
      write_stats(arguments, compile(options), &result.after.counts);
    }
  }
  if (!has_checked && !has_failed) throw InputError(refusal.value());
  return has_failed ? exit_failure : exit_success;
}

}  // namespace flambdascope::cli
