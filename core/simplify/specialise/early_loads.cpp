// A join that only loads from a parameter can have its uses do the loading, whatever they pass. A use that
// has just allocated the value then need not.
//
//   jump k (e) … jump k (block (a, b))  where k (p) = … field 1 p …    becomes    jump k (field 1 e) … jump k
//   (b)
#include "simplify/specialise/pattern.h"
#include "simplify/specialise/rewriter.h"

namespace flambdascope::specialise {
namespace {

auto load_from(const Terms& terms, const Statement& statement, VarId whole) -> const LetPrimitive* {
  const auto* let = std::get_if<LetPrimitive>(&statement.form);
  return let != nullptr && is_projection(let->primitive) && terms[let->args][0] == whole ? let : nullptr;
}

void load_at_uses(FlowGraph& graph, Node& join, size_t position) {
  const VarId whole = join.params[position];
  std::vector<Primitive> loads;
  std::erase_if(join.statements, [&](const Statement& statement) {
    const LetPrimitive* let = load_from(graph.terms, statement, whole);
    if (let == nullptr) return false;
    loads.push_back(let->primitive);
    join.params.push_back(let->var);
    return true;
  });
  const auto at = static_cast<std::ptrdiff_t>(position);
  join.params.erase(join.params.begin() + at);
  for (Edge& edge : join.incoming) {
    if (edge.from->ending.sort != Ending::Sort::jump) edge = {&graph.interpose(*edge.from, edge.exit), 0};
    std::vector<Simple>& args = edge.from->ending.exits[0].args;
    const Simple passed = args[position];
    args.erase(args.begin() + at);
    for (const Primitive& load : loads)
      args.emplace_back(graph.compute(*edge.from, "part", load, {&passed, 1}));
  }
}

}  // namespace

void load_before_joins(Rewriter& body) {
  FlowGraph& graph = body.graph;
  if (!body.s.gate.enables(Rule::split_parameter)) return;
  const auto is_allocated_here = graph.allocation_test();
  tsl::robin_map<VarId, uint32_t> uses;
  std::vector<std::pair<Node*, VarId>> candidates;
  for (Node* node : graph.nodes()) {
    const auto is_jump = [](const Edge& edge) { return !edge.from->ending.is_call(); };
    const bool is_join = node->incoming.size() > 1 && !node->is_loop && !node->is_exception_handler &&
                         std::ranges::all_of(node->incoming, is_jump);
    for (size_t i = 0; is_join && i < node->params.size(); ++i) {
      const auto passes_new = [&](const Edge& edge) {
        return is_allocated_here(edge.from->ending.exits[edge.exit].args[i]);
      };
      if (std::ranges::none_of(node->incoming, passes_new)) continue;
      candidates.emplace_back(node, node->params[i]);
      uses[node->params[i]] = 0;
    }
    const auto count = [&](Simple operand) {
      if (operand.is_var() && uses.contains(operand.var())) ++uses[operand.var()];
    };
    if (uses.empty()) continue;
    for (const Statement& statement : node->statements) for_each_operand(body.terms, statement, count);
    for_each_operand_of(node->ending, count);
  }

  bool has_changed = false;
  for (const auto& [join, param] : candidates) {
    const auto loads =
        std::ranges::count_if(join->statements, [&, whole = param](const Statement& statement) {
          return load_from(body.terms, statement, whole) != nullptr;
        });
    if (loads == 0 || std::cmp_not_equal(loads, uses.at(param)) || !body.s.gate.allow(Rule::split_parameter))
      continue;
    load_at_uses(graph, *join,
                 static_cast<size_t>(std::ranges::find(join->params, param) - join->params.begin()));
    body.note(Rule::split_parameter, *join, join->origin,
              [&, cont = join->cont, whole = param](trace::Phrasebook& words) {
                return words.say(
                    "{0} only loads from {1}, so its uses do that instead, and need not allocate it.", cont,
                    whole);
              });
    has_changed = true;
  }
  if (has_changed) graph.survey();
}

}  // namespace flambdascope::specialise
