#include "simplify/specialise/flow_graph.h"

#include <tsl/robin_set.h>

#include <optional>

#include "terms/body.h"
#include "terms/renaming.h"

namespace flambdascope::specialise {
namespace {

template <class T>
auto vector_of(const Terms& terms, Range<T> range) -> std::vector<T> {
  return {terms[range].begin(), terms[range].end()};
}

auto exit_of(const Terms& terms, const Jump& jump, int64_t discriminant = 0) -> Exit {
  return {jump.target, vector_of(terms, jump.args), jump.trap, discriminant};
}

auto ending_of(const Terms& terms, const Terminator& terminator) -> Ending {
  return match(
      terminator, [](const Invalid& invalid) { return Ending{.invalid = invalid}; },
      [&](const Jump& jump) { return Ending{.sort = Ending::Sort::jump, .exits = {exit_of(terms, jump)}}; },
      [&](const Switch& term) {
        Ending ending{.sort = Ending::Sort::branch, .subject = term.scrutinee};
        for (const Arm& arm : terms[term.arms])
          ending.exits.push_back(exit_of(terms, arm.jump, arm.discriminant));
        return ending;
      },
      [&](const Apply& apply) {
        return Ending{.sort = Ending::Sort::call,
                      .subject = apply.callee,
                      .args = vector_of(terms, apply.args),
                      .exits = {{apply.return_cont}, {apply.exn_cont, vector_of(terms, apply.exn_args)}},
                      .call = apply};
      });
}

auto terminator_of(Terms& terms, const Ending& ending) -> Terminator {
  const auto jump_of = [&](const Exit& exit) { return Jump{exit.target, terms.list(exit.args), exit.trap}; };
  if (ending.sort == Ending::Sort::invalid) return ending.invalid;
  if (ending.sort == Ending::Sort::jump) return jump_of(ending.exits[0]);
  if (ending.sort == Ending::Sort::branch) {
    std::vector<Arm> arms;
    for (const Exit& exit : ending.exits) arms.push_back({exit.discriminant, jump_of(exit)});
    return Switch{ending.subject, terms.list(arms)};
  }
  Apply apply = ending.call;
  apply.callee = ending.subject;
  apply.args = terms.list(ending.args);
  apply.return_cont = ending.exits[0].target;
  apply.exn_cont = ending.exits[1].target;
  apply.exn_args = terms.list(ending.exits[1].args);
  return apply;
}

auto kinds_returned(const Terms& terms, const Body& body) -> std::vector<Kind> {
  return body.returns.empty() ? std::vector{Kind::value} : vector_of(terms, body.returns);
}

}  // namespace

void Node::jump_to(ContId target, std::vector<Simple> args) {
  ending = {.sort = Ending::Sort::jump, .exits = {{target, std::move(args)}}, .origin = ending.origin};
}

void Node::branch(Simple scrutinee, std::vector<Exit> arms) {
  std::ranges::sort(arms, {}, &Exit::discriminant);
  ending = {
      .sort = Ending::Sort::branch, .subject = scrutinee, .exits = std::move(arms), .origin = ending.origin};
}

FlowGraph::FlowGraph(Terms& terms, const Body& body, Names names)
    : terms(terms), returns(kinds_returned(terms, body)) {
  std::optional<Renaming> renaming;
  if (names == Names::fresh) renaming.emplace(terms, body);
  const auto named = [&](const auto& term) { return renaming ? (*renaming)(term) : term; };
  if (body.my_closure) my_closure = named(body.my_closure);
  return_cont = named(body.return_cont);
  exn_cont = named(body.exn_cont);

  store_.push_back({.params = vector_of(terms, named(body.params)), .expr = body.expr});
  // NOLINTNEXTLINE(modernize-loop-convert): reading a node adds its handlers.
  for (size_t next = 0; next < store_.size(); ++next) {
    Node& node = store_[next];
    const Expr& expr = terms[node.expr];
    node.statements.reserve(expr.statements.size);
    for (const Statement& written : terms[expr.statements]) {
      const Statement& statement = node.statements.emplace_back(named(written));
      const auto* let = std::get_if<LetCont>(&statement.form);
      if (let == nullptr) continue;
      const Handler& handler = terms[let->handlers].front();
      by_name_[handler.cont] = &store_.emplace_back(Node{.cont = handler.cont,
                                                         .params = vector_of(terms, handler.params),
                                                         .origin = statement.origin,
                                                         .is_exception_handler = handler.is_exception_handler,
                                                         .is_cold = handler.is_cold,
                                                         .is_loop = let->recursive,
                                                         .expr = handler.body});
    }
    node.ending = ending_of(terms, named(expr.terminator));
    node.ending.origin = expr.origin;
  }
  survey();
}

auto FlowGraph::fits(const Terms& terms, const Body& body) -> bool {
  bool has_group = false;
  for_each_expr(terms, body.expr, [&](const Expr& expr) {
    for (const Statement& statement : terms[expr.statements]) {
      const auto* let = std::get_if<LetCont>(&statement.form);
      has_group = has_group || (let != nullptr && let->handlers.size != 1);
    }
  });
  const auto is_region = [&](VarId var) { return terms[var].kind == Kind::region; };
  return !has_group && std::ranges::none_of(terms[body.variables], is_region);
}

auto FlowGraph::find(ContId cont) const -> Node* {
  const auto found = by_name_.find(cont);
  return found == by_name_.end() ? nullptr : found->second;
}

void FlowGraph::remove_aliases(Node& node, tsl::robin_map<VarId, Simple>& aliases) {
  const auto resolve = [&](Simple operand) {
    const auto found = operand.is_var() ? aliases.find(operand.var()) : aliases.end();
    return found == aliases.end() ? operand : found->second;
  };
  for (Statement& statement : node.statements) {
    if (const auto* alias = std::get_if<LetSimple>(&statement.form)) {
      const Simple value = resolve(alias->value);
      aliases[alias->var] = value;
    }
    // What a phantom speaks of may be about to go.
    if (auto* phantom = std::get_if<LetPhantom>(&statement.form)) *phantom = {phantom->var};
  }
  if (aliases.empty()) return;
  std::erase_if(node.statements,
                [](const Statement& statement) { return std::holds_alternative<LetSimple>(statement.form); });
  substitute(terms, node, resolve);
}

void FlowGraph::survey() {
  order_.clear();
  tsl::robin_map<VarId, Simple> aliases;
  for (std::vector<Node*> pending{&entry()}; !pending.empty();) {
    Node& node = *order_.emplace_back(pending.back());
    pending.pop_back();
    node.last_within = node.order = size_of(order_) - 1;
    node.incoming.clear();
    node.is_in_loop = node.is_loop || (node.parent != nullptr && node.parent->is_in_loop);
    node.is_doomed = false;
    remove_aliases(node, aliases);
    for (const Statement& statement : node.statements) {
      if (const ContId cont = bound_by(terms, statement)) pending.emplace_back(find(cont))->parent = &node;
    }
  }
  for (Node* node : order_ | std::views::reverse) {
    if (node->parent != nullptr)
      node->parent->last_within = std::max(node->parent->last_within, node->last_within);
    bool is_doomed = true;
    for (uint32_t exit = 0; exit < size_of(node->ending.exits); ++exit) {
      const ContId cont = node->ending.exits[exit].target;
      Node* target = find(cont);
      if (target != nullptr) target->incoming.push_back({node, exit});
      is_doomed = is_doomed && (target != nullptr ? target->is_doomed : cont == exn_cont);
    }
    node->is_doomed = is_doomed;
  }
}

auto FlowGraph::finish() -> Body {
  survey();
  for (Node* node : order_ | std::views::reverse) {
    for (Statement& statement : node->statements) {
      if (const ContId cont = bound_by(terms, statement)) statement = binder_of(terms, *find(cont));
    }
    node->expr = terms.add(
        Expr{terms.list(node->statements), terminator_of(terms, node->ending), node->ending.origin});
  }
  Body body{.params = terms.list(entry().params),
            .my_closure = my_closure,
            .return_cont = return_cont,
            .exn_cont = exn_cont,
            .expr = entry().expr};
  if (returns != std::vector{Kind::value}) body.returns = terms.list(returns);
  finish_body(terms, body);
  return body;
}

auto FlowGraph::allocation_test() const -> std::function<bool(Simple)> {
  tsl::robin_set<VarId> allocated;
  for (const Node* node : order_) {
    for (const Statement& statement : node->statements) {
      if (const VarId var = allocated_by(terms, statement)) allocated.insert(var);
    }
  }
  return [allocated = std::move(allocated)](Simple operand) {
    return operand.is_var() && allocated.contains(operand.var());
  };
}

auto FlowGraph::add_node(std::string_view name, Node& parent) -> Node& {
  const Origin origin = parent.ending.origin;
  Node& node = store_.emplace_back(Node{.cont = terms.add(Continuation{terms.intern(name)}),
                                        .ending = {.origin = origin},
                                        .origin = origin,
                                        .parent = &parent});
  by_name_[node.cont] = &node;
  return node;
}

auto FlowGraph::add_within(Node& parent, std::string_view name) -> Node& {
  Node& node = add_node(name, parent);
  parent.statements.push_back(binder_of(terms, node));
  return node;
}

auto FlowGraph::add_before(Node& sibling, std::string_view name) -> Node& {
  Node& node = add_node(name, *sibling.parent);
  node.origin = sibling.origin;
  auto& statements = sibling.parent->statements;
  const auto bound = [&](const Statement& statement) { return bound_by(terms, statement); };
  statements.insert(std::ranges::find(statements, sibling.cont, bound), binder_of(terms, node));
  return node;
}

auto FlowGraph::interpose(Node& from, uint32_t exit) -> Node& {
  Node& node = add_within(from, from.ending.is_call() ? "next" : "case");
  Exit& way = from.ending.exits[exit];
  node.jump_to(way.target, std::exchange(way.args, {}));
  node.ending.exits[0].trap = std::exchange(way.trap, {});
  if (from.ending.is_call()) {
    const Node* target = find(way.target);
    for (size_t i = 0; i < (target != nullptr ? target->params.size() : returns.size()); ++i) {
      node.params.push_back(target != nullptr ? terms.add(terms[target->params[i]])
                                              : add_variable("result", returns[i], from.ending.origin.span));
      node.ending.exits[0].args.emplace_back(node.params.back());
    }
  }
  way.target = node.cont;
  return node;
}

auto FlowGraph::push_down(Node& node, std::string_view name) -> Node& {
  std::vector<Statement> statements = std::exchange(node.statements, {});
  Node& rest = add_within(node, name);
  rest.statements = std::move(statements);
  rest.ending = node.ending;
  return rest;
}

auto FlowGraph::compute(Node& node, std::string_view name, const Primitive& primitive,
                        std::span<const Simple> args) -> VarId {
  const VarId var = add_variable(name, result_kind(primitive), node.ending.origin.span);
  node.statements.push_back({LetPrimitive{var, primitive, terms.list(args)}, node.ending.origin});
  return var;
}

auto binder_of(Terms& terms, const Node& node) -> Statement {
  const Handler handler{node.cont, terms.list(node.params), node.expr, node.is_exception_handler,
                        node.is_cold};
  return {LetCont{terms.list({handler}), node.is_loop}, node.origin};
}

auto bound_by(const Terms& terms, const Statement& statement) -> ContId {
  const auto* let = std::get_if<LetCont>(&statement.form);
  return let != nullptr ? terms[let->handlers].front().cont : ContId{};
}

auto copy_of(Terms& terms, Statement statement) -> Statement {
  if (auto* let = std::get_if<LetPrimitive>(&statement.form)) let->args = terms.list(terms[let->args]);
  if (auto* let = std::get_if<LetSymbol>(&statement.form))
    let->data.fields = terms.list(terms[let->data.fields]);
  if (auto* let = std::get_if<LetClosures>(&statement.form)) {
    let->set = terms.add(terms[let->set]);
    terms[let->set].captures = terms.list(terms[terms[let->set].captures]);
  }
  return statement;
}

auto allocated_by(const Terms& terms, const Statement& statement) -> VarId {
  if (const auto* let = std::get_if<LetPrimitive>(&statement.form)) {
    const Op op = let->primitive.op;
    return op == Op::make_block || op == Op::box_number || op == Op::make_array ? let->var : VarId{};
  }
  const auto* let = std::get_if<LetClosures>(&statement.form);
  const bool is_lone = let != nullptr && let->names.size == 1 && is_allocated(terms, *let);
  return is_lone ? terms[let->names].front().var() : VarId{};
}

}  // namespace flambdascope::specialise
