// A parameter that is only ever passed one simple, or itself, is that simple. This finds loop invariants.
//
//   jump loop (f, 0)  where rec loop (g, i) = … jump loop (g, i + 1)        g is f
#include "simplify/flow/flow.h"

namespace flambdascope {
namespace {

auto could_name(Simplifier& s, const Label& label, Simple simple) -> bool {
  if (!simple.is_var() || label.has_single_inlinable_use) return true;
  return s.store.typing.definitions.get(simple.var()).time < label.fork_time &&
         label.fork.typing.is_in_scope(simple);
}

// Uses whose own roots are not known yet are left out. That optimism is checked by the next round.
auto agreed_root(Simplifier& s, const Label& label, size_t position, bool in_scope) -> Simple {
  const Simple param = label.params[position];
  if ((position == 0 && label.handler.is_exception_handler) || position < label.arriving()) return param;
  Simple agreed;
  for (const Use* use : label.uses) {
    const Simple root = root_of(s, use->args[position]);
    if (root && agreed && root != agreed) return param;
    if (root) agreed = root;
  }
  return agreed && (!in_scope || could_name(s, label, agreed)) ? agreed : param;
}

template <class Visit>
void for_each_parameter(Simplifier& s, Visit visit) {
  for (Block& block : s.draft->blocks) {
    for (size_t i = 0; block.label != nullptr && i < block.label->params.size(); ++i) {
      visit(*block.label, i, s.variables[block.label->params[i]]);
    }
  }
}

// The downward pass has replaced the parameters whose types were aliases already.
auto is_worth_replacing(Simplifier& s, const Label& label, size_t position, const VariableState& state)
    -> bool {
  const VarId param = label.params[position];
  return state.root != param &&
         !(label.has_single_inlinable_use && s.store.typing.definitions.get(param).type.is_alias());
}

}  // namespace

auto root_of(Simplifier& s, Simple operand) -> Simple {
  operand = s.resolve(operand);
  const VariableState* state = s.state_of(operand);
  return state != nullptr && state->label != nullptr ? state->root : operand;
}

void find_roots(Simplifier& s, bool in_scope) {
  for_each_parameter(s, [](Label& label, size_t, VariableState& state) {
    state.label = &label;
    state.root = {};
  });
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for_each_parameter(s, [&](const Label& label, size_t i, VariableState& state) {
      if (state.root == label.params[i]) return;
      const Simple root = agreed_root(s, label, i, in_scope);
      has_changed = std::exchange(state.root, root) != root || has_changed;
    });
    has_changed = has_changed && s.draft->has_loops;
  }
}

auto has_aliased_parameters(Simplifier& s) -> bool {
  if (!s.gate.enables(Rule::replace_parameter)) return false;
  find_roots(s, true);
  bool any = false;
  for_each_parameter(s, [&](const Label& label, size_t i, const VariableState& state) {
    any = any || is_worth_replacing(s, label, i, state);
  });
  return any;
}

void replace_aliased_parameters(Simplifier& s) {
  for_each_parameter(s, [&](const Label& label, size_t i, VariableState& state) {
    if (!state.is_live || !is_worth_replacing(s, label, i, state) || !s.gate.allow(Rule::replace_parameter))
      return;
    state.substitute = state.root;
    s.draft->has_substitutes = true;
    // The loop's body was simplified without knowing this.
    s.draft->wants_second_pass = s.draft->wants_second_pass || (label.recursive && !state.root.is_var());
    s.step(Rule::replace_parameter, label.row, label.origin, [&](trace::Phrasebook& words) {
      return words.say(
          label.recursive
              ? "{0} is the same on every turn of {1}: it is always {2}, which will take its place."
              : "Every use of {1} passes {2} for {0}, so that will take its place.",
          label.params[i], label.handler.cont, state.root);
    });
  });
}

}  // namespace flambdascope
