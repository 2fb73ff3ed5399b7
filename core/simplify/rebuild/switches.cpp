// Switches on the way up. Once the arms' jumps are known, a switch whose arms all go to one place may be a
// jump with a computed argument.
#include <algorithm>
#include <ranges>

#include "simplify/lifting/lifting.h"
#include "simplify/rebuild/rebuilder.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

// Replaces the block's switch by lets and then a jump.
class Replacement {
 public:
  Replacement(Rebuilder& up, Block& block, Simple scrutinee)
      : up_(up), s_(up.s), block_(block), scrutinee_(scrutinee) {}

  auto bind(const Primitive& primitive, std::initializer_list<Simple> args) -> Simple {
    const VarId var = s_.new_variable("t", result_kind(primitive), block_.origin);
    lets_.push_back({LetPrimitive{var, primitive, s_.terms.list(args)}, block_.origin});
    return var;
  }

  // What was untagged to give the scrutinee is still there only if flow analysis found it live.
  auto tagged_scrutinee() -> Simple {
    const Simple original = s_.resolve(block_.tagged_scrutinee);
    const VariableState* state = s_.state_of(original);
    return original && (state == nullptr || state->is_live) ? original
                                                            : bind({.op = Op::tag_imm}, {scrutinee_});
  }

  template <class Sentence>
  auto finish(Rule rule, const Terminator& terminator, Sentence sentence) -> bool {
    ++s_.draft->removed.branches;
    up_.terminate(block_, terminator, true);
    trace::NodeId row = block_.row;
    for (const Statement& let : lets_ | std::views::reverse) row = up_.prepend_new(block_, let, row);
    s_.step(rule, block_.row, block_.origin, sentence);
    return true;
  }

 private:
  Rebuilder& up_;
  Simplifier& s_;
  Block& block_;
  Simple scrutinee_;
  std::vector<Statement> lets_;
};

// A switch whose arms are plain jumps to one continuation, each passing one constant or symbol.
struct Selection {
  Simple scrutinee;
  std::span<const Arm> arms;
  std::vector<Simple> passed;

  auto jump_with(Terms& terms, Simple arg) const -> Jump { return {arms[0].jump.target, terms.list({arg})}; }
  // Whether each arm passes the integer that `expected` gives for its discriminant.
  template <class Expected>
  auto passes(const Terms& terms, Kind kind, Expected expected) const -> bool {
    return std::ranges::equal(arms, passed, [&](const Arm& arm, Simple arg) {
      return arg.is_const() && terms.kind_of(arg) == kind &&
             terms.value_of(arg) == expected(arm.discriminant);
    });
  }
};

//   switch c | 0 → k (0) | 1 → k (1)    becomes    jump k (tag c)
auto switch_to_identity(Simplifier& s, Replacement& out, const Selection& selection) -> bool {
  const Kind kind = s.terms.kind_of(selection.passed[0]);
  if ((kind != Kind::value && kind != Kind::immediate) || !selection.passes(s.terms, kind, std::identity{}) ||
      !s.gate.allow(Rule::identity_switch)) {
    return false;
  }
  const Simple arg = kind == Kind::value ? out.tagged_scrutinee() : selection.scrutinee;
  return out.finish(Rule::identity_switch, selection.jump_with(s.terms, arg), [&](Phrasebook& words) {
    return words.say("Each arm passes on the very number that chose it, so the switch is a jump with {0}.",
                     arg);
  });
}

//   switch c | 0 → k (1) | 1 → k (0)    becomes    jump k (not (tag c))
auto switch_to_negation(Simplifier& s, Replacement& out, const Selection& selection) -> bool {
  const bool is_on_boolean = selection.arms.size() == 2 && selection.arms[0].discriminant == 0 &&
                             selection.arms[1].discriminant == 1;
  if (!is_on_boolean || !selection.passes(s.terms, Kind::value, [](int64_t value) { return 1 - value; }) ||
      !s.gate.allow(Rule::negation_switch)) {
    return false;
  }
  const Simple negated = out.bind({.op = Op::boolean_not}, {out.tagged_scrutinee()});
  return out.finish(Rule::negation_switch, selection.jump_with(s.terms, negated), [&](Phrasebook& words) {
    return words.say("False passes true and true passes false, so the switch is a negation.");
  });
}

//   switch c | 0 → k (10) | 1 → k (15) | 2 → k (20)    becomes    jump k (tag c * 5 + 10)
auto switch_to_arithmetic(Simplifier& s, Replacement& out, const Selection& selection) -> bool {
  Terms& terms = s.terms;
  if (!selection.passed[0].is_const() || !selection.passed[1].is_const()) return false;
  const int bits = int_bits(terms.width());
  const auto offset = static_cast<uint64_t>(terms.value_of(selection.passed[0]));
  const uint64_t slope = static_cast<uint64_t>(terms.value_of(selection.passed[1])) - offset;
  const auto on_line = [&](int64_t value) {
    return wrap((static_cast<uint64_t>(value) * slope) + offset, bits);
  };
  if (!selection.passes(terms, Kind::value, on_line) || !s.gate.allow(Rule::affine_switch)) return false;

  const Simple factor = terms.tagged(wrap(slope, bits));
  Simple value = out.tagged_scrutinee();
  if (slope != 1) value = out.bind({.op = Op::int_mul}, {value, factor});
  if (offset != 0) value = out.bind({.op = Op::int_add}, {value, selection.passed[0]});
  return out.finish(Rule::affine_switch, selection.jump_with(terms, value), [&](Phrasebook& words) {
    return words.say("The arms pass numbers that start at {0} and go up by {1}, so the switch is arithmetic.",
                     selection.passed[0], factor);
  });
}

//   switch c | 0 → k (a) | 1 → k (b) | 2 → k (d)    becomes    jump k ($table.(tag c))
auto switch_to_table(Simplifier& s, Replacement& out, const Selection& selection, Origin origin) -> bool {
  const Kind kind = s.terms.kind_of(selection.passed[0]);
  if ((kind != Kind::value && kind != Kind::float64) || !s.gate.allow(Rule::table_switch)) return false;
  const StaticData data{
      .form = StaticData::Form::array, .kind = kind, .fields = s.terms.list(selection.passed)};
  const Simple table = define_constant(s, data, "table", origin);
  const bool of_integers = kind == Kind::value && std::ranges::all_of(selection.passed, &Simple::is_const);
  const Simple value = out.bind({.op = Op::array_load, .kind = kind, .immediate = of_integers},
                                {table, out.tagged_scrutinee()});
  return out.finish(Rule::table_switch, selection.jump_with(s.terms, value), [&](Phrasebook& words) {
    return words.say("Each arm only passes a constant, so the switch is a look-up in the static {0}.", table);
  });
}

auto replace_switch(Rebuilder& up, Block& block, Simple scrutinee, std::span<const Arm> arms) -> bool {
  Simplifier& s = up.s;
  Replacement out(up, block, scrutinee);
  if (arms.empty()) {
    return out.finish(
        Rule::jump_to_invalid, Invalid{s.terms.intern("no arm is possible")}, [](Phrasebook& words) {
          return words.say("No arm leads to code that can run, so the switch cannot run either.");
        });
  }
  const Jump& first = arms[0].jump;
  if (std::ranges::all_of(arms, [&](const Arm& arm) { return up.is_same(arm.jump, first); }) &&
      s.gate.allow(Rule::merge_arms)) {
    return out.finish(Rule::merge_arms, first, [&](Phrasebook& words) {
      return words.say("Every arm makes the same jump to {0}, so there is nothing to choose.", first.target);
    });
  }

  Selection selection{scrutinee, arms, {}};
  for (const Arm& arm : arms) {
    const Jump& jump = arm.jump;
    if (jump.target != first.target || jump.trap.handler || jump.args.size != 1 ||
        s.terms[jump.args][0].is_var())
      return false;
    selection.passed.push_back(s.terms[jump.args][0]);
  }
  if (switch_to_identity(s, out, selection) || switch_to_negation(s, out, selection)) return true;
  const bool is_dense =
      arms.size() >= 3 && arms.front().discriminant == 0 && arms.back().discriminant == std::ssize(arms) - 1;
  return is_dense &&
         (switch_to_arithmetic(s, out, selection) || switch_to_table(s, out, selection, block.origin));
}

}  // namespace

void rebuild_switch(Rebuilder& up, Block& block, const Switch& term) {
  Simplifier& s = up.s;
  const auto written = s.terms[term.arms];
  std::vector<Arm> arms;
  std::vector<Label*> wrappers;
  uint32_t shortcuts = 0;
  const Simple scrutinee = s.resolve(term.scrutinee);
  bool has_changed = scrutinee != term.scrutinee;
  for (size_t i = 0; i < written.size(); ++i) {
    const Use& use = *block.uses[i];
    if (up.env.find_continuation(*use.target) == ContinuationInEnv::invalid) continue;
    RewrittenJump rewritten = up.rewrite(use, written[i].jump.trap);
    shortcuts += rewritten.took_shortcut ? 1 : 0;
    if (!rewritten.lets.empty()) {
      wrappers.push_back(&up.make_wrapper(block, {}, rewritten));
      rewritten.jump = {wrappers.back()->handler.cont};
    }
    has_changed = has_changed || !up.is_same(rewritten.jump, written[i].jump);
    arms.push_back({written[i].discriminant, rewritten.jump});
  }

  const size_t invalid = written.size() - arms.size();
  const Switch rebuilt{scrutinee, has_changed || invalid > 0 ? s.terms.list(arms) : term.arms};
  const auto note_change = [&] {
    const Rule rule = invalid > 0     ? Rule::jump_to_invalid
                      : shortcuts > 0 ? Rule::take_shortcut
                                      : Rule::rewrite_use;
    s.step(rule, block.row, block.origin, [&](Phrasebook& words) {
      if (invalid > 0)
        return words.say("The switch loses {0} that led to code that can never run.",
                         words.count(std::ssize(written) - std::ssize(arms), "arm"));
      if (shortcuts > 0)
        return words.say("The switch takes over the jump of each handler that did nothing else, in {0}.",
                         words.count(shortcuts, "arm"));
      return words.say("The arms are brought into line with the handlers that they go to.");
    });
  };
  has_changed = has_changed || invalid > 0;
  if (!wrappers.empty()) {
    up.terminate(block, rebuilt, true);
    up.bind_wrappers(block, wrappers);
    return note_change();
  }
  if (has_changed && !arms.empty()) {
    s.redraw_terminator(block, rebuilt);
    note_change();
  }
  if (!replace_switch(up, block, scrutinee, arms)) up.terminate(block, rebuilt, false);
}

}  // namespace flambdascope
