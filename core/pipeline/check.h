#pragma once

#include <functional>
#include <optional>

#include "pipeline/run.h"

namespace flambdascope {

// The rewrite that turns a good result into a bad one.
struct BadRewrite {
  uint64_t number = 0;  // With this `rewrite_limit` the result is bad, and with one less it is good.
  std::optional<Rule> rule{};
  Diagnostic step{};  // Its sentence and place in the trace, as far as they can be had.
};

struct CheckResult {
  enum class Verdict : uint8_t {
    same,
    same_so_far,  // A run stopped at a limit, or at something missing, and they agree up to there.
    undecided,    // They differ, but the program looks at what optimisation may change; or it was cancelled.
    left_out,     // The input cannot have this width.
    wrong_program,  // It goes wrong even unoptimised.
    miscompiled,
  };
  Verdict verdict = Verdict::same;
  Diagnostic finding{};                     // What happened, unless they are simply the same.
  std::optional<BadRewrite> bad_rewrite{};  // None if it is miscompiled even with every optional rule off.
  eval::RunResult before{};
  eval::RunResult after{};
};

// Compiles one program under various options. A test can put a fault in it.
using Compile = std::function<Compilation(const Options&)>;

// Verifies the terms and runs them before and after optimisation, with no input. If they differ in output,
// status or ending, it bisects over `Options::rewrite_limit`.
auto check_program(const Compile& compile, const Options& options, const eval::Limits& limits,
                   const std::atomic<bool>* cancelled = nullptr) -> CheckResult;

}  // namespace flambdascope
