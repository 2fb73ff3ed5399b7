// A switch on the way down: each arm learns which value the scrutinee had, and an arm that cannot is deleted.
//
//   let t = is_int x in switch t | 0 → a | 1 → b        in `a`, x is a block; in `b`, an integer
#include "simplify/specialise/specialise.h"
#include "types/describe.h"
#include "types/meet.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

struct Outcome {
  Arm arm;
  DownwardsEnv env;
  bool is_possible = false;
};

auto try_arms(Simplifier& s, const Switch& term) -> std::vector<Outcome> {
  std::vector<Outcome> outcomes;
  outcomes.reserve(term.arms.size);
  for (const Arm& arm : s.terms[term.arms]) {
    Outcome& outcome = outcomes.emplace_back(arm, s.env);
    outcome.is_possible = add_equation(outcome.env.typing, term.scrutinee, s.terms.naked(arm.discriminant));
    if (!outcome.is_possible) outcome.env = s.env;
  }
  return outcomes;
}

// Why arms are impossible, as a clause.
auto reason(Simplifier& s, Phrasebook& words, Simple scrutinee) -> trace::Atom {
  if (scrutinee.is_const()) return words.say("The switch is on the constant {0}", scrutinee);
  const Type type = s.typing().expand(scrutinee);
  const Head head = s.typing().head(type);
  if (const auto* relation = std::get_if<Relation>(&head)) {
    return words.say("{0} has the type {1}", relation->subject,
                     describe(s.store.typing, s.typing().expand(relation->subject)));
  }
  return words.say("{0} can only be {1}", scrutinee, describe(s.store.typing, type));
}

void fold_switch(Simplifier& s, const Switch& term, const std::vector<Outcome>& left,
                 Simple written_scrutinee) {
  Block& block = *s.block;
  ++s.draft->removed.branches;
  const trace::Atom why =
      s.recorder != nullptr ? reason(s, s.recorder->words, term.scrutinee) : trace::Atom{};
  if (left.empty()) {
    make_invalid(s, block.row, block.origin, "no arm is possible");
    return s.step(Rule::fold_switch, block.row, block.origin,
                  [&](Phrasebook& words) {
                    return words.say("{0}, which no arm takes, so this code can never run.", why);
                  },
                  {written_scrutinee});
  }
  const Arm& arm = left[0].arm;
  s.env = left[0].env;
  block.terminator = arm.jump;
  s.redraw_terminator(block, arm.jump);
  s.step(Rule::fold_switch, block.row, block.origin,
         [&](Phrasebook& words) {
           return words.say("{0}, so only arm {1} can be taken, and it becomes a jump.", why,
                            arm.discriminant);
         },
         {written_scrutinee});
  simplify_jump(s, arm.jump);
}

}  // namespace

void simplify_switch(Simplifier& s, Switch term, Simple written_scrutinee) {
  Block& block = *s.block;
  std::vector<Outcome> outcomes = try_arms(s, term);
  const auto possible = static_cast<uint32_t>(std::ranges::count_if(outcomes, &Outcome::is_possible));
  const uint32_t impossible = term.arms.size - possible;
  const bool folds = possible <= 1 && s.gate.allow(Rule::fold_switch);
  const bool narrows = possible > 1 && impossible > 0 && s.gate.allow(Rule::narrow_switch);
  if (folds || narrows) std::erase_if(outcomes, [](const Outcome& outcome) { return !outcome.is_possible; });
  if (folds) return fold_switch(s, term, outcomes, written_scrutinee);

  weigh_match(s, term);
  for (const Outcome& outcome : outcomes) {
    record_use(s, Use::Sort::arm, outcome.arm.jump.target, s.terms[outcome.arm.jump.args], outcome.env);
  }
  block.tagged_scrutinee = s.env.find_cse(s.store.intern({.op = Op::tag_imm}, {&term.scrutinee, 1}));
  if (!narrows) {
    return s.minor_step(Rule::note_use, block.row, block.origin, [&](Phrasebook& words) {
      return words.say("The switch stays. Each arm will know which value {0} had.", term.scrutinee);
    });
  }

  std::vector<Arm> arms;
  for (const Outcome& outcome : outcomes) arms.push_back(outcome.arm);
  term.arms = s.terms.list(arms);
  block.terminator = term;
  s.redraw_terminator(block, term);
  s.step(Rule::narrow_switch, block.row, block.origin,
         [&](Phrasebook& words) {
           const trace::Atom why = reason(s, words, term.scrutinee);
           return words.say("{0}, which rules out {1}.", why, words.count(impossible, "arm"));
         },
         {written_scrutinee});
}

}  // namespace flambdascope
