// On the way down: is a join that ends in a switch worth copying for each of its uses? It is if they decide
// the switch. The copies are made from this pass's result, in continuations.cpp.
#include "simplify/join_points.h"
#include "simplify/specialise/pattern.h"
#include "simplify/specialise/specialise.h"
#include "terms/cost_metrics.h"
#include "terms/traverse.h"
#include "types/provers.h"

namespace flambdascope {
namespace {

using trace::Atom;
using trace::Phrasebook;

constexpr int32_t specialisation_threshold = 40;
constexpr size_t lifting_budget = 100;
constexpr size_t most_uses = 16;
constexpr size_t longest_history = 40;

// What this traversal has met between the start of a join's handler and its switch.
struct Traversal {
  const Label* join = nullptr;
  std::vector<const Statement*> replay_history{};  // Its bindings, in order.
  std::vector<VarId> variables{};                  // Its parameters, and what those bind.
  std::vector<ContId> continuations{};             // They are to be lifted out, not copied.
  std::vector<CodeId> must_inline{};               // Each copy keeps these inlined, without asking again.
  const char* veto = nullptr;

  auto lifting_cost() const -> size_t { return variables.size() * continuations.size(); }
};

void look_at(const Terms& terms, const Statement& statement, Traversal& traversal) {
  if (const InliningId link = statement.origin.inlining; link && link != traversal.join->origin.inlining) {
    if (std::ranges::count(traversal.must_inline, terms[link].callee) == 0)
      traversal.must_inline.push_back(terms[link].callee);
  }
  match(
      statement.form, [](const auto&) {},
      [&](const LetPrimitive& let) {
        traversal.replay_history.push_back(&statement);
        traversal.variables.push_back(let.var);
      },
      [&](const LetClosures&) { traversal.veto = "it makes a closure"; },
      [&](const LetSymbol&) { traversal.veto = "it defines static data"; },
      [&](const LetCont& let) {
        for (const Handler& handler : terms[let.handlers]) traversal.continuations.push_back(handler.cont);
      });
}

// Nothing unless the current block is the straight continuation of a join.
auto traversal_so_far(Simplifier& s) -> std::optional<Traversal> {
  std::vector<const Block*> blocks{s.block};
  while (blocks.back()->label != nullptr && blocks.back()->label->has_single_inlinable_use)
    blocks.push_back(blocks.back()->label->uses[0]->block);
  const Label* join = blocks.back()->label;
  if (join == nullptr || join->recursive || join->handler.is_exception_handler || join->uses.size() < 2 ||
      join->uses.size() > most_uses) {
    return std::nullopt;
  }
  Traversal traversal{.join = join, .variables = join->params};
  if (s.context().at_unit_toplevel) traversal.veto = "it is at toplevel, and runs once";
  for (const Block* block : blocks | std::views::reverse) {
    for (const Item& item : block->items) look_at(s.terms, item.statement, traversal);
  }
  // Those on the way here have become part of the handler.
  std::erase_if(traversal.continuations, [&](ContId cont) { return s.labels[cont]->block != nullptr; });
  return traversal.replay_history.size() <= longest_history ? std::optional(traversal) : std::nullopt;
}

// Goes through the bindings again, knowing what one use knows.
class Replay {
 public:
  Replay(Simplifier& s, const Traversal& traversal, const Use& use) : terms_(s.terms), env_(use.env.typing) {
    for (size_t i = 0; i < traversal.join->params.size(); ++i)
      types_.emplace_back(traversal.join->params[i], argument_type(use, i));
    for (const Statement* statement : traversal.replay_history) {
      const auto& let = std::get<LetPrimitive>(statement->form);
      types_.emplace_back(let.var, result_of(let));
      if (!env_.simple_for(types_.back().second)) size_left += size_of_statement(terms_, *statement);
    }
  }

  auto number(Simple operand) const -> std::optional<int64_t> {
    const auto numbers = possible_numbers(env_, type_of(operand), 1);
    return numbers && numbers->size() == 1 ? std::optional(numbers->front()) : std::nullopt;
  }

  int32_t size_left = 0;

 private:
  auto type_of(Simple operand) const -> Type {
    const auto found = std::ranges::find(types_, operand, &std::pair<Simple, Type>::first);
    return found != types_.end() ? found->second : operand;
  }
  auto truth(std::optional<bool> answer) const -> Type {
    return answer ? Type(terms_.naked(*answer)) : Type{};
  }

  auto result_of(const LetPrimitive& let) const -> Type {
    const auto args = terms_[let.args];
    const Op op = let.primitive.op;
    if (args.empty() || args.size() > 2 || effects_of(let.primitive) != Effects::none) return {};
    const Type first = type_of(args[0]);
    if (op == Op::is_int) return truth(prove_is_int(env_, first));
    if (specialise::is_projection(let.primitive)) return project(env_, first, let.primitive);
    if (op == Op::get_tag) {
      const auto tags = possible_tags(env_, first);
      return tags && tags->size() == 1 ? Type(terms_.naked(tags->front())) : Type{};
    }
    if (op == Op::phys_eq || op == Op::phys_ne) {
      const Type second = type_of(args[1]);
      const auto same = first.is_alias() && second.is_alias()
                            ? prove_physical_equality(env_, first.alias(), second.alias())
                            : std::nullopt;
      return same ? truth(*same == (op == Op::phys_eq)) : Type{};
    }
    std::vector<int64_t> numbers;
    for (const Simple arg : args) {
      const auto known = number(arg);
      if (!known) return {};
      numbers.push_back(*known);
    }
    const auto result = evaluate_on_numbers(let.primitive, numbers, terms_.width());
    return result ? Type(terms_.constant(result_kind(let.primitive), *result)) : Type{};
  }

  Terms& terms_;
  const TypingEnv& env_;
  std::vector<std::pair<Simple, Type>> types_;
};

// For each use, the value that it fixes for the scrutinee.
struct JoinAnalysis {
  std::vector<std::optional<int64_t>> values;
  size_t known = 0;
  int32_t specialisation_cost = 0;  // What would be left in the copies.
};

auto analyse_join(Simplifier& s, const Traversal& traversal, Simple scrutinee) -> JoinAnalysis {
  JoinAnalysis analysis;
  for (const Use* use : traversal.join->uses) {
    const Replay replay(s, traversal, *use);
    if (!analysis.values.emplace_back(replay.number(scrutinee))) continue;
    ++analysis.known;
    analysis.specialisation_cost += replay.size_left;
  }
  return analysis;
}

auto facts_of(Phrasebook& words, const Traversal& traversal, const JoinAnalysis& analysis, Simple scrutinee)
    -> std::vector<trace::Fact> {
  std::vector<trace::Fact> facts;
  const auto add = [&](const char* key, Atom value) {
    facts.push_back({Section::specialisation, words.atom(key), value});
  };
  const auto list = [&](const auto& names) { return names.empty() ? words.atom("none") : words.atom(names); };
  const auto replayed = std::span(traversal.variables).subspan(traversal.join->params.size());
  add("variables in this handler", list(traversal.variables));
  add("continuations to lift", list(traversal.continuations));
  add("lifting cost", words.type("{0} of {1}", traversal.lifting_cost(), lifting_budget));
  add("replay history", list(replayed));
  add("must inline", list(traversal.must_inline));
  add("specialisation cost",
      traversal.veto != nullptr
          ? words.type("vetoed: {0}", traversal.veto)
          : words.type("{0} of {1}", analysis.specialisation_cost, specialisation_threshold));
  facts.push_back({Section::join_analysis, words.atom(scrutinee),
                   words.each("{0* | }", analysis.values, [&](std::optional<int64_t> value) {
                     return value ? words.atom(*value) : words.atom("unknown");
                   })});
  return facts;
}

auto objection(const Traversal& traversal, const JoinAnalysis& analysis) -> const char* {
  if (traversal.veto != nullptr) return traversal.veto;
  if (analysis.known + 1 < analysis.values.size()) return "more than one use leaves it undecided";
  if (traversal.lifting_cost() > lifting_budget)
    return "lifting its continuations would add too many parameters";
  return analysis.specialisation_cost > specialisation_threshold ? "the copies would be too large" : nullptr;
}

}  // namespace

void weigh_match(Simplifier& s, const Switch& term) {
  if (!s.specialisations->is_on || !s.gate.enables(Rule::specialise_continuation) ||
      s.context().inlining != Context::Inlining::allowed || s.specialisations->open_functors > 0) {
    return;
  }
  const auto traversal = traversal_so_far(s);
  if (!traversal) return;
  const JoinAnalysis analysis = analyse_join(s, *traversal, term.scrutinee);
  if (analysis.known == 0) return;

  const ContId join = traversal->join->handler.cont;
  const char* const against = objection(*traversal, analysis);
  if (against == nullptr) s.specialisations->matches.insert(join);
  std::vector<trace::Fact> facts;
  if (s.recorder != nullptr) facts = facts_of(s.recorder->words, *traversal, analysis, term.scrutinee);
  const trace::VersionId before = s.typing().version;
  for (const trace::Fact& fact : facts)
    s.recorder->change(s.typing().version, fact.section, fact.key, fact.value);
  s.store.deciding = facts;
  s.step(Rule::weigh_match, s.block->row, s.block->origin, [&](Phrasebook& words) {
    const Atom verdict = against != nullptr ? words.say("but it is not copied: {0}", against)
                                            : words.say("so it will be copied for each, at a cost of {0}",
                                                        analysis.specialisation_cost);
    return words.say("{0} ends in a switch that {1} of its {2} uses decide, {3}.", join, analysis.known,
                     analysis.values.size(), verdict);
  });
  s.store.deciding = {};
  s.typing().version = before;
}

}  // namespace flambdascope
