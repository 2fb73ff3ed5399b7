// Liveness is reachability: from effects, scrutinees, calls and results, back through the operands of lets
// and the arguments of jumps. A cycle of parameters that feeds only itself is dead. Ending a region is no use
// of it, so one that nothing is allocated in is dead, and its ends with it.
#include <optional>

#include "simplify/flow/flow.h"
#include "simplify/lifting/reachability.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

auto is_static(const Terms& terms, const Statement& statement) -> bool {
  const auto* closures = std::get_if<LetClosures>(&statement.form);
  return closures != nullptr ? !is_allocated(terms, *closures)
                             : std::holds_alternative<LetSymbol>(statement.form);
}

auto region_ended_by(const Terms& terms, const Statement& statement) -> Simple {
  const auto* let = std::get_if<LetPrimitive>(&statement.form);
  return let != nullptr && ends_region(let->primitive.op) ? terms[let->args].front() : Simple{};
}

class LivenessAnalysis {
 public:
  explicit LivenessAnalysis(Simplifier& s) : s_(s), draft_(*s.draft) {
    // Only the toplevel itself sees all that can mention a symbol.
    const Context& context = s.context();
    if (context.function || !context.rebuilds_terms) return;
    statics_.emplace(s.terms, s.unit, [this](VarId var) { mark(var); });
    for (const Statement& definition : s.definitions.all()) statics_->add_definition(definition);
  }

  void run() {
    for (Block& block : draft_.blocks) find_binders(block);
    for (const Block& block : draft_.blocks) mark_roots(block);
    propagate();
  }

  // What the gate keeps is live after all, and so is what it needs, even if its removal was allowed already.
  void decide() {
    for (Block& block : draft_.blocks) {
      if (block.label != nullptr) offer_parameters(*block.label);
      for (Item& item : block.items) offer(item);
    }
    for (Block& block : draft_.blocks) {
      for (Item& item : block.items) item.liveness = is_live(item.statement) ? item.liveness : Liveness::dead;
      for (size_t i = 0; block.label != nullptr && i < block.label->params.size(); ++i) {
        if (!s_.variables[block.label->params[i]].is_live) block.label->liveness[i] = Liveness::dead;
      }
    }
  }

 private:
  void bind(const Statement& statement) {
    if (statics_) statics_->add_definition(statement);
    for_each_bound_name(s_.terms, statement, [&](Simple name) {
      if (!name.is_var()) return;
      VariableState& state = s_.variables[name.var()];
      state.statement = &statement;
      state.is_live = false;
    });
  }

  void find_binders(Block& block) {
    for (const Item& item : block.items) bind(item.statement);
    for (const Use* use : block.uses)
      std::ranges::for_each(use->lets, [this](const Statement& let) { bind(let); });
    for (uint32_t i = 0; block.label != nullptr && i < size_of(block.label->params); ++i) {
      VariableState& state = s_.variables[block.label->params[i]];
      state.label = block.label;
      state.position = i;
      state.is_live = false;
    }
  }

  auto is_root(const Statement& statement) const -> bool {
    const auto* let = std::get_if<LetPrimitive>(&statement.form);
    return let != nullptr
               ? effects_of(let->primitive) == Effects::arbitrary && !ends_region(let->primitive.op)
               : !statics_ && is_static(s_.terms, statement);
  }

  void mark_roots(const Block& block) {
    for (const Item& item : block.items) {
      if (is_root(item.statement)) keep(item.statement);
    }
    if (const auto* term = std::get_if<Switch>(&block.terminator)) mark(term->scrutinee);
    if (const auto* apply = std::get_if<Apply>(&block.terminator)) {
      for (const Simple operand : {apply->callee, apply->region, apply->ghost_region}) mark(operand);
      for (const Simple arg : s_.terms[apply->args]) mark(arg);
      if (statics_ && apply->code) statics_->reach(apply->code);
    }
    for (const Use* use : block.uses) {
      if (use->target->is_exit) std::ranges::for_each(use->args, [this](Simple arg) { mark(arg); });
    }
  }

  void mark(Simple operand) {
    operand = s_.resolve(operand);
    if (statics_ && operand.is_symbol()) statics_->reach(operand.symbol());
    VariableState* state = s_.state_of(operand);
    if (state != nullptr && !std::exchange(state->is_live, true)) pending_.push_back(state);
  }

  void keep(const Statement& statement) {
    for_each_bound_name(s_.terms, statement, [this](Simple name) { mark(name); });
    mark_needs(statement);
  }

  void mark_needs(const Statement& statement) {
    for_each_operand(s_.terms, statement, [this](Simple operand) { mark(operand); });
    const auto* closures = std::get_if<LetClosures>(&statement.form);
    if (closures == nullptr || !statics_) return;
    for (const ClosureFunction& function : s_.terms[s_.terms[closures->set].functions])
      statics_->reach(function.code);
  }

  void propagate() {
    while (!pending_.empty() || (statics_ && statics_->advance())) {
      if (pending_.empty()) continue;
      const VariableState& state = *pending_.back();
      pending_.pop_back();
      if (state.statement != nullptr) mark_needs(*state.statement);
      if (state.label == nullptr) continue;
      for (const Use* use : state.label->uses) mark(use->args[state.position]);
    }
  }

  auto is_live(const Statement& statement) -> bool {
    if (statics_ && is_static(s_.terms, statement)) return statics_->has(statement);
    if (const Simple region = region_ended_by(s_.terms, statement)) {
      const VariableState* state = s_.state_of(s_.resolve(region));
      return state == nullptr || state->is_live;
    }
    return !is_removable(s_.terms, statement, [&](VarId var) { return s_.variables[var].is_live; });
  }

  void offer(Item& item) {
    // An alias has been replaced wherever it was used, so it goes whatever the gate says.
    if (std::holds_alternative<LetSimple>(item.statement.form) || is_live(item.statement)) return;
    if (region_ended_by(s_.terms, item.statement) || s_.gate.allow(removal_rule(item.statement))) return;
    item.liveness = Liveness::pinned;
    keep(item.statement);
    propagate();
  }

  void offer_parameters(Label& label) {
    label.liveness.assign(label.params.size(), Liveness::live);
    if (label.has_single_inlinable_use) return;
    // What a call returns or raises arrives whether it is wanted or not.
    for (size_t i = label.arriving(); i < label.params.size(); ++i) {
      const VariableState& state = s_.variables[label.params[i]];
      if (state.is_live || state.substitute || s_.gate.allow(Rule::remove_parameter)) continue;
      label.liveness[i] = Liveness::pinned;
      mark(label.params[i]);
      propagate();
    }
  }

  Simplifier& s_;
  Draft& draft_;
  std::optional<Reachability> statics_;
  std::vector<VariableState*> pending_;
};

}  // namespace

auto removal_rule(const Statement& statement) -> Rule {
  const auto* let = std::get_if<LetPrimitive>(&statement.form);
  const bool is_region =
      let != nullptr && (begins_region(let->primitive.op) || ends_region(let->primitive.op));
  return is_region ? Rule::remove_region : Rule::remove_binding;
}

void find_live(Simplifier& s, bool decides) {
  LivenessAnalysis analysis(s);
  analysis.run();
  if (decides) analysis.decide();
}

}  // namespace flambdascope
