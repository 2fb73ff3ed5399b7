#pragma once

#include <vector>

#include "trace/phrasebook.h"

namespace flambdascope::trace {

// The term as it stands, kept up by the passes as they change it. Each edit belongs to the step that is
// recorded next.
class WorkingTree {
 public:
  WorkingTree(const Terms& terms, Trace& trace, Phrasebook& words)
      : terms_(terms), trace_(trace), words_(words) {}

  // Rows, not yet in the tree. A continuation's row comes from its handler, and a function's from the
  // recorder.
  auto row(const Statement& statement) -> Node;
  auto row(const Terminator& terminator, Origin origin) -> Node;
  auto row(const Handler& handler, bool recursive, Origin origin, ListId body) -> Node;
  static auto group(ListId rows) -> Node { return {.sort = Node::Sort::group, .children = rows}; }

  auto new_list() -> ListId;
  // The rows of an expression and its handlers, from statement `skip` on, as `renaming` names them if given.
  auto copy(ExprId root, const Renaming* renaming, uint32_t skip = 0) -> ListId;
  // Adds to a list that is not in the tree yet, which is no edit.
  auto prepare(ListId list, const Node& row) -> NodeId {
    return link(list, trace_.lists[list.index].last, row);
  }

  auto append(ListId list, const Node& row) -> NodeId { return added(prepare(list, row)); }
  auto insert_before(NodeId next, const Node& row) -> NodeId;
  auto prepend(ListId list, const Node& row) -> NodeId { return added(link(list, {}, row)); }
  auto replace(NodeId old, const Node& row) -> NodeId;
  // Replaces a row by one that reads the same, which is no edit.
  auto exchange(NodeId old, Node row) -> NodeId;
  void remove(NodeId old);

  auto operator[](NodeId id) const -> const Node& { return trace_.nodes[id.index]; }
  // The latest row of the let, handler or function that binds this name first.
  auto row_binding(Atom name) const -> NodeId { return binders_.get({name.index()}); }
  auto row_binding(const Statement& statement) -> NodeId;
  auto terminator_of(ListId list) const -> NodeId;
  auto first(ListId list) const -> NodeId { return trace_.lists[list.index].first; }

 private:
  struct Position {
    ListId list;
    NodeId previous;
  };

  auto at(Origin origin, Node row) -> Node;
  auto jump_row(const Jump& jump) -> Node;
  auto call_label(const Apply& apply) -> Atom;
  auto closures_label(const LetClosures& let) -> Atom;
  auto phantom_label(const LetPhantom& let) -> Atom;
  auto link(ListId list, NodeId previous, Node row) -> NodeId;
  auto added(NodeId node) -> NodeId;
  auto now() const -> StepId { return {size_of(trace_.steps)}; }

  const Terms& terms_;
  Trace& trace_;
  Phrasebook& words_;
  std::vector<Position> positions_;  // By node.
  SideTable<NameId, NodeId> binders_;
};

}  // namespace flambdascope::trace
