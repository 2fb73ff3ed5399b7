#pragma once

#include "simplify/simplifier.h"
#include "terms/cost_metrics.h"

namespace flambdascope {

// A `let` of a primitive that is being simplified, with its operands already canonical. A rule that applies
// ends it in one of these ways, and says that it has by returning true.
class Binding {
 public:
  Binding(Simplifier& simplifier, const Item& item);

  Simplifier& s;
  VarId var;
  Primitive primitive;
  std::span<const Simple> args;

  auto origin() const -> Origin { return item_.statement.origin; }
  auto operands() const -> Range<Simple> { return std::get<LetPrimitive>(item_.statement.form).args; }
  auto region() const -> Simple { return std::get<LetPrimitive>(item_.statement.form).region; }
  auto operation() -> OperationId;
  auto is_unreachable() const -> bool { return is_unreachable_; }

  // The variable is just `value`, if the gate allows the rule. `sentence` is given the phrasebook and the
  // operation as it was written.
  template <class Sentence>
  auto become(Rule rule, Simple value, Sentence sentence) -> bool {
    if (!s.gate.allow(rule)) return false;
    return become_as_allowed(rule, [&] { return value; }, sentence);
  }
  // For a rule that has asked the gate itself. `make_value` may add statements, which go before this one.
  template <class MakeValue, class Sentence>
  auto become_as_allowed(Rule rule, MakeValue make_value, Sentence sentence) -> bool {
    s.draft->removed += removal_of(item_.statement);
    const trace::NodeId next_row = std::exchange(s.block->row, item_.row);
    const Simple value = make_value();
    s.block->row = next_row;
    const trace::NodeId row = bind_to(value);
    s.step(
        rule, row, origin(), [&](trace::Phrasebook& words) { return sentence(words, written(words)); },
        because());
    return true;
  }
  // Another primitive gives the same. Simplification goes on with that one, so this ends nothing.
  template <class Sentence>
  void rewrite(Rule rule, const Primitive& replacement, std::initializer_list<Simple> operands,
               Sentence sentence) {
    if (!s.gate.allow(rule)) return;
    const trace::Atom before = s.recorder != nullptr ? written(s.recorder->words) : trace::Atom{};
    const Because reasons = because();
    replace_by(replacement, operands);
    s.step(
        rule, item_.row, origin(), [&](trace::Phrasebook& words) { return sentence(words, before); },
        reasons);
  }
  // The operands cannot be what the primitive needs, so this code cannot run.
  auto become_invalid() -> bool;
  // The primitive stays. `learn` adds what its result teaches about other names.
  template <class Learn>
  auto stay(Type result, Learn learn) -> bool {
    s.typing().define(var, result);
    learn();
    finish_staying();
    return true;
  }
  auto stay(Type result) -> bool {
    return stay(result, [] {});
  }

  // As in ", because x is 3", for the operands that were replaced. Nothing if none was.
  auto substitutions(trace::Phrasebook& words) const -> trace::Atom;

 private:
  auto written(trace::Phrasebook& words) const -> trace::Atom;
  auto because() const -> Because;
  auto bind_to(Simple value) -> trace::NodeId;
  void replace_by(const Primitive& replacement, std::initializer_list<Simple> operands);
  void finish_staying();

  Item item_;
  std::vector<Simple> written_args_;  // Only when tracing.
  OperationId operation_;
  bool has_substitutions_ = false;
  bool is_unreachable_ = false;
};

// The families of primitives. Each ends the binding.
auto simplify_arithmetic(Binding& let) -> bool;  // arithmetic.cpp
auto simplify_projection(Binding& let) -> bool;  // projections.cpp
auto simplify_inspection(Binding& let) -> bool;  // inspections.cpp
auto simplify_allocation(Binding& let) -> bool;  // allocations.cpp

// A test of a three-way comparison against 0 becomes `comparison` on its operands.
void compare_directly(Binding& let, Op comparison);

// What they share, in let.cpp.
auto reuse_common_subexpression(Binding& let) -> bool;
// Ends the binding with an earlier equal operation's value, or else has it stay for later ones to find.
auto stay_for_reuse(Binding& let, Type result) -> bool;

}  // namespace flambdascope
