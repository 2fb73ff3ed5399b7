#pragma once

#include "simplify/simplifier.h"

namespace flambdascope {

// What was decided at one call, and from which numbers.
struct InliningDecision {
  enum class Reason : uint8_t {
    // Not inlined.
    never_at_call,
    missing_code,
    unrolling_done,
    too_deep,
    recursive_call,
    in_stub,
    definition_says_no,
    within_trial,
    no_known_argument,
    trial_too_costly,
    switched_off,
    // Neither, yet.
    needs_trial,
    // Inlined.
    unrolling,
    requested_at_call,
    definition_says_yes,
    trial_pays,
  };

  Reason reason = Reason::needs_trial;
  uint32_t unrolls = 0;  // How many copies are still to be made, this one included.
  CostMetrics trial{};
  double benefit = 0;

  auto inlines() const -> bool { return reason > Reason::needs_trial; }
};

// All of the procedure but the trial.
auto decide_at_call(Simplifier& s, const Apply& apply) -> InliningDecision;
auto decide_from_trial(const InliningParameters& parameters, const CostMetrics& trial) -> InliningDecision;

// Puts its numbers in the trace, and gives the sentence for its step.
auto record_decision(Simplifier& s, const Apply& apply, const InliningDecision& decision) -> trace::Atom;

}  // namespace flambdascope
