// Jumps and calls on the way up: each is fitted to what became of the handler that it goes to.
#include <ranges>

#include "simplify/rebuild/rebuilder.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using Fate = ApplyContRewrite::Fate;
using trace::Phrasebook;

//   jump k (a) … where k (x) = e    becomes    let x = a in e
void inline_handler(Rebuilder& up, Block& block, const Use& use) {
  Simplifier& s = up.s;
  Label& label = *use.target;
  block.rebuilt = std::move(label.block->rebuilt);
  trace::NodeId first_row;
  if (s.recorder != nullptr) {
    trace::WorkingTree& tree = s.recorder->tree;
    const trace::ListId rows = tree[label.row].children;
    first_row = tree.first(rows);
    tree.remove(label.row);
    block.row = tree.replace(block.row, trace::WorkingTree::group(rows));
  }
  const auto& fates = up.env.find_apply_cont_rewrite(label).fates;
  for (size_t i = fates.size(); i-- > 0;) {
    if (fates[i] == Fate::kept)
      first_row = up.prepend_new(block, {LetSimple{label.params[i], s.resolve(use.args[i])}, block.origin},
                                 first_row);
  }
  s.step(Rule::inline_continuation, block.row, block.origin, [&](Phrasebook& words) {
    return words.say("This is the only jump to {0}, so its handler moves here and the jump goes.",
                     label.handler.cont);
  });
}

void note_rewrite(Simplifier& s, const Block& block, const Jump& written, const RewrittenJump& rewritten) {
  const Rule rule = rewritten.took_shortcut ? Rule::take_shortcut
                    : rewritten.lost_trap   ? Rule::remove_trap
                                            : Rule::rewrite_use;
  s.step(rule, block.row, block.origin, [&](Phrasebook& words) {
    if (rewritten.took_shortcut)
      return words.say("{0} would only jump on to {1}, so this goes there directly.", written.target,
                       rewritten.jump.target);
    if (rewritten.lost_trap) {
      return words.say("{0} is no exception handler any more, so it is neither pushed nor popped.",
                       written.trap.handler);
    }
    return words.say("The parameters of {0} have changed, so this jump now passes ({1}).", written.target,
                     rewritten.jump.args);
  });
}

// A call can return straight to where a shortcut leads only if that passes the result on and nothing else.
auto direct_return(Rebuilder& up, const Use& use) -> ContId {
  const Label& label = *use.target;
  const ApplyContRewrite& plan = up.env.find_apply_cont_rewrite(label);
  if (!label.is_exit && (plan.params.size != use.arriving ||
                         std::ranges::count(std::span(plan.fates).first(use.arriving), Fate::dropped) > 0)) {
    return {};
  }
  if (up.env.find_continuation(label) != ContinuationInEnv::shortcut) return label.handler.cont;
  const Jump& onward = UpwardsEnv::find_continuation_shortcut(label);
  const bool is_alias = std::ranges::equal(up.s.terms[onward.args], up.s.terms[plan.params],
                                           [](Simple arg, VarId param) { return arg == param; });
  return is_alias ? onward.target : label.handler.cont;
}

}  // namespace

void rebuild_jump(Rebuilder& up, Block& block, const Jump& jump) {
  Simplifier& s = up.s;
  const Use& use = *block.uses[0];
  const ContinuationInEnv sort = up.env.find_continuation(*use.target);
  if (sort == ContinuationInEnv::linearly_used_inlinable) return inline_handler(up, block, use);
  if (sort == ContinuationInEnv::invalid) {
    up.terminate(block, use.target->block->rebuilt.terminator, true);
    return s.step(Rule::jump_to_invalid, block.row, block.origin, [&](Phrasebook& words) {
      return words.say("{0} can never run, so neither can this jump to it.", jump.target);
    });
  }

  const RewrittenJump rewritten = up.rewrite(use, jump.trap);
  const bool has_changed = !up.is_same(jump, rewritten.jump);
  up.terminate(block, rewritten.jump, has_changed);
  trace::NodeId row = block.row;
  for (const Statement& let : rewritten.lets) row = up.prepend_new(block, let, row);
  if (has_changed) note_rewrite(s, block, jump, rewritten);
}

void rebuild_apply(Rebuilder& up, Block& block, Apply apply) {
  Simplifier& s = up.s;
  const Apply written = apply;
  Use& returning = *block.uses[0];
  Label* wrapper = nullptr;
  apply.return_cont = direct_return(up, returning);
  if (!apply.return_cont) {
    std::vector<VarId> results;
    for (size_t i = 0; i < returning.arriving; ++i) {
      Simple& result = returning.args[i];
      if (!result) result = s.new_variable("result", s.terms[returning.target->params[i]].kind, block.origin);
      results.push_back(result.var());
    }
    wrapper = &up.make_wrapper(block, s.terms.list(results), up.rewrite(returning, {}));
    apply.return_cont = wrapper->handler.cont;
  }

  const Use& raising = *block.uses[1];
  if (!raising.target->is_exit)
    apply.exn_args = s.terms.list(s.terms[up.rewrite(raising, {}).jump.args].subspan(1));
  bool has_changed =
      apply.return_cont != written.return_cont || !up.is_same(apply.exn_args, written.exn_args);
  Terminator terminator = apply;
  map_operands(s.terms, terminator, [&](Simple operand) {
    const Simple replacement = s.resolve(operand);
    has_changed = has_changed || replacement != operand;
    return replacement;
  });

  up.terminate(block, terminator, has_changed);
  if (wrapper != nullptr) up.bind_wrappers(block, {&wrapper, 1});
  if (!has_changed) return;
  const bool took_shortcut = wrapper == nullptr && apply.return_cont != written.return_cont;
  s.step(
      took_shortcut ? Rule::take_shortcut : Rule::rewrite_use, block.row, block.origin,
      [&](Phrasebook& words) {
        if (took_shortcut)
          return words.say("{0} would only pass the result on to {1}, so the call returns there.",
                           written.return_cont, apply.return_cont);
        if (wrapper == nullptr)
          return words.say("This call is brought into line with what flow analysis found.");
        return words.say(
            "{0} now takes more than a call's result, so the call returns to {1}, which supplies the rest.",
            written.return_cont, apply.return_cont);
      });
}

}  // namespace flambdascope
