#include "simplify/inlining/decision.h"

#include <algorithm>

#include "simplify/inlining/inlining.h"

namespace flambdascope {
namespace {

using Reason = InliningDecision::Reason;
using Mode = InlineAttribute::Mode;
using trace::Atom;

auto has_known_argument(Simplifier& s, const Apply& apply) -> bool {
  return std::ranges::any_of(s.terms[apply.args],
                             [&](Simple arg) { return !s.typing().expand(arg).is_unknown(); });
}

auto decide_by_definition(Simplifier& s, const Apply& apply) -> Reason {
  switch (s.terms[apply.code].verdict) {
    case InliningVerdict::stub:
    case InliningVerdict::always_attribute:
    case InliningVerdict::small:
      return Reason::definition_says_yes;
    case InliningVerdict::speculative:
      if (s.context().inlining == Context::Inlining::speculating) return Reason::within_trial;
      return has_known_argument(s, apply) ? Reason::needs_trial : Reason::no_known_argument;
    default:
      return Reason::definition_says_no;
  }
}

auto describe_definition(Simplifier& s, const Code& code) -> Atom {
  trace::Phrasebook& words = s.recorder->words;
  // Another unit's code was weighed against that unit's limits.
  const bool is_own = code.unit == s.unit;
  const InliningParameters& limits = s.options.inlining;
  switch (code.verdict) {
    case InliningVerdict::stub:
      return words.say("it is a stub, which only passes the call on");
    case InliningVerdict::always_attribute:
      return words.say("it is marked [@inline]");
    case InliningVerdict::small:
      if (!is_own)
        return words.say("its size, {0}, made it a small function in its own unit", code.body.size);
      return words.say("its size, {0}, is within the limit of {1} for a small function", code.body.size,
                       code.is_functor ? limits.small_functor_size : limits.small_function_size);
    case InliningVerdict::too_large:
      if (!is_own) return words.say("its size, {0}, made it too large in its own unit", code.body.size);
      return words.say("its size, {0}, reaches the limit of {1} for a large function", code.body.size,
                       code.is_functor ? limits.large_functor_size : limits.large_function_size);
    case InliningVerdict::recursive:
      return words.say("it is recursive");
    default:
      return words.say("it is marked [@inline never]");
  }
}

auto describe_reason(Simplifier& s, const Apply& apply, const InliningDecision& decision) -> Atom {
  trace::Phrasebook& words = s.recorder->words;
  const Code& code = s.terms[apply.code];
  switch (decision.reason) {
    case Reason::never_at_call:
      return words.say("the call says [@inlined never]");
    case Reason::missing_code:
    case Reason::recursive_call:
      return words.say("this is a recursive call");
    case Reason::unrolling_done:
      return words.say("it has been unrolled as often as was asked");
    case Reason::too_deep:
      return words.say("the call is at inlining depth {0}, and the limit is {1}", depth_of(s, apply),
                       s.options.inlining.depth_limit());
    case Reason::in_stub:
      return words.say("nothing is inlined into a stub");
    case Reason::within_trial:
      return words.say("at size {0} it would need a trial, and trials do not nest", code.body.size);
    case Reason::no_known_argument:
      return words.say("at size {0} it would need a trial, and nothing is known about any argument",
                       code.body.size);
    case Reason::trial_too_costly:
    case Reason::trial_pays:
      return words.say(decision.inlines()
                           ? "in the trial, size {0} less benefit {1} is within the threshold of {2}"
                           : "in the trial, size {0} less benefit {1} exceeds the threshold of {2}",
                       decision.trial.size, decision.benefit, s.options.inlining.threshold);
    case Reason::unrolling:
      return words.say("it is being unrolled, with {0} to go after this", decision.unrolls - 1);
    case Reason::requested_at_call:
      return words.say("the call says [@inlined]");
    case Reason::definition_says_no:
    case Reason::definition_says_yes:
      return describe_definition(s, code);
    case Reason::switched_off:
    case Reason::needs_trial:
      break;
  }
  return words.say("that rule is switched off");
}

}  // namespace

auto decide_at_call(Simplifier& s, const Apply& apply) -> InliningDecision {
  const Code& code = s.terms[apply.code];
  const Context& context = s.context();
  const Mode mode = apply.inlined.mode;
  if (mode == Mode::never) return {Reason::never_at_call};
  if (!code.body.expr) return {Reason::missing_code};
  if (apply.is_recursive && context.unrolling == code.first_version) {
    return {context.unrolls_left > 0 ? Reason::unrolling : Reason::unrolling_done, context.unrolls_left};
  }
  if (depth_of(s, apply) >= s.options.inlining.depth_limit()) return {Reason::too_deep};
  if (mode == Mode::unroll)
    return {apply.inlined.unroll_count > 0 ? Reason::unrolling : Reason::unrolling_done,
            apply.inlined.unroll_count};
  if (mode == Mode::always || mode == Mode::hint)
    return {Reason::requested_at_call, code.recursive ? 1U : 0U};
  if (apply.is_recursive) return {Reason::recursive_call};
  if (context.inlining == Context::Inlining::in_stub) return {Reason::in_stub};
  return {decide_by_definition(s, apply)};
}

auto decide_from_trial(const InliningParameters& parameters, const CostMetrics& trial) -> InliningDecision {
  const double benefit = trial.calls * parameters.call_cost + trial.branches * parameters.branch_cost +
                         trial.allocations * parameters.allocation_cost +
                         trial.primitives * parameters.primitive_cost +
                         trial.indirect_calls * parameters.indirect_call_cost +
                         trial.polymorphic_comparisons * parameters.polymorphic_compare_cost;
  return {trial.size - benefit <= parameters.threshold ? Reason::trial_pays : Reason::trial_too_costly, 0,
          trial, benefit};
}

auto record_decision(Simplifier& s, const Apply& apply, const InliningDecision& decision) -> Atom {
  const bool had_trial = decision.reason == Reason::trial_pays || decision.reason == Reason::trial_too_costly;
  s.recorder->add(trace::Decision{.callee = {s.recorder->words.atom(apply.code).index()},
                                  .depth = depth_of(s, apply),
                                  .size = had_trial ? decision.trial.size : s.terms[apply.code].body.size,
                                  .benefit = decision.benefit,
                                  .threshold = s.options.inlining.threshold,
                                  .had_trial = had_trial,
                                  .is_inlined = decision.inlines()});
  const Atom reason = describe_reason(s, apply, decision);
  return s.recorder->words.say(decision.inlines() ? "{0} is inlined: {1}." : "{0} is not inlined: {1}.",
                               apply.code, reason);
}

}  // namespace flambdascope
