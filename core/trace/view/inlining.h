#pragma once

#include <string>
#include <vector>

#include "trace/trace.h"

// Reads the decisions about inlining.
namespace flambdascope::trace {

// A call that was weighed for inlining. It holds the sites that follow it at a greater depth, which came in
// with its body.
struct CallSite {
  uint32_t decision = 0;  // In `Trace::decisions`.
  uint32_t depth = 0;
};

// The calls weighed in one version of a function, in order.
struct FunctionCalls {
  FunctionId function{};
  std::vector<CallSite> sites{};
};

// Calls that were weighed only within a trial are left out, since a trial is thrown away.
auto call_sites(const Trace& trace) -> std::vector<FunctionCalls>;

// For each nest, whether it is a trial or inside one.
auto trial_nests(const Trace& trace) -> std::vector<bool>;

// Why the step of a decision inlined its call or kept it, such as "it is recursive".
auto inlining_reason(const Trace& trace, StepId step) -> std::string;

}  // namespace flambdascope::trace
