// Inlining puts a renamed copy of the callee's body where the call was, and the downward pass goes on into
// it.
//
//   call f (a) → k    becomes    let x = a in … jump k (result)
#include "simplify/inlining/inlining.h"

#include "simplify/inlining/decision.h"

namespace flambdascope {
namespace {

using Reason = InliningDecision::Reason;
using trace::Phrasebook;

auto context_for(Simplifier& s, const Apply& apply, const InliningDecision& decision) -> Context {
  const Code& code = s.terms[apply.code];
  const bool was_asked_for =
      decision.reason == Reason::requested_at_call || code.verdict == InliningVerdict::always_attribute;
  Context context = context_inside(s, apply,
                                   code.stub       ? 0
                                   : was_asked_for ? 1
                                                   : InliningParameters::depth_per_inlining);
  if (decision.unrolls > 0) {
    context.unrolling = code.first_version;
    context.unrolls_left = decision.unrolls - 1;
  }
  return context;
}

struct Splice {
  Cursor body;
  trace::NodeId group;  // What stands where the call's row was.
  trace::NodeId first_row;
};

auto splice_body(Simplifier& s, const Apply& apply, const Context& context) -> Splice {
  Terms& terms = s.terms;
  const Body& body = terms[apply.code].body;
  const Origin origin = s.block->origin;
  const Renaming& renaming = s.draft->renamings.emplace_back(
      terms, body, InlinedAt::call(apply, terms.add(Inlining{apply.code, origin})));
  s.env.set_context(context);

  Splice splice{.body = {body.expr, &renaming}};
  trace::ListId rows;
  if (s.recorder != nullptr) {
    s.recorder->words.name_copies(renaming);
    rows = s.recorder->tree.new_list();
  }
  const auto bind = [&](VarId param, Simple arg) {
    const Statement let{LetSimple{renaming(param), arg}, origin};
    s.typing().define(renaming(param), arg);
    s.append(let, s.recorder != nullptr ? s.recorder->tree.prepare(rows, s.recorder->tree.row(let))
                                        : trace::NodeId{});
  };
  if (terms[apply.code].reads_closure) bind(body.my_closure, apply.callee);
  for (uint32_t i = 0; i < body.params.size; ++i) bind(terms[body.params][i], terms[apply.args][i]);

  if (s.recorder != nullptr) {
    trace::WorkingTree& tree = s.recorder->tree;
    const trace::ListId body_rows = tree.copy(body.expr, &renaming);
    tree.prepare(rows, trace::WorkingTree::group(body_rows));
    splice.group = tree.replace(s.block->row, trace::WorkingTree::group(rows));
    splice.first_row = tree.first(rows);
    s.block->row = tree.first(body_rows);
  }
  return splice;
}

// Runs all three phases on the inlined body, and measures what comes out without making its terms. What
// follows the call is not looked at, and the trial leaves nothing behind.
auto run_trial(Simplifier& s, Apply apply, Context context, trace::NodeId& group) -> CostMetrics {
  const Block& call = *s.block;
  context.inlining = Context::Inlining::speculating;
  context.rebuilds_terms = false;
  for (ContId* exit : {&apply.return_cont, &apply.exn_cont}) {
    const ContId real = std::exchange(*exit, s.terms.add(s.terms[*exit]));
    if (s.recorder != nullptr) s.recorder->words.share_name(real, *exit);
  }
  apply.exn_args = {};

  DraftScope scope(s, s.terms.next_id<Variable>(), apply.return_cont, apply.exn_cont);
  s.toplevel_block = nullptr;
  open_block(s, nullptr, {});
  s.block->row = call.row;
  s.block->origin = call.origin;
  const Splice splice = splice_body(s, apply, context);
  group = splice.group;
  s.step(Rule::try_inlining, splice.first_row, call.origin, [&](Phrasebook& words) {
    if (context.unrolls_structure)
      return words.say("{0} is given a structure that is built here, so it is unrolled on trial.",
                       apply.code);
    return words.say(
        "{0} has size {1}, neither small nor large, so it is inlined on trial to see what is left of it.",
        apply.code, s.terms[apply.code].body.size);
  });
  simplify_downwards(s, splice.body);
  analyse_flow(s);
  rebuild_upwards(s);
  CostMetrics cost = scope.draft.removed;
  cost.size = size_of_rebuilt(s);
  return cost;
}

}  // namespace

auto context_inside(Simplifier& s, const Apply& apply, uint32_t added_depth) -> Context {
  Context context = s.context();
  context.inlining_depth = depth_of(s, apply) + added_depth;
  if (s.recorder != nullptr) {
    context.inlining_history =
        s.terms.add(Inlining{apply.code, {s.block->origin.span, context.inlining_history}});
  }
  return context;
}

auto measure_inlining(Simplifier& s, const Apply& apply, const Context& context) -> CostMetrics {
  if (s.recorder != nullptr) {
    s.recorder->open_nest(trace::Nest::Sort::speculation, s.recorder->words.say("trial of {0}", apply.code));
  }
  s.definitions.begin_trial();
  trace::NodeId group;
  const CostMetrics cost = run_trial(s, apply, context, group);
  s.definitions.end_trial();

  s.block->row = group;
  s.redraw_terminator(*s.block, apply);
  s.step(Rule::finish_trial, s.block->row, s.block->origin, [&](Phrasebook& words) {
    std::vector<trace::Atom> gains;
    for (const auto& [count, noun] : {std::pair{cost.calls, "call"},
                                      {cost.allocations, "allocation"},
                                      {cost.branches, "test"},
                                      {cost.primitives, "primitive"},
                                      {cost.indirect_calls, "indirection"},
                                      {cost.polymorphic_comparisons, "polymorphic comparison"}}) {
      if (count > 0) gains.push_back(words.count(count, noun));
    }
    return words.say("The trial is thrown away. It left code of size {0}, and removed {1}.", cost.size,
                     gains.empty() ? words.say("nothing") : words.join("{0*}", gains));
  });
  if (s.recorder != nullptr) s.recorder->close_nest();
  return cost;
}

auto inline_call(Simplifier& s, const Apply& apply, const Context& context, Rule rule, trace::Atom why)
    -> Cursor {
  ++s.draft->removed.calls;
  if (s.recorder != nullptr) {
    s.recorder->open_nest(trace::Nest::Sort::inlined_body, s.recorder->words.atom(apply.code));
    s.draft->pending.emplace_back();
  }
  const Splice splice = splice_body(s, apply, context);
  s.step(rule, splice.first_row, s.block->origin, [&](Phrasebook&) { return why; });
  return splice.body;
}

auto try_to_inline(Simplifier& s, Apply& apply) -> std::optional<Cursor> {
  const Code& code = s.terms[apply.code];
  if (code.body.expr && code.verdict != InliningVerdict::undecided) s.env.define_code(apply.code);
  InliningDecision decision = decide_at_call(s, apply);
  if (decision.reason == Reason::needs_trial) {
    const bool may_try = s.gate.enables(Rule::inline_call) && s.gate.allow(Rule::try_inlining);
    decision =
        may_try ? decide_from_trial(s.options.inlining, measure_inlining(s, apply, context_for(s, apply, {})))
                : InliningDecision{Reason::switched_off};
  }
  if (decision.inlines() && !s.gate.allow(Rule::inline_call)) decision = {Reason::switched_off};

  const Origin origin = s.block->origin;
  const trace::Atom why = s.recorder != nullptr ? record_decision(s, apply, decision) : trace::Atom{};
  if (!decision.inlines()) {
    // A later pass over this call must not start unrolling it afresh.
    if (decision.reason == Reason::unrolling_done) apply.inlined = {};
    s.step(Rule::keep_call, s.block->row, origin, [&](Phrasebook&) { return why; });
    return std::nullopt;
  }
  return inline_call(s, apply, context_for(s, apply, decision), Rule::inline_call, why);
}

}  // namespace flambdascope
