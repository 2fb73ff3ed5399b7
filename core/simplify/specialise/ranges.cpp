#include "simplify/specialise/ranges.h"

#include "simplify/specialise/rewriter.h"
#include "target/integer.h"

namespace flambdascope::specialise {
namespace {

// These bound the work for one question.
constexpr uint32_t deepest_proof = 9;
constexpr int32_t steps_per_proof = 300;
constexpr int32_t steps_per_unfolding = 40;
constexpr uint32_t deepest_unfolding = 4;
constexpr uint32_t furthest_dominator = 48;

}  // namespace

auto is_integer_test(const Primitive& primitive) -> bool {
  return (primitive.op >= Op::int_eq && primitive.op <= Op::int_ge) || primitive.op == Op::phys_eq ||
         primitive.op == Op::phys_ne;
}

RangeProver::RangeProver(const FlowGraph& graph) : graph_(graph), terms_(graph.terms) {
  numbers_.push_back({.home = graph.nodes().front()});
  find_dominators();
  for (const Node* node : graph.nodes()) {
    for (size_t i = 0; i < node->params.size(); ++i) {
      const NumberId number = add_number(*node, terms_[node->params[i]].kind);
      if (node->cont) numbers_[number].parameter = i;
      terms_by_name_[node->params[i]] = {number};
    }
    for (const Statement& statement : node->statements) {
      if (const auto* let = std::get_if<LetPrimitive>(&statement.form)) define(*node, *let);
    }
  }
}

void RangeProver::find_dominators() {
  for (const Node* node : graph_.nodes()) {
    const Node* nearest = nullptr;
    for (const Edge& edge : node->incoming) {
      const Node* other = edge.from;
      if (other->order >= node->order) continue;
      while (nearest != nullptr && other != nearest) {
        const Node*& later = nearest->order > other->order ? nearest : other;
        later = dominators_[later->order];
      }
      nearest = other;
    }
    dominators_.push_back(nearest != nullptr ? nearest : node->parent);
  }
}

auto RangeProver::dominates(const Node& first, const Node& second) const -> bool {
  const Node* node = &second;
  for (uint32_t steps = 0; node->order > first.order && steps < furthest_dominator; ++steps) {
    if (first.holds(*node)) return true;
    node = dominators_[node->order];
  }
  return node == &first;
}

auto RangeProver::add_number(const Node& home, Kind kind) -> NumberId {
  const int bits = kind == Kind::float64 ? 64 : integer_bits(kind, terms_.width());
  numbers_.push_back({&home, integer::min_value(bits), integer::max_value(bits)});
  return size_of(numbers_) - 1;
}

auto RangeProver::written_term(Simple operand) -> Term {
  if (operand.is_const()) return {zero, terms_.value_of(operand)};
  const auto found = operand.is_var() ? terms_by_name_.find(operand.var()) : terms_by_name_.end();
  return found != terms_by_name_.end() ? found->second
                                       : Term{add_number(*graph_.nodes().back(), Kind::value)};
}

// What can be unfolded where it is defined is unfolded once and for all, so that facts about it are about
// what it was made from.
auto RangeProver::term_of(Simple operand) -> Term {
  const Term written = written_term(operand);
  Number& number = numbers_[written.base];
  if (number.definition != nullptr && unfolding_ < deepest_unfolding &&
      !std::exchange(number.was_unfolded, true)) {
    Facts hypotheses = std::exchange(hypotheses_, {});
    const int32_t fuel = std::exchange(fuel_, steps_per_unfolding);
    ++unfolding_;
    number.unfolded = unfold({written.base}, {*number.home, std::nullopt}, deepest_proof / 2);
    --unfolding_;
    fuel_ = fuel;
    hypotheses_ = std::move(hypotheses);
  }
  return number.unfolded ? *number.unfolded + written.offset : written;
}

void RangeProver::define(const Node& node, const LetPrimitive& let) {
  const Primitive& primitive = let.primitive;
  const Op op = primitive.op;
  const auto args = terms_[let.args];
  const auto bits = [&](Kind kind) { return integer_bits(kind, terms_.width()); };
  if (is_integer_test(primitive)) tests_[let.var] = &let;
  const bool converts =
      op == Op::convert_number && primitive.kind != Kind::float64 && result_kind(primitive) != Kind::float64;
  if (op == Op::tag_imm || op == Op::untag_imm ||
      (converts && bits(primitive.kind) <= bits(result_kind(primitive)))) {
    const Term same = written_term(args[0]);
    terms_by_name_[let.var] = same;
    return;
  }

  const bool is_length = op == Op::array_length || op == Op::string_length;
  const auto known = is_length ? lengths_.find(args[0].bits()) : lengths_.end();
  if (known != lengths_.end() && known->second.first == primitive) {
    terms_by_name_[let.var] = {known->second.second};
    return;
  }
  // A length never changes, so it is as old as what has it.
  const Node& home = !is_length         ? node
                     : args[0].is_var() ? *numbers_[written_term(args[0]).base].home
                                        : *graph_.nodes().front();
  const NumberId id = add_number(home, result_kind(primitive));
  terms_by_name_[let.var] = {id};
  Number& number = numbers_[id];
  if (converts || op <= Op::int_asr) number.definition = &let;
  const auto limit = [&](Wide most) { std::tie(number.least, number.most) = std::pair<Wide, Wide>{0, most}; };
  if (is_length) {
    lengths_[args[0].bits()] = {primitive, id};
    limit(std::min(number.most, Wide{most_block_words(terms_.width())} * (word_bits(terms_.width()) / 8)));
  }
  if (op == Op::string_load && primitive.index <= 16) limit((Wide{1} << primitive.index) - 1);
  if (op == Op::int_lsr && args[1].is_const()) {
    const int64_t count = terms_.value_of(args[1]);
    if (count > 0 && count < bits(primitive.kind)) limit(number.most >> (count - 1));
  }
}

// Facts

void RangeProver::add_facts(const Edge& edge, Facts& facts) {
  const Ending& ending = edge.from->ending;
  if (ending.sort != Ending::Sort::branch || !ending.subject.is_var()) return;
  const auto test = tests_.find(ending.subject.var());
  if (test == tests_.end()) return;
  const Primitive& primitive = test->second->primitive;
  const Op op = primitive.op;
  const bool holds = ending.exits[edge.exit].discriminant != 0;
  Term a = term_of(terms_[test->second->args][0]);
  Term b = term_of(terms_[test->second->args][1]);
  if (op == Op::int_eq || op == Op::int_ne || op == Op::phys_eq || op == Op::phys_ne) {
    const bool differs = holds == (op == Op::int_ne || op == Op::phys_ne);
    facts.push_back({a, b, differs});
    return facts.push_back({b, a, differs});
  }
  if (holds == (op == Op::int_gt || op == Op::int_ge)) std::swap(a, b);
  const bool is_strict = holds == (op == Op::int_lt || op == Op::int_gt);
  if (primitive.is_unsigned) {
    if (numbers_[b.base].least + b.offset < 0) return;
    facts.push_back({{}, a});
  }
  facts.push_back({a + (is_strict ? 1 : 0), b});
}

auto RangeProver::facts_at(const Node& node) -> Facts {
  Facts facts;
  const Node* at = &node;
  for (uint32_t steps = 0; at != nullptr && steps < furthest_dominator; ++steps) {
    const auto is_entry = [&](const Edge& edge) { return edge.from->order < at->order; };
    if (std::ranges::count_if(at->incoming, is_entry) == 1)
      add_facts(*std::ranges::find_if(at->incoming, is_entry), facts);
    at = dominators_[at->order];
  }
  for (const Fact& hypothesis : hypotheses_) {
    if (dominates(*hypothesis.within, node)) facts.insert(facts.begin(), hypothesis);
  }
  return facts;
}

auto RangeProver::facts_of(const Place& place) -> const Facts& {
  if (!place.facts) place.facts = facts_at(place.node);
  return *place.facts;
}

// Proofs

// The term with a constant addition or a conversion undone, if that did not wrap round.
auto RangeProver::unfold(Term term, const Place& place, uint32_t depth) -> std::optional<Term> {
  const Number& number = numbers_[term.base];
  if (number.definition == nullptr) return std::nullopt;
  const Op op = number.definition->primitive.op;
  const auto args = terms_[number.definition->args];
  const Term first = term_of(args[0]);
  const Term last = term_of(args.back());
  Term exact = first;
  if (op == Op::int_add && (first.base == zero || last.base == zero)) {
    exact = {std::max(first.base, last.base), first.offset + last.offset};
  } else if (op == Op::int_sub && last.base == zero) {
    exact = first + -last.offset;
  } else if (op != Op::convert_number) {
    return std::nullopt;
  }
  const bool fits =
      at_most(exact, {zero, number.most}, place, depth) && at_most({zero, number.least}, exact, place, depth);
  return fits ? std::optional(exact + term.offset) : std::nullopt;
}

auto RangeProver::by_definition(Term a, Term b, const Place& place, uint32_t depth) -> bool {
  const auto holds = [&](Term lesser, Term greater) { return at_most(lesser, greater, place, depth); };
  const auto is_at_least = [&](Term term, Wide least) { return holds({zero, least}, term); };
  for (const bool is_lesser : {true, false}) {
    const Term term = is_lesser ? a : b;
    if (const auto exact = unfold(term, place, depth)) {
      if (is_lesser ? holds(*exact, b) : holds(a, *exact)) return true;
      continue;
    }
    const LetPrimitive* let = numbers_[term.base].definition;
    if (let == nullptr || let->args.size != 2) continue;
    const Term x = term_of(terms_[let->args][0]);
    const Term y = term_of(terms_[let->args][1]);
    // Says whether the goal follows if the number lies from 0 up to `most`.
    const auto follows_from = [&](Term most) {
      return is_lesser ? holds(most + term.offset, b) : holds(a, {zero, term.offset});
    };
    switch (let->primitive.op) {
      case Op::int_and:
        if ((follows_from(y) && is_at_least(y, 0)) || (follows_from(x) && is_at_least(x, 0))) return true;
        break;
      case Op::int_mod:
        // A divisor is never 0.
        if (follows_from(y + -1) && is_at_least(is_lesser ? y : x, 0)) return true;
        break;
      case Op::int_div:
        if (follows_from(x) && is_at_least(x, 0) && is_at_least(y, 0)) return true;
        break;
      case Op::int_asr:
      case Op::int_lsr:
        if (follows_from(x) && is_at_least(x, 0)) return true;
        break;
      case Op::int_sub:
        if (follows_from(x) && is_at_least(y, 0) && holds(y, x)) return true;
        break;
      default:
        break;
    }
  }
  return false;
}

auto RangeProver::by_facts(Term a, Term b, const Place& place, uint32_t depth) -> bool {
  const auto holds = [&](Term lesser, Term greater) { return at_most(lesser, greater, place, depth); };
  return std::ranges::any_of(facts_of(place), [&](const Fact& fact) {
    // What is at most something and differs from it is less.
    const Wide gap = fact.only_differs ? 1 : 0;
    const auto is_sound = [&] { return !fact.only_differs || holds(fact.lesser, fact.greater); };
    return (a.base != zero && a.base == fact.lesser.base &&
            holds(fact.greater + (a.offset - fact.lesser.offset - gap), b) && is_sound()) ||
           (b.base != zero && b.base == fact.greater.base &&
            holds(a, fact.lesser + (b.offset - fact.greater.offset + gap)) && is_sound());
  });
}

// A parameter satisfies what all its arguments do. In a loop, the last turn may be taken to have done so.
auto RangeProver::by_induction(Term a, Term b, uint32_t depth) -> bool {
  const bool is_first = numbers_[a.base].home->order >= numbers_[b.base].home->order;
  const Node& node = *numbers_[is_first ? a.base : b.base].home;
  const auto is_settled_on_entry = [&](Term term) {
    const Number& number = numbers_[term.base];
    return number.home == &node ? number.parameter.has_value() : dominates(*number.home, node);
  };
  const auto is_under_way = [&](const Fact& fact) {
    return fact.lesser.base == a.base && fact.greater.base == b.base;
  };
  if (!is_settled_on_entry(a) || !is_settled_on_entry(b) || node.incoming.empty() ||
      std::ranges::any_of(hypotheses_, is_under_way)) {
    return false;
  }
  hypotheses_.push_back({a, b, false, &node});
  const bool holds = std::ranges::all_of(node.incoming | std::views::reverse, [&](const Edge& edge) {
    const std::vector<Simple>& args = edge.from->ending.exits[edge.exit].args;
    if (args.size() != node.params.size() || --fuel_ < 0) return false;
    const auto passed = [&](Term term) {
      const Number& number = numbers_[term.base];
      return number.home == &node && number.parameter ? term_of(args[*number.parameter]) + term.offset : term;
    };
    Facts facts;
    add_facts(edge, facts);
    std::ranges::copy(facts_at(*edge.from), std::back_inserter(facts));
    return at_most(passed(a), passed(b), {*edge.from, std::move(facts)}, depth);
  });
  hypotheses_.pop_back();
  return holds;
}

auto RangeProver::at_most(Term a, Term b, const Place& place, uint32_t depth) -> bool {
  if (a.base == b.base) return a.offset <= b.offset;
  const Number& lesser = numbers_[a.base];
  const Number& greater = numbers_[b.base];
  if (lesser.most + a.offset <= greater.least + b.offset) return true;
  if (lesser.least + a.offset > greater.most + b.offset) return false;
  const auto says_so = [&](const Fact& fact) {
    const Wide most = fact.greater.offset - fact.lesser.offset;
    if (fact.only_differs) return false;
    if (fact.lesser.base == a.base && fact.greater.base == b.base) return most <= b.offset - a.offset;
    if (fact.lesser.base == a.base)
      return numbers_[fact.greater.base].most + most + a.offset <= greater.least + b.offset;
    return fact.greater.base == b.base &&
           lesser.most + a.offset <= numbers_[fact.lesser.base].least - most + b.offset;
  };
  if (std::ranges::any_of(facts_of(place), says_so)) return true;
  if (depth == 0 || --fuel_ < 0) return false;
  return by_definition(a, b, place, depth - 1) || by_induction(a, b, depth - 1) ||
         by_facts(a, b, place, depth - 1);
}

auto RangeProver::prove(Term a, Term b, const Place& place) -> bool {
  fuel_ = steps_per_proof;
  // Short proofs first, so that a blind alley does not take all the fuel.
  for (uint32_t depth = 1; depth <= deepest_proof && fuel_ > 0; depth += 2) {
    const int32_t before = fuel_;
    if (at_most(a, b, place, depth)) return true;
    if (before - fuel_ < static_cast<int32_t>(depth)) break;
  }
  return false;
}

auto RangeProver::decide(const LetPrimitive& comparison, const Node& node) -> std::optional<bool> {
  const Op op = comparison.primitive.op;
  Term a = term_of(terms_[comparison.args][0]);
  Term b = term_of(terms_[comparison.args][1]);
  const Place place{node, std::nullopt};
  if (op == Op::int_eq || op == Op::int_ne || op == Op::phys_eq || op == Op::phys_ne) {
    const auto says_so = [&](const Fact& fact) {
      return fact.only_differs && fact.lesser == a && fact.greater == b;
    };
    if (std::ranges::none_of(facts_of(place), says_so) && !prove(a + 1, b, place) && !prove(b + 1, a, place))
      return std::nullopt;
    return op == Op::int_ne || op == Op::phys_ne;
  }
  if (op == Op::int_gt || op == Op::int_ge) std::swap(a, b);
  const Wide gap = op == Op::int_lt || op == Op::int_gt ? 1 : 0;
  const auto is_signed_order = [&](Term lesser) {
    return !comparison.primitive.is_unsigned || prove({}, lesser, place);
  };
  if (prove(a + gap, b, place)) return is_signed_order(a) ? std::optional(true) : std::nullopt;
  return prove(b + (1 - gap), a, place) && is_signed_order(b) ? std::optional(false) : std::nullopt;
}

void decide_by_ranges(Rewriter& body) {
  const auto test_of = [&](Node& node) -> Statement* {
    if (node.ending.sort != Ending::Sort::branch) return nullptr;
    const auto found = std::ranges::find_if(node.statements, [&](const Statement& statement) {
      const auto* let = std::get_if<LetPrimitive>(&statement.form);
      return let != nullptr && let->var == node.ending.subject && is_integer_test(let->primitive);
    });
    return found == node.statements.end() ? nullptr : &*found;
  };
  if (!body.s.gate.enables(Rule::decide_by_range)) return;
  std::optional<RangeProver> prover;
  std::vector<std::pair<Node*, bool>> decided;
  for (Node* node : body.graph.nodes()) {
    const Statement* test = test_of(*node);
    if (test == nullptr) continue;
    if (!prover) prover.emplace(body.graph);
    const auto outcome = prover->decide(std::get<LetPrimitive>(test->form), *node);
    if (outcome && body.s.gate.allow(Rule::decide_by_range)) decided.emplace_back(node, *outcome);
  }
  for (const auto& [node, outcome] : decided) {
    Statement& test = *test_of(*node);
    const LetPrimitive let = std::get<LetPrimitive>(test.form);
    test.form = LetSimple{let.var, body.terms.naked(outcome ? 1 : 0)};
    body.note(Rule::decide_by_range, *node, test.origin, [&, holds = outcome](trace::Phrasebook& words) {
      return words.say("By the tests and loop bounds on the way here, {0} {1}, so the test and a branch go.",
                       words.operation(let), holds ? "always holds" : "never holds");
    });
  }
  if (!decided.empty()) body.graph.survey();
}

}  // namespace flambdascope::specialise
