#include "simplify/simplifier.h"

#include "simplify/specialise/specialise.h"

namespace flambdascope {

Simplifier::Simplifier(Terms& terms, Types& types, StringId unit, Gate& gate, const SimplifyOptions& options,
                       trace::Recorder* recorder)
    : terms(terms),
      types(types),
      unit(unit),
      gate(gate),
      options(options),
      recorder(recorder),
      store(terms, types, unit, recorder),
      env(store, {.at_unit_toplevel = true,
                  .round = options.round,
                  .propagates_float_constants = gate.enables(Rule::fold_float),
                  .wants_phantom_lets = options.phantom_lets}),
      definitions(terms, recorder),
      variables(terms.next_id<Variable>()),
      labels(terms.next_id<Continuation>()),
      specialisations(std::make_unique<Specialisations>()) {}

Simplifier::~Simplifier() = default;

void Simplifier::toggle_tracing() {
  std::swap(recorder, paused_recorder);
  store.typing.recorder = recorder;
  definitions.set_recorder(recorder);
  if (recorder != nullptr) env.show_context();
}

auto Simplifier::new_variable(std::string_view name, Kind kind, Origin origin) -> VarId {
  return terms.add(Variable{.name = terms.intern(name), .span = origin.span, .kind = kind});
}

auto Simplifier::canonical(Simple operand) -> Simple {
  const Simple best = operand.is_var() ? typing().simple_for(operand) : operand;
  if (recorder != nullptr && best.is_symbol()) typing().show(best.symbol());
  return best ? best : operand;
}

auto Simplifier::resolve(Simple operand) -> Simple {
  if (!draft->has_substitutes) return operand;
  for (const VariableState* state = state_of(operand); state != nullptr && state->substitute;
       state = state_of(operand)) {
    operand = state->substitute;
  }
  return operand;
}

auto Simplifier::append_new(Block& to, const Statement& statement) -> Item& {
  const bool has_rows = recorder != nullptr && to.row;
  return to.items.emplace_back(
      statement,
      has_rows ? recorder->tree.insert_before(to.row, recorder->tree.row(statement)) : trace::NodeId{});
}

void Simplifier::redraw(Item& item) {
  if (recorder != nullptr) item.row = recorder->tree.replace(item.row, recorder->tree.row(item.statement));
}

void Simplifier::redraw(Label& label, Range<VarId> params) {
  if (recorder == nullptr) return;
  trace::WorkingTree& tree = recorder->tree;
  Handler handler = label.handler;
  handler.params = params;
  label.row =
      tree.replace(label.row, tree.row(handler, label.recursive, label.origin, tree[label.row].children));
}

void Simplifier::redraw_terminator(Block& of, const Terminator& terminator) {
  if (recorder != nullptr) of.row = recorder->tree.replace(of.row, recorder->tree.row(terminator, of.origin));
}

DraftScope::DraftScope(Simplifier& simplifier, VarId first_var, ContId return_cont, ContId exn_cont)
    : draft{.first_var = first_var},
      simplifier_(simplifier),
      outer_env_(simplifier.env),
      outer_draft_(std::exchange(simplifier.draft, &draft)),
      outer_block_(simplifier.block),
      outer_toplevel_block_(simplifier.toplevel_block),
      maps_(simplifier.store.typing.maps.mark()),
      log_(simplifier.store.typing.log.mark()),
      hidden_(simplifier.store.typing.hidden.size()) {
  for (const ContId exit : {return_cont, exn_cont}) {
    simplifier.labels[exit] = &draft.labels.emplace_back(
        Label{.handler = {.cont = exit}, .position = size_of(draft.labels), .is_exit = true});
  }
}

// No environment made since the start is left, so what they were made of is released.
DraftScope::~DraftScope() {
  simplifier_.env = outer_env_;
  simplifier_.draft = outer_draft_;
  simplifier_.block = outer_block_;
  simplifier_.toplevel_block = outer_toplevel_block_;
  TypingStore& store = simplifier_.store.typing;
  store.maps.release(maps_);
  store.log.release(log_);
  store.hidden.resize(hidden_);
}

}  // namespace flambdascope
