// Conditionals and matches become switches on naked integers, with a continuation for each branch.
//
//   if c then a else b    becomes    switch (untag c) | 0 → else | 1 → then    where then = a, else = b
#include <algorithm>
#include <ranges>

#include "convert/converter.h"

namespace flambdascope {
namespace {

using lambda::NodeId;
using trace::Phrasebook;

auto untag(Converter& to, Simple value) -> Simple { return to.emit({.op = Op::untag_imm}, {value}); }

auto integer_literal(const Converter& to, NodeId id) -> const lambda::Constant* {
  const auto* literal = std::get_if<lambda::Literal>(&to.source().nodes[id].form);
  const lambda::Constant* constant = literal != nullptr ? &to.source().constants[literal->constant] : nullptr;
  return constant != nullptr && constant->form == lambda::Constant::Form::integer ? constant : nullptr;
}

auto is_literal(const Converter& to, NodeId id, int64_t value) -> bool {
  const lambda::Constant* constant = integer_literal(to, id);
  return constant != nullptr && constant->value == value;
}

// A condition that is better taken apart into jumps than computed.
auto is_compound(const Converter& to, NodeId id) -> bool {
  const auto& form = to.source().nodes[id].form;
  const auto* operation = std::get_if<lambda::Operation>(&form);
  if (operation == nullptr)
    return std::holds_alternative<lambda::If>(form) || integer_literal(to, id) != nullptr;
  const lambda::Op op = operation->primitive.op;
  return op == lambda::Op::sequential_and || op == lambda::Op::sequential_or || op == lambda::Op::boolean_not;
}

// The branches of one switch. A branch that is only a name or an integer needs no continuation of its own.
class Branches {
 public:
  Branches(Converter& to, const Destination& destination) : to_(to), destination_(destination) {}

  // Handlers are entered innermost first, so add them last branch first.
  auto add(NodeId body, std::string_view name, Entries entries = Entries::one) -> Jump {
    const auto& form = to_.source().nodes[body].form;
    const bool is_trivial =
        std::holds_alternative<lambda::Var>(form) || integer_literal(to_, body) != nullptr;
    const Origin here = to_.origin;
    if (is_trivial && to_.is_at_same_depth(destination_.cont)) {
      const Simple value = convert(to_, body).run();
      to_.origin = here;
      return to_.jump_to(destination_.cont, {&value, 1});
    }
    to_.move_to(to_.source().nodes[body]);
    pending_.emplace_back(to_.bind(name, entries), body);
    to_.origin = here;
    return to_.jump_to(pending_.back().first);
  }

  auto convert_all() -> Conversion {
    for (; !pending_.empty(); pending_.pop_back()) {
      const auto [cont, body] = pending_.back();
      to_.move_to(to_.source().nodes[body]);
      if (enter_handler(to_, cont)) co_await convert(to_, body, destination_);
    }
    co_return Simple{};
  }

 private:
  Converter& to_;
  Destination destination_;
  std::vector<std::pair<ContId, NodeId>> pending_;
};

void note_test(Converter& to, Simple condition, trace::NodeId row) {
  to.step_at(Rule::convert_if, row, [&](Phrasebook& words) {
    return words.say("The test of {0} becomes a switch, with an arm for false (0) and one for true (1).",
                     condition);
  });
}

// Switches on one half of a variant: its constant constructors, or its tags.
void switch_on(Converter& to, const lambda::Switch& term, Simple scrutinee, bool on_tag,
               std::vector<Arm> arms, const std::optional<Jump>& otherwise) {
  const uint32_t count = on_tag ? term.block_count : term.constant_count;
  if (arms.empty())
    return otherwise ? to.terminate(*otherwise) : to.terminate(Invalid{to.terms().intern("no such case")});
  if (otherwise && arms.size() == 1 && (count >= 3 || term.is_open)) {
    const Simple subject = on_tag ? to.emit({.op = Op::get_tag}, {scrutinee}) : scrutinee;
    const Kind kind = on_tag ? Kind::immediate : Kind::value;
    const Simple equal = to.emit({.op = on_tag ? Op::int_eq : Op::phys_eq, .kind = kind},
                                 {subject, to.terms().constant(kind, arms[0].discriminant)});
    return to.branch(equal, arms[0].jump, *otherwise);
  }

  // A switch has no default, so each value that the type allows gets an arm.
  if (otherwise) {
    to.count_default_arms(count - size_of(arms));
    std::vector<bool> is_listed(count);
    for (const Arm& arm : arms) is_listed[static_cast<size_t>(arm.discriminant)] = true;
    for (uint32_t key = 0; key < count; ++key) {
      if (!is_listed[key]) arms.push_back({key, *otherwise});
    }
  }
  std::ranges::sort(arms, {}, &Arm::discriminant);
  const Simple key = on_tag ? to.emit({.op = Op::get_tag}, {scrutinee}) : untag(to, scrutinee);
  if (otherwise && term.is_open) {
    const Primitive is_at_least{.op = Op::int_ge, .kind = Kind::immediate, .is_unsigned = true};
    const Simple is_beyond = to.emit(is_at_least, {key, to.terms().naked(count)});
    const ContId counted = to.bind("listed", Entries::one);
    to.branch(is_beyond, *otherwise, to.jump_to(counted));
    to.enter(counted);
  }
  to.terminate(Switch{key, to.terms().list(arms)});
}

auto string_test(Converter& to, std::string_view function, Simple left, std::string_view right) -> Simple {
  Terms& terms = to.terms();
  const StringId name = terms.intern(function);
  const Simple literal = to.declare({.form = StaticData::Form::string, .text = terms.intern(right)});
  const ExternalId external =
      terms.add(External{name, name, terms.list({Kind::value, Kind::value}), Kind::value, true});
  return to.call({.kind = CallKind::external, .external = external, .args = terms.list({left, literal})},
                 {.subkind = Terms::number_subkind(Kind::value)});
}

using StringCase = std::pair<std::string_view, Jump>;

// A binary search down to a few candidates, which are tried in turn.
void search_strings(Converter& to, Simple scrutinee, std::span<const StringCase> cases,
                    const Terminator& otherwise) {
  constexpr size_t longest_linear_search = 8;
  if (cases.size() > longest_linear_search) {
    const size_t middle = cases.size() / 2;
    const Simple order = string_test(to, "caml_string_compare", scrutinee, cases[middle].first);
    const Simple is_before = to.emit({.op = Op::int_lt}, {order, to.unit_value()});
    const ContId after = to.bind("after", Entries::one);
    const ContId before = to.bind("before", Entries::one);
    const Jump to_before = to.jump_to(before);
    to.branch(is_before, to_before, to.jump_to(after));
    to.enter(before);
    search_strings(to, scrutinee, cases.first(middle), otherwise);
    to.enter(after);
    return search_strings(to, scrutinee, cases.subspan(middle), otherwise);
  }
  for (const auto& [text, jump] : cases) {
    const Simple differs = untag(to, string_test(to, "caml_string_notequal", scrutinee, text));
    const ContId next = to.bind("else", Entries::one);
    to.branch(differs, to.jump_to(next), jump);
    to.enter(next);
  }
  to.terminate(otherwise);
}

}  // namespace

auto enter_handler(Converter& to, ContId cont) -> bool {
  const bool is_used = to.enter(cont);
  const trace::NodeId row = to.body().builder.row_of(cont);
  if (is_used) {
    to.step_at(
        Rule::open_continuation, row,
        [&](Phrasebook& words) { return words.say("Conversion goes on inside the continuation {0}.", cont); },
        true);
  } else if (to.body().builder.is_bound(cont)) {
    to.step_at(Rule::drop_continuation, row, [&](Phrasebook& words) {
      return words.say("Nothing jumps to {0}, so it is dropped without being converted.", cont);
    });
  }
  return is_used;
}

auto convert_condition(Converter& to, NodeId id, ContId if_true, ContId if_false) -> Conversion {
  const lambda::Node& node = to.source().nodes[id];
  if (!is_compound(to, id)) {
    const Simple condition = co_await convert(to, id);
    if (!to.reachable()) co_return condition;
    // An arm's jump cannot be inlined, but a handler's can, which keeps what the condition loaded in scope.
    const Simple naked = untag(to, condition);
    const ContId no = to.bind("false", Entries::one);
    const ContId yes = to.bind("true", Entries::one);
    const Jump to_yes = to.jump_to(yes);
    to.branch(naked, to_yes, to.jump_to(no));
    const trace::NodeId row = to.body().builder.last_row();
    to.enter(yes);
    to.jump(if_true);
    to.enter(no);
    to.jump(if_false);
    note_test(to, condition, row);
  } else if (const lambda::Constant* literal = integer_literal(to, id)) {
    to.jump(literal->value != 0 ? if_true : if_false);
  } else if (const auto* choice = std::get_if<lambda::If>(&node.form)) {
    const ContId second = to.bind("else", Entries::many);
    const ContId first = to.bind("then", Entries::many);
    co_await convert_condition(to, choice->condition, first, second);
    if (enter_handler(to, first)) co_await convert_condition(to, choice->then, if_true, if_false);
    if (enter_handler(to, second)) co_await convert_condition(to, choice->otherwise, if_true, if_false);
  } else {
    const auto& operation = std::get<lambda::Operation>(node.form);
    const auto args = to.source().node_lists[operation.args];
    if (operation.primitive.op == lambda::Op::boolean_not)
      co_return co_await convert_condition(to, args[0], if_false, if_true);
    const bool is_and = operation.primitive.op == lambda::Op::sequential_and;
    const ContId rest = to.bind(is_and ? "and_then" : "or_else", Entries::many);
    co_await convert_condition(to, args[0], is_and ? rest : if_true, is_and ? if_false : rest);
    if (enter_handler(to, rest)) co_await convert_condition(to, args[1], if_true, if_false);
  }
  co_return Simple{};
}

auto convert_if(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& choice = std::get<lambda::If>(node.form);
  if (is_literal(to, choice.then, 1) && is_literal(to, choice.otherwise, 0)) {
    co_return co_await convert(to, choice.condition, destination);
  }
  if (is_compound(to, choice.condition)) {
    const ContId otherwise = to.bind("else", Entries::many);
    const ContId then = to.bind("then", Entries::many);
    co_await convert_condition(to, choice.condition, then, otherwise);
    if (enter_handler(to, then)) co_await convert(to, choice.then, destination);
    if (enter_handler(to, otherwise)) co_await convert(to, choice.otherwise, destination);
    co_return Simple{};
  }

  const Simple condition = co_await convert(to, choice.condition);
  if (!to.reachable()) co_return condition;
  to.move_to(node);
  const Simple naked = untag(to, condition);
  Branches branches(to, destination);
  const Jump if_false = branches.add(choice.otherwise, "else");
  const Jump if_true = branches.add(choice.then, "then");
  to.branch(naked, if_true, if_false);
  note_test(to, condition, to.body().builder.last_row());
  co_return co_await branches.convert_all();
}

auto convert_short_circuit(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& operation = std::get<lambda::Operation>(node.form);
  const auto args = to.source().node_lists[operation.args];
  const bool is_and = operation.primitive.op == lambda::Op::sequential_and;
  const ContId decided = to.bind("decided", Entries::many);
  const ContId rest = to.bind(is_and ? "and_then" : "or_else", Entries::many);
  co_await convert_condition(to, args[0], is_and ? rest : decided, is_and ? decided : rest);
  if (enter_handler(to, rest)) co_await convert(to, args[1], destination);
  if (!enter_handler(to, decided)) co_return Simple{};
  const Simple value = to.deliver(to.terms().tagged(is_and ? 0 : 1), destination);
  to.step(Rule::pass_value, [&](Phrasebook& words) {
    return words.say("Here the left operand has decided, so {0} is passed to {1}.", value, destination.cont);
  });
  co_return value;
}

auto convert_switch(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& term = std::get<lambda::Switch>(node.form);
  const Simple scrutinee = co_await convert(to, term.scrutinee);
  if (!to.reachable()) co_return scrutinee;
  to.move_to(node);

  Branches branches(to, destination);
  std::optional<Jump> otherwise;
  if (term.otherwise) otherwise = branches.add(term.otherwise, "default");
  const auto arms_of = [&](Range<lambda::Case> cases) {
    std::vector<Arm> arms;
    for (const auto& [key, body] : to.source().cases[cases] | std::views::reverse)
      arms.push_back({key, branches.add(body, "case")});
    return arms;
  };
  const std::vector<Arm> blocks = arms_of(term.blocks);
  const std::vector<Arm> constants = arms_of(term.constants);

  const bool has_constants = !constants.empty() || (otherwise && (term.constant_count > 0 || term.is_open));
  const bool has_blocks = !blocks.empty() || (otherwise && (term.block_count > 0 || term.is_open));
  if (has_constants && has_blocks) {
    const Simple is_int = to.emit({.op = Op::is_int}, {scrutinee});
    const ContId on_block = to.bind("block", Entries::one);
    const ContId on_constant = to.bind("constant", Entries::one);
    const Jump to_constant = to.jump_to(on_constant);
    to.branch(is_int, to_constant, to.jump_to(on_block));
    to.enter(on_constant);
    switch_on(to, term, scrutinee, false, constants, otherwise);
    to.enter(on_block);
  }
  switch_on(to, term, scrutinee, has_blocks, has_blocks ? blocks : constants, otherwise);
  to.step(Rule::convert_match, [&](Phrasebook& words) {
    if (has_constants && has_blocks) {
      return words.say("The match asks whether {0} is an integer, then switches on its value or on its tag.",
                       scrutinee);
    }
    return words.say(
        has_blocks ? "The match switches on the tag of {0}." : "The match switches on the value of {0}.",
        scrutinee);
  });
  co_return co_await branches.convert_all();
}

auto convert_string_switch(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& term = std::get<lambda::StringSwitch>(node.form);
  const Simple scrutinee = co_await convert(to, term.scrutinee);
  if (!to.reachable()) co_return scrutinee;
  to.move_to(node);

  Branches branches(to, destination);
  Terminator otherwise = Invalid{to.terms().intern("no such case")};
  if (term.otherwise) otherwise = branches.add(term.otherwise, "default");
  std::vector<StringCase> cases;
  for (const auto& [key, body] : to.source().cases[term.cases] | std::views::reverse) {
    cases.emplace_back(to.source().strings[StringId{static_cast<uint32_t>(key)}], branches.add(body, "case"));
  }
  std::ranges::sort(cases, {}, &StringCase::first);
  search_strings(to, scrutinee, cases, otherwise);
  to.step(Rule::convert_match, [&](Phrasebook& words) {
    return words.say("The match on the string {0} becomes a search by comparisons.", scrutinee);
  });
  co_return co_await branches.convert_all();
}

}  // namespace flambdascope
