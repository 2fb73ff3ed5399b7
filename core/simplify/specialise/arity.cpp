// Where a function's result is a closure that is called at once, a copy takes both lots of arguments. The
// closure is then made and called in one body, and need not exist.
//
//   call f (a) → k  where k (g) = call g (b)    becomes    call f_raised (a, b)
#include <fmt/format.h>

#include "simplify/specialise/call_group.h"
#include "simplify/specialise/rewriter.h"
#include "simplify/specialise/split.h"

namespace flambdascope::specialise {
namespace {

// It is as safe before a call as after it.
auto can_come_earlier(const Terms& terms, const Statement& statement) -> bool {
  const auto* let = std::get_if<LetPrimitive>(&statement.form);
  if (let == nullptr) return bound_by(terms, statement) || allocated_by(terms, statement);
  const Op op = let->primitive.op;
  return allocated_by(terms, statement) ||
         (op <= Op::convert_number && op != Op::int_div && op != Op::int_mod && op != Op::unbox_number);
}

// The node that calls what this one's call returns, and does nothing else with it.
auto second_call(FlowGraph& graph, const Node& first) -> Node* {
  Node* next = first.ending.is_direct_call() ? graph.find(first.ending.exits[0].target) : nullptr;
  if (next == nullptr || next->parent != &first || next->incoming.size() != 1 || next->params.size() != 1 ||
      !next->ending.is_indirect_call() || next->ending.subject != next->params[0] ||
      next->ending.exits[1].target != first.ending.exits[1].target ||
      next->ending.exits[1].args != first.ending.exits[1].args ||
      !std::ranges::all_of(next->statements,
                           [&](const Statement& let) { return can_come_earlier(graph.terms, let); })) {
    return nullptr;
  }
  constexpr uint32_t most_nodes = 400;
  if (next->last_within - next->order > most_nodes) return nullptr;
  uint32_t uses = 0;
  const auto count = [&](Simple operand) { uses += operand == next->params[0] ? 1 : 0; };
  for (uint32_t i = next->order; i <= next->last_within; ++i) {
    for (const Statement& statement : graph.nodes()[i]->statements)
      for_each_operand(graph.terms, statement, count);
    for_each_operand_of(graph.nodes()[i]->ending, count);
  }
  return uses == 1 ? next : nullptr;
}

auto returns_new_closure(const Terms& terms, const FlowGraph& graph) -> bool {
  tsl::robin_set<uint32_t, MixedHash> closures;
  return std::ranges::any_of(graph.nodes(), [&](const Node* node) {
    for (const Statement& statement : node->statements) {
      if (std::holds_alternative<LetClosures>(statement.form))
        closures.insert(allocated_by(terms, statement).index);
    }
    return std::ranges::any_of(node->ending.exits, [&](const Exit& exit) {
      return exit.target == graph.return_cont && !exit.args.empty() && closures.contains(exit.args[0].bits());
    });
  });
}

void take_more_arguments(CallGroup& group, FlowGraph& graph, size_t count) {
  std::vector<Simple> more;
  for (size_t i = 0; i < count; ++i)
    more.emplace_back(graph.entry().params.emplace_back(graph.add_variable("arg", Kind::value, {})));
  graph.terms[graph.code].result = {};
  for (Node* node : graph.nodes()) {
    if (const auto* callee = graph.is_tail_call(*node) ? group.callee_of(*node) : nullptr) {
      CallGroup::redirect(*node, *callee);
      node->ending.args.insert(node->ending.args.end(), more.begin(), more.end());
      continue;
    }
    for (uint32_t exit = 0; exit < size_of(node->ending.exits); ++exit) {
      if (node->ending.exits[exit].target != graph.return_cont) continue;
      // The call must come after any handler is popped.
      Exit& leaving = graph.interpose(*node, exit).ending.exits[0];
      Node& call = graph.add_within(*graph.find(node->ending.exits[exit].target), "apply");
      call.ending.sort = Ending::Sort::call;
      call.ending.subject = std::exchange(leaving.args, {})[0];
      call.ending.args = more;
      call.ending.exits = {{graph.return_cont}, {graph.exn_cont}};
      leaving.target = call.cont;
    }
  }
}

auto raised_code(Simplifier& s, CodeId code, size_t count) -> CodeId {
  const std::string key = fmt::format("raised {} {}", code.index, count);
  auto& cache = s.specialisations->by_call;
  if (const auto known = cache.find(key); known != cache.end())
    return known->second && s.gate.allow(Rule::raise_arity) ? known->second : CodeId{};
  constexpr int64_t largest_copy = 400;
  if (!can_derive_from(s, code) || s.terms[code].body.size > largest_copy ||
      s.terms[code].body.params.size + count > most_arguments)
    return {};

  CallGroup group(s, code, "_raised", [](CallGroup::Member& caller, const Node& call) {
    return caller.graph.is_tail_call(call);
  });
  const auto gains = [&](const CallGroup::Member& member) {
    return returns_new_closure(s.terms, member.graph);
  };
  cache[key] = {};
  if (std::ranges::none_of(group.members, gains) || group.size() > largest_copy ||
      !s.gate.allow(Rule::raise_arity))
    return {};
  cache[key] = group.root().code;
  for (CallGroup::Member& member : group.members) take_more_arguments(group, member.graph, count);
  group.simplify();
  return group.root().code;
}

}  // namespace

void raise_arities(Rewriter& body) {
  if (!body.s.gate.enables(Rule::raise_arity)) return;
  FlowGraph& graph = body.graph;
  std::vector<std::pair<Node*, Node*>> pairs;
  for (Node* node : graph.nodes()) {
    Node* next = second_call(graph, *node);
    if (next != nullptr && body.is_worth_a_copy(*node)) pairs.emplace_back(node, next);
  }
  for (const auto& [first, second] : pairs) {
    const CodeId original = first->ending.call.code;
    const CodeId raised = raised_code(body.s, original, second->ending.args.size());
    if (!raised) continue;
    std::erase_if(first->statements, [&, cont = second->cont](const Statement& let) {
      return bound_by(body.terms, let) == cont;
    });
    first->statements.insert(first->statements.end(), second->statements.begin(), second->statements.end());
    Ending& call = first->ending;
    call.call.code = raised;
    call.args.insert(call.args.end(), second->ending.args.begin(), second->ending.args.end());
    call.exits = second->ending.exits;
    body.note(Rule::raise_arity, *first, call.origin,
              [&, &args = second->ending.args](trace::Phrasebook& words) {
                return words.say(
                    "{0} returns a closure that is at once given {1}, so the call goes to {2}, which takes "
                    "that too and "
                    "saves the closure and a call.",
                    original, args, raised);
              });
  }
  if (!pairs.empty()) graph.survey();
}

}  // namespace flambdascope::specialise
