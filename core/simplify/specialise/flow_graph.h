#pragma once

#include <tsl/robin_map.h>

#include <deque>
#include <functional>
#include <vector>

#include "terms/traverse.h"

// A finished body in a form that is easy to edit. The transformations of -Omax work on this, and leave the
// tidying up to another pass of the simplifier.
namespace flambdascope::specialise {

struct Node;

// One way out of a node. A call has two: its return, and then its raise.
struct Exit {
  ContId target{};
  std::vector<Simple> args{};  // For the target's last parameters. A call supplies the first ones itself.
  Trap trap{};
  int64_t discriminant = 0;
};

struct Edge {
  Node* from = nullptr;
  uint32_t exit = 0;
};

// How a node ends.
struct Ending {
  enum class Sort : uint8_t { invalid, jump, branch, call };
  Sort sort = Sort::invalid;
  Simple subject{};            // The scrutinee or the callee.
  std::vector<Simple> args{};  // Of a call.
  std::vector<Exit> exits{};
  Apply call{};  // Only for what the other fields do not say.
  Invalid invalid{};
  Origin origin{};

  auto is_call() const -> bool { return sort == Sort::call; }
  auto is_direct_call() const -> bool { return is_call() && call.kind == CallKind::direct; }
  auto is_indirect_call() const -> bool {
    return is_call() && (call.kind == CallKind::known_arity || call.kind == CallKind::unknown_arity);
  }
  auto is_raise(uint32_t exit) const -> bool { return is_call() && exit == 1; }
};

// The entry of a body, or a handler.
struct Node {
  ContId cont{};  // The entry has none.
  std::vector<VarId> params{};
  std::vector<Statement> statements{};  // A `LetCont` only names its node.
  Ending ending{};
  Origin origin{};  // Of its binder.
  bool is_exception_handler = false;
  bool is_cold = false;
  bool is_loop = false;

  // `survey` fills in the rest.
  Node* parent = nullptr;
  uint32_t order = 0;  // Only a jump back to a loop goes to an earlier node.
  uint32_t last_within = 0;
  std::vector<Edge> incoming{};
  bool is_in_loop = false;
  bool is_doomed = false;  // Every way on from here raises out of the body.
  ExprId expr{};

  auto holds(const Node& other) const -> bool { return order <= other.order && other.order <= last_within; }
  void jump_to(ContId target, std::vector<Simple> args);
  void branch(Simple scrutinee, std::vector<Exit> arms);
};

class FlowGraph {
 public:
  enum class Names : uint8_t { same, fresh };
  FlowGraph(Terms& terms, const Body& body, Names names);
  FlowGraph(const FlowGraph&) = delete;
  auto operator=(const FlowGraph&) -> FlowGraph& = delete;
  ~FlowGraph() = default;

  // Regions do not fit, and nor do handlers that jump to each other, which only Fexpr can write.
  static auto fits(const Terms& terms, const Body& body) -> bool;

  Terms& terms;
  VarId my_closure;
  ContId return_cont;
  ContId exn_cont;
  std::vector<Kind> returns;
  bool has_new_results = false;
  CodeId code;  // If this is new code, whose every call is in sight.

  auto entry() -> Node& { return store_.front(); }
  // Nothing for the two ways out of the body.
  auto find(ContId cont) const -> Node*;
  auto is_tail_call(const Node& node) const -> bool {
    return node.ending.is_call() && node.ending.exits[0].target == return_cont;
  }

  // Brings the nodes' order, nesting and edges up to date, and does away with aliases.
  void survey();
  auto nodes() const -> const std::vector<Node*>& { return order_; }
  auto finish() -> Body;
  // Tests whether an operand is one that this body allocates.
  auto allocation_test() const -> std::function<bool(Simple)>;

  // A new node, bound at the end of `parent`'s statements or just before `sibling`.
  auto add_within(Node& parent, std::string_view name) -> Node&;
  auto add_before(Node& sibling, std::string_view name) -> Node&;
  // Sends an exit through a node of its own.
  auto interpose(Node& from, uint32_t exit) -> Node&;
  // Moves all that a node does into a new one within it.
  auto push_down(Node& node, std::string_view name) -> Node&;

  auto add_variable(std::string_view name, Kind kind, SpanId span) -> VarId {
    return terms.add(Variable{.name = terms.intern(name), .span = span, .kind = kind});
  }
  // Adds a statement to the end of a node.
  auto compute(Node& node, std::string_view name, const Primitive& primitive, std::span<const Simple> args)
      -> VarId;

 private:
  auto add_node(std::string_view name, Node& parent) -> Node&;
  void remove_aliases(Node& node, tsl::robin_map<VarId, Simple>& aliases);

  std::deque<Node> store_;
  tsl::robin_map<ContId, Node*> by_name_;
  std::vector<Node*> order_;
};

auto binder_of(Terms& terms, const Node& node) -> Statement;
// The node that a statement binds, if it binds one.
auto bound_by(const Terms& terms, const Statement& statement) -> ContId;
// With lists of its own, which may be edited.
auto copy_of(Terms& terms, Statement statement) -> Statement;
// The variable that a statement binds to a new block, box or lone closure.
auto allocated_by(const Terms& terms, const Statement& statement) -> VarId;

template <class Of, class Visit>
void for_each_operand_of(Of& ending, Visit visit) {
  if (ending.subject) visit(ending.subject);
  for (auto& arg : ending.args) visit(arg);
  for (auto& exit : ending.exits) {
    for (auto& arg : exit.args) visit(arg);
  }
}

// The statement gets new lists if it changes.
template <class Map>
void substitute(Terms& terms, Statement& statement, Map map) {
  bool changes = false;
  for_each_operand(terms, statement, [&](Simple operand) { changes = changes || map(operand) != operand; });
  if (!changes) return;
  statement = copy_of(terms, statement);
  map_operands(terms, statement, map);
}

template <class Map>
void substitute(Terms& terms, Node& node, Map map) {
  for (Statement& statement : node.statements) substitute(terms, statement, map);
  for_each_operand_of(node.ending, [&](Simple& operand) { operand = map(operand); });
}

}  // namespace flambdascope::specialise
