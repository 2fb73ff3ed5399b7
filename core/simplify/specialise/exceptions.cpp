// A handler that calls can reach must stay an exception handler, but a raise in its own function can go past
// it.
//
//   raise e to h  where catch h (x) = body    becomes    pop h, jump k (e)  where k (x) = body, h (x) = jump
//   k (x)
#include "simplify/specialise/rewriter.h"

namespace flambdascope::specialise {
namespace {

auto split_handler(FlowGraph& graph, Node& handler) -> Node& {
  Node& caught = graph.add_before(handler, "caught");
  caught.params = handler.params;
  caught.statements = std::exchange(handler.statements, {});
  caught.ending = handler.ending;
  for (const Statement& statement : caught.statements) {
    if (const ContId cont = bound_by(graph.terms, statement)) graph.find(cont)->parent = &caught;
  }
  std::vector<Simple> args;
  for (VarId& param : handler.params) args.emplace_back(param = graph.terms.add(graph.terms[param]));
  handler.jump_to(caught.cont, std::move(args));
  return caught;
}

}  // namespace

void raise_as_jump(Rewriter& body) {
  FlowGraph& graph = body.graph;
  if (!body.s.gate.enables(Rule::raise_as_jump) ||
      std::ranges::none_of(graph.nodes(), &Node::is_exception_handler)) {
    return;
  }
  const auto is_allocated_here = graph.allocation_test();
  std::vector<std::pair<Node*, std::vector<Edge>>> raises;
  for (Node* node : graph.nodes()) {
    std::vector<Edge> edges = node->is_exception_handler ? node->incoming : std::vector<Edge>{};
    std::erase_if(edges, [&](const Edge& edge) {
      const Ending& ending = edge.from->ending;
      return ending.is_call() || !is_allocated_here(ending.exits[edge.exit].args[0]);
    });
    if (!edges.empty() && body.s.gate.allow(Rule::raise_as_jump)) raises.emplace_back(node, std::move(edges));
  }
  // A handler that raises comes before the one that it raises to, so it is split after its exit has changed.
  for (const auto& [handler, edges] : raises | std::views::reverse) {
    const Node& caught = split_handler(graph, *handler);
    for (const Edge& edge : edges) {
      Exit& exit = edge.from->ending.exits[edge.exit];
      exit.target = caught.cont;
      exit.trap.raise_kind = RaiseKind::regular;
    }
    body.note(
        Rule::raise_as_jump, caught, edges[0].from->ending.origin,
        [&, cont = handler->cont](trace::Phrasebook& words) {
          return words.say(
              "This raise is caught by {0} in the same function, so it jumps to {1}, where the exception "
              "is known and may need no allocating.",
              cont, caught.cont);
        });
  }
  if (!raises.empty()) graph.survey();
}

}  // namespace flambdascope::specialise
