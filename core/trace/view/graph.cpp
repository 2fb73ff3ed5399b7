#include "trace/view/graph.h"

#include <tsl/robin_map.h>

#include "trace/view/phrase.h"
#include "trace/view/tree.h"

namespace flambdascope::trace {
namespace {

using BlockSort = Graph::Block::Sort;
using EdgeSort = Graph::Edge::Sort;

class GraphBuilder {
 public:
  GraphBuilder(const Trace& trace, FunctionId function, StepId step)
      : trace_(trace), function_(trace.functions[function.index]), step_(step) {}

  auto build() && -> Graph {
    graph_.blocks.push_back({});
    for (uint32_t block = 0; block < size_of(graph_.blocks); ++block) collect(block);
    const uint32_t count = size_of(graph_.blocks);
    for (uint32_t block = 1; block < count; ++block) {
      for (NameId name = graph_.blocks[block].name; name; name = older(name)) by_name_.emplace(name, block);
    }
    for (uint32_t block = 0; block < count; ++block) {
      // Linking can add blocks, so no reference into them is held.
      for (size_t i = 0; i < graph_.blocks[block].statements.size(); ++i)
        link(block, graph_.blocks[block].statements[i]);
    }
    link_idle_traps();
    return std::move(graph_);
  }

 private:
  auto node(NodeId id) const -> const Node& { return trace_.nodes[id.index]; }
  auto older(NameId name) const -> NameId { return trace_.names[name.index].copy_of; }

  void collect(uint32_t block) {
    const NodeId handler = graph_.blocks[block].handler;
    std::vector<NodeId> statements;
    for (const NodeId id : statements_at(trace_, handler ? node(handler).children : function_.body, step_)) {
      if (node(id).sort == Node::Sort::handler) {
        add_block(BlockSort::handler, name_in(node(id).subject), id);
        continue;
      }
      statements.push_back(id);
      if (node(id).sort != Node::Sort::branch) continue;
      for (const NodeId arm : statements_at(trace_, node(id).children, step_)) statements.push_back(arm);
    }
    graph_.blocks[block].statements = std::move(statements);
  }

  auto add_block(BlockSort sort, NameId name, NodeId handler = {}) -> uint32_t {
    graph_.blocks.push_back({sort, name, handler});
    return by_name_[name] = size_of(graph_.blocks) - 1;
  }

  // Halfway through a pass, a jump and its handler may hold different copies of one name.
  auto block_named(NameId target) -> uint32_t {
    for (NameId name = target; name; name = older(name)) {
      if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
    }
    const NameId original = original_of(trace_, target);
    if (original == original_of(trace_, function_.return_cont))
      return add_exit(BlockSort::return_exit, function_.return_cont);
    if (original == original_of(trace_, function_.exn_cont))
      return add_exit(BlockSort::exception_exit, function_.exn_cont);
    return add_block(BlockSort::pending, target);
  }

  auto add_exit(BlockSort sort, NameId name) -> uint32_t {
    return by_name_[original_of(trace_, name)] = add_block(sort, name);
  }

  void link(uint32_t block, NodeId id) {
    const Node& term = node(id);
    const auto add = [&](EdgeSort sort, NameId target) {
      if (target) graph_.edges.push_back({sort, block, block_named(target), id});
    };
    if (term.sort == Node::Sort::call) {
      add(EdgeSort::call_return, term.target);
      add(EdgeSort::may_raise, term.exn_target);
    } else if (!term.target) {
      add(EdgeSort::raise, term.exn_target);
    } else {
      add(term.sort == Node::Sort::arm ? EdgeSort::arm : EdgeSort::jump, term.target);
      if (term.exn_target) traps_.push_back({EdgeSort::may_raise, block, block_named(term.exn_target), id});
    }
  }

  // An exception handler that nothing raises to hangs from the jump that installs it.
  void link_idle_traps() {
    std::vector<bool> is_reached(graph_.blocks.size());
    for (const auto& edge : graph_.edges) is_reached[edge.to] = true;
    for (const auto& trap : traps_) {
      if (!is_reached[trap.to]) graph_.edges.push_back(trap);
      is_reached[trap.to] = true;
    }
  }

  const Trace& trace_;
  const Function& function_;
  StepId step_;
  Graph graph_;
  tsl::robin_map<NameId, uint32_t> by_name_;
  std::vector<Graph::Edge> traps_;
};

}  // namespace

auto graph_at(const Trace& trace, FunctionId function, StepId step) -> Graph {
  return GraphBuilder(trace, function, step).build();
}

}  // namespace flambdascope::trace
