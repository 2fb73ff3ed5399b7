// Continuation specialisation: each use of a join gets its own copy of the handler, where the next pass
// folds the switch. The handlers of the arms are lifted out first, so that they are not copied.
//
//   jump k (Some x) … jump k (None)  where k (o) = switch is_int o | 0 → a | 1 → b
//   becomes    jump a (Some x) … jump b
#include <tsl/robin_set.h>

#include "simplify/specialise/rewriter.h"
#include "simplify/specialise/webs.h"

namespace flambdascope::specialise {
namespace {

using trace::Phrasebook;

// Each specialisation goes through the whole body again.
constexpr size_t nodes_visited_per_round = 20'000;

class Substitution {
 public:
  void add(VarId from, VarId to) { pairs_.emplace_back(from, to); }
  auto operator()(Simple operand) const -> Simple {
    const auto found = std::ranges::find(pairs_, operand, &std::pair<Simple, Simple>::first);
    return found == pairs_.end() ? operand : found->second;
  }

 private:
  std::vector<std::pair<Simple, Simple>> pairs_;
};

auto within(const FlowGraph& graph, const Node& node) -> std::span<Node* const> {
  return std::span(graph.nodes()).subspan(node.order, node.last_within - node.order + 1);
}

auto variables_of(const Node& join) -> std::vector<VarId> {
  std::vector<VarId> variables = join.params;
  for (const Statement& statement : join.statements) {
    if (const auto* let = std::get_if<LetPrimitive>(&statement.form)) variables.push_back(let->var);
  }
  return variables;
}

struct Lifted {
  Node* node = nullptr;
  std::vector<VarId> needs{};  // The join's variables that it will have to be passed.
};

// A handler can jump only to those that were bound before it.
auto find_needs(const FlowGraph& graph, const Node& join) -> std::vector<Lifted> {
  const std::vector<VarId> variables = variables_of(join);
  std::vector<Lifted> lifted;
  for (const Statement& binder : join.statements) {
    Lifted handler{graph.find(bound_by(graph.terms, binder))};
    if (handler.node == nullptr) continue;
    const auto need = [&](Simple operand) {
      if (operand.is_var() && std::ranges::count(variables, operand.var()) > 0)
        include(handler.needs, {operand.var()});
    };
    for (const Node* node : within(graph, *handler.node)) {
      for (const Statement& statement : node->statements) for_each_operand(graph.terms, statement, need);
      for_each_operand_of(node->ending, need);
    }
    for (const Lifted& earlier : lifted) {
      const auto is_from_here = [&](const Edge& edge) { return handler.node->holds(*edge.from); };
      if (std::ranges::any_of(earlier.node->incoming, is_from_here)) include(handler.needs, earlier.needs);
    }
    lifted.push_back(std::move(handler));
  }
  return lifted;
}

void pass_needs(FlowGraph& graph, const Lifted& handler) {
  if (handler.needs.empty()) return;
  for (Edge edge : handler.node->incoming) {
    if (edge.from->ending.is_call() && edge.exit == 0) edge = {&graph.interpose(*edge.from, 0), 0};
    std::vector<Simple>& args = edge.from->ending.exits[edge.exit].args;
    args.insert(args.end(), handler.needs.begin(), handler.needs.end());
  }
}

void lift_out(Rewriter& body, Node& join) {
  FlowGraph& graph = body.graph;
  const std::vector<Lifted> lifted = find_needs(graph, join);
  for (const Lifted& handler : lifted) pass_needs(graph, handler);
  graph.survey();
  std::vector<Statement>& outside = join.parent->statements;
  const auto bound = [&](const Statement& statement) { return bound_by(body.terms, statement); };
  for (const Lifted& handler : lifted) {
    Substitution parameters;
    for (const VarId var : handler.needs) {
      const VarId param = handler.node->params.emplace_back(body.terms.add(body.terms[var]));
      // What holds of it where the handler is reached is for the next pass to find out.
      body.terms[param].subkind = {};
      parameters.add(var, param);
    }
    for (Node* node : within(graph, *handler.node)) substitute(body.terms, *node, parameters);
    outside.insert(std::ranges::find(outside, join.cont, bound), binder_of(body.terms, *handler.node));
    body.note(Rule::lift_continuation, *handler.node, handler.node->origin, [&](Phrasebook& words) {
      return words.say(handler.needs.empty()
                           ? "{0} moves out of {1}, so that it is not copied with it."
                           : "{0} moves out of {1}, so that it is not copied with it, and is "
                             "passed what it needs from there: {2}.",
                       handler.node->cont, join.cont, handler.needs);
    });
  }
  std::erase_if(join.statements,
                [&](const Statement& statement) { return static_cast<bool>(bound(statement)); });
}

auto copy_handler(FlowGraph& graph, Node& join) -> Node& {
  Terms& terms = graph.terms;
  Node& copy = graph.add_before(join, terms[terms[join.cont].name]);
  Substitution names;
  for (const VarId var : variables_of(join)) names.add(var, terms.add(terms[var]));
  for (const VarId param : join.params) copy.params.push_back(names(param).var());
  for (const Statement& statement : join.statements) {
    if (!std::holds_alternative<LetPrimitive>(statement.form)) continue;
    VarId& var = std::get<LetPrimitive>(copy.statements.emplace_back(copy_of(terms, statement)).form).var;
    var = names(var).var();
  }
  copy.ending = join.ending;
  substitute(terms, copy, names);
  return copy;
}

}  // namespace

void specialise_continuations(Rewriter& body) {
  auto& matches = body.s.specialisations->matches;
  if (matches.empty()) return;
  FlowGraph& graph = body.graph;
  std::vector<Node*> joins;
  for (Node* node : graph.nodes()) {
    if (node->cont && matches.erase(node->cont) > 0) joins.push_back(node);
  }
  joins.resize(std::min(joins.size(), 1 + nodes_visited_per_round / graph.nodes().size()));
  for (Node* join : joins) {
    const auto is_copyable = [&](const Statement& statement) {
      return !std::holds_alternative<LetClosures>(statement.form) &&
             !std::holds_alternative<LetSymbol>(statement.form);
    };
    // The upward pass may have done away with the switch, or with some uses.
    if (join->ending.sort != Ending::Sort::branch || join->incoming.size() < 2 ||
        !std::ranges::all_of(join->statements, is_copyable) ||
        !body.s.gate.allow(Rule::specialise_continuation)) {
      continue;
    }
    lift_out(body, *join);
    body.record_notes();
    for (const Edge& edge : join->incoming | std::views::drop(1)) {
      edge.from->ending.exits[edge.exit].target = copy_handler(graph, *join).cont;
    }
    body.note(Rule::specialise_continuation, *join, join->ending.origin, [&](Phrasebook& words) {
      return words.say("Each of the {0} uses of {1} gets its own copy, which saves it a test.",
                       join->incoming.size(), join->cont);
    });
    body.record_notes();
    graph.survey();
  }
}

}  // namespace flambdascope::specialise
