#include "simplify/specialise/webs.h"

namespace flambdascope::specialise {
namespace {

constexpr size_t most_constructors_in_a_shape = 8;

auto is_reached_by_call(const Node& node) -> bool {
  return std::ranges::any_of(node.incoming, [](const Edge& edge) { return edge.from->ending.is_call(); });
}

}  // namespace

auto Value::site_around(const Node* node) const -> Node* {
  const auto found =
      std::ranges::find_if(sites, [&](const Node* site) { return node != nullptr && site->holds(*node); });
  return found == sites.end() ? nullptr : *found;
}

auto Knowledge::of(Simple simple) -> Pattern& {
  if (const auto known = patterns_.find(simple.bits()); known != patterns_.end()) return *known->second;
  Pattern& pattern = store_.emplace_back(pattern_of(env_, simple));
  if (simple.is_var()) add_declared(pattern, of_subkind(env_.terms()[simple.var()].subkind));
  return *(patterns_[simple.bits()] = &pattern);
}

auto Knowledge::of_subkind(SubkindId subkind) -> Pattern& {
  Pattern*& known = subkinds_[subkind];
  if (known == nullptr)
    known = &store_.emplace_back(pattern_of(env_, env_.types().of_subkind(env_.terms(), subkind)));
  return *known;
}

Webs::Webs(std::span<FlowGraph* const> graphs, Knowledge& knowledge)
    : terms(graphs.front()->terms), graphs(graphs), knowledge(knowledge) {
  for (FlowGraph* graph : graphs) isolate_edges(*graph);
  add_results();
  for (FlowGraph* graph : graphs) add_values(*graph);
  for (FlowGraph* graph : graphs) {
    for (Node* node : graph->nodes()) connect(*graph, *node);
  }
  infer_shapes();
  for (const FlowGraph* graph : graphs) {
    for (Node* node : graph->nodes()) find_inspections(*node);
  }
}

void Webs::isolate_edges(FlowGraph& graph) const {
  const auto is_pointer = [&](Simple arg) { return !arg.is_const() && terms.kind_of(arg) == Kind::value; };
  graph.survey();
  bool has_changed = false;
  for (Node* node : graph.nodes()) {
    const Ending& ending = node->ending;
    for (uint32_t exit = 0; exit < size_of(ending.exits); ++exit) {
      const Node* target = graph.find(ending.exits[exit].target);
      const bool shares_return =
          ending.is_call() && exit == 0 &&
          (target != nullptr ? target->incoming.size() > 1 : graph.code && ending.call.external);
      if (shares_return ||
          (ending.sort == Ending::Sort::branch && std::ranges::any_of(ending.exits[exit].args, is_pointer))) {
        graph.interpose(*node, exit);
        has_changed = true;
      }
    }
  }
  if (has_changed) graph.survey();
}

// Functions that call each other in tail position share their results, which a tail call of any other code
// puts out of sight.
void Webs::add_results() {
  tsl::robin_map<CodeId, CodeId> leaders;
  const auto leader_of = [&](CodeId code) {
    while (leaders.contains(code)) code = leaders.at(code);
    return code;
  };
  for (const FlowGraph* graph : graphs) {
    for (const Node* node : graph->nodes()) {
      if (!graph->is_tail_call(*node)) continue;
      const FlowGraph* callee = callee_of(*node);
      const auto [first, second] = std::minmax<CodeId>(
          {leader_of(graph->code), callee != nullptr ? leader_of(callee->code) : CodeId{}});
      if (first != second) leaders[first] = second;
    }
  }
  for (FlowGraph* graph : graphs) {
    if (!graph->code || leader_of(graph->code) != graph->code) continue;
    std::vector<CodeId> sharers;
    SubkindId subkind = terms[graph->code].result;
    for (const FlowGraph* other : graphs) {
      if (leader_of(other->code) != graph->code) continue;
      sharers.push_back(other->code);
      if (terms[other->code].result != subkind) subkind = {};
    }
    Receivers results;
    for (const Kind kind : graph->returns) {
      results.push_back(kind == Kind::value
                            ? &add({.sort = Value::Sort::result, .graph = graph, .subkind = subkind})
                            : nullptr);
    }
    for (const CodeId code : sharers) results_[code] = results;
  }
}

auto Webs::add(const Value& value) -> Value& {
  Value& added = values.emplace_back(value);
  if (value.var) by_name_[value.var] = &added;
  if (value.subkind) added.declared = shape_of(value.subkind);
  return added;
}

void Webs::add_values(FlowGraph& graph) {
  for (Node* node : graph.nodes()) {
    const bool is_return = !node->is_exception_handler && is_reached_by_call(*node);
    const FlowGraph* callee = is_return ? callee_of(*node->incoming[0].from) : nullptr;
    const Receivers results = callee != nullptr ? results_of(*callee) : Receivers{};
    for (size_t i = node->is_exception_handler ? 1 : 0; i < node->params.size(); ++i) {
      const VarId param = node->params[i];
      const bool is_out_of_sight =
          is_return ? results.empty() || results[i] == nullptr : !node->cont && !graph.code;
      if (terms[param].kind != Kind::value || is_out_of_sight) continue;
      Value& value = add({.sort = is_return ? Value::Sort::call_result : Value::Sort::parameter,
                          .var = param,
                          .graph = &graph,
                          .home = node,
                          .subkind = is_return ? SubkindId{} : terms[param].subkind});
      if (!is_return) continue;
      value.sources.push_back({.value = results[i]});
      results[i]->flows.push_back({.to = &value});
    }
    for (const Statement& statement : node->statements) {
      const VarId var = allocated_by(terms, statement);
      if (!var) continue;
      const auto constructor = constructor_of(terms, statement);
      add({.sort = Value::Sort::allocation,
           .var = var,
           .graph = &graph,
           .home = node,
           .allocation = statement,
           .shape = constructor ? Shape{{intern(*constructor)}} : Shape{.is_unknown = true}});
    }
  }
}

auto Webs::find(Simple simple) const -> Value* {
  const auto found = simple.is_var() ? by_name_.find(simple.var()) : by_name_.end();
  return found == by_name_.end() ? nullptr : found->second;
}

auto Webs::callee_of(const Node& node) const -> FlowGraph* {
  if (!node.ending.is_direct_call()) return nullptr;
  const auto found = std::ranges::find(graphs, node.ending.call.code, &FlowGraph::code);
  return found == graphs.end() ? nullptr : *found;
}

auto Webs::results_of(const FlowGraph& graph) const -> Receivers {
  const auto found = results_.find(graph.code);
  return found == results_.end() ? Receivers(graph.returns.size()) : found->second;
}

auto Webs::receivers_of(const Node& node) const -> Receivers {
  Receivers receivers;
  for (const VarId param : node.params) receivers.push_back(find(param));
  return receivers;
}

auto Webs::receivers_of(const FlowGraph& graph, const Exit& exit) const -> Receivers {
  if (exit.args.empty()) return {};
  if (exit.target == graph.return_cont) return results_of(graph);
  const Node* target = graph.find(exit.target);
  Receivers receivers = target != nullptr ? receivers_of(*target) : Receivers(exit.args.size());
  receivers.erase(receivers.begin(), receivers.end() - std::ssize(exit.args));
  return receivers;
}

void Webs::pass(Node& node, std::span<const Simple> args, const Receivers& receivers, bool is_on_raise) {
  for (size_t i = 0; i < args.size(); ++i) {
    Value* value = find(args[i]);
    Value* receiver = receivers.empty() ? nullptr : receivers[i];
    if (receiver != nullptr) receiver->sources.push_back({args[i], value, &node});
    if (value == nullptr) continue;
    const bool has_parts = !value->shape.is_unknown;
    receiver != nullptr&& has_parts ? value->flows.push_back({&node, receiver, is_on_raise})
                                    : value->escapes.push_back(&node);
  }
}

void Webs::connect(FlowGraph& graph, Node& node) {
  const Ending& ending = node.ending;
  FlowGraph* callee = callee_of(node);
  if (ending.subject) pass(node, {&ending.subject, 1}, {}, false);
  pass(node, ending.args, callee != nullptr ? receivers_of(callee->entry()) : Receivers{}, false);
  for (const Exit& exit : ending.exits) pass(node, exit.args, receivers_of(graph, exit), ending.is_call());
}

auto Webs::intern(const Constructor& constructor) -> uint32_t {
  // Each closure has its own, so there can be many. One that is missed here only keeps a value whole.
  constexpr size_t most_searched = 64;
  for (uint32_t i = 0; i < std::min(constructors.size(), most_searched); ++i) {
    for (const uint32_t at : {i, size_of(constructors) - 1 - i}) {
      if (is_same(terms, constructors[at], constructor)) return at;
    }
  }
  constructors.push_back(constructor);
  return size_of(constructors) - 1;
}

auto Webs::shape_of(const Pattern& pattern) -> Shape {
  if (pattern.is_constructed()) return {{intern(pattern.constructor)}};
  return pattern.sort == Pattern::Sort::integer ? Shape{.has_integers = true} : Shape{.is_unknown = true};
}

auto Webs::shape_of(SubkindId id) -> Shape {
  const Subkind& subkind = terms[id];
  Shape certain = shape_of(knowledge.of_subkind(id));
  if (!certain.is_unknown || subkind.form != Subkind::Form::variant ||
      subkind.blocks.size > most_constructors_in_a_shape) {
    return certain;
  }
  Shape shape{.has_integers = subkind.count > 0,
              .only_integer = subkind.count == 1 ? terms.tagged(0) : Simple{}};
  for (const BlockSubkind& block : terms[subkind.blocks])
    shape.constructors.push_back(intern(block_constructor(block.tag, Kind::value, block.fields.size)));
  return shape;
}

auto Webs::shape_of_whole(const Source& source, const Value& receiver) -> Shape {
  if (source.simple.is_const()) return {.has_integers = true, .only_integer = source.simple};
  Shape shape = source.value != nullptr ? source.value->shape : shape_of(knowledge.of(source.simple));
  if (shape.is_certain()) return shape;
  if (source.value != nullptr && source.value->declared.is_certain()) return source.value->declared;
  const bool enters_loop = receiver.sort == Value::Sort::parameter && receiver.home->is_loop &&
                           source.node->order < receiver.home->order &&
                           !receiver.declared.constructors.empty();
  return receiver.declared.is_certain() || enters_loop ? receiver.declared : Shape{.is_unknown = true};
}

// Blocks are told apart by their tags and closures by their code. Nothing else can be.
void Webs::widen(Shape& shape, const Shape& more) const {
  if (more.has_integers) {
    const bool agrees = !shape.has_integers || shape.only_integer == more.only_integer;
    shape.only_integer = agrees ? more.only_integer : Simple{};
    shape.has_integers = true;
  }
  bool is_lost = shape.is_unknown || more.is_unknown;
  if (!is_lost && include(shape.constructors, more.constructors)) {
    is_lost = shape.constructors.size() > most_constructors_in_a_shape;
    for (const uint32_t one : shape.constructors) {
      for (const uint32_t other : shape.constructors) {
        const Constructor& first = constructors[one];
        const Constructor& second = constructors[other];
        const bool differ = first.is_closure()
                                ? second.is_closure()
                                : first.is_block() && second.is_block() && first.tag() != second.tag();
        is_lost = is_lost || (one != other && !differ);
      }
    }
  }
  if (is_lost) shape = {.is_unknown = true};
}

void Webs::infer_shapes() {
  settle(values, [&](Value& value) {
    if (value.shape.is_unknown) return false;
    const Shape before = value.shape;
    for (const Source& source : value.sources) {
      if (source.value != nullptr && !source.value->shape.is_unknown) {
        widen(value.shape, Shape(source.value->shape));
      } else {
        widen(value.shape, shape_of_whole(source, value));
      }
    }
    return value.shape != before;
  });
}

auto Webs::discriminant_of(uint32_t constructor) const -> int64_t {
  return constructors[constructor].is_block() ? constructors[constructor].tag() : constructor;
}

auto Webs::parts_answering(const LetPrimitive& let, const Value& value) const
    -> std::optional<std::vector<Primitive>> {
  const Shape& shape = value.shape;
  const auto args = terms[let.args];
  const auto when = [&](bool is_answered, std::vector<Primitive> parts) {
    return is_answered && !shape.is_unknown ? std::optional(std::move(parts)) : std::nullopt;
  };
  const auto any = [&](auto test) {
    return std::ranges::any_of(shape.constructors, [&](uint32_t at) { return test(constructors[at]); });
  };
  switch (let.primitive.op) {
    case Op::block_load:
    case Op::unbox_number:
    case Op::project_value_slot:
      return when(any([&](const Constructor& made) { return made.find(let.primitive).has_value(); }),
                  {bare_access(let.primitive)});
    case Op::is_int:
      return when(true, {is_int_part});
    case Op::untag_imm:
      return when(shape.has_integers, {integer_part});
    case Op::get_tag:
      return when(any([](const Constructor& made) { return made.is_block(); }), {constructor_part});
    case Op::phys_eq:
    case Op::phys_ne:
      return when(args[0].is_const() || args[1].is_const(), {is_int_part, integer_part});
    case Op::is_boxed_float:
      return when(!shape.has_integers, {});
    default:
      return when(takes_integers(let.primitive) && shape.has_integers, {integer_part});
  }
}

auto Webs::all_parts(const Value& value) const -> std::vector<Primitive> {
  std::vector parts{is_int_part, integer_part, constructor_part};
  for (const uint32_t at : value.shape.constructors) {
    for (const Primitive& part : constructors[at].parts) include(parts, {bare_access(part)});
  }
  include(parts, {exists_part, whole_part});
  return parts;
}

void Webs::find_inspections(Node& node) {
  for (const Statement& statement : node.statements) {
    const auto* let = std::get_if<LetPrimitive>(&statement.form);
    for_each_operand(terms, statement, [&](Simple operand) {
      Value* value = find(operand);
      if (value == nullptr) return;
      if (const auto parts = let != nullptr ? parts_answering(*let, *value) : std::nullopt) {
        include(value->inspected, *parts);
      } else {
        value->escapes.push_back(&node);
      }
    });
  }
}

}  // namespace flambdascope::specialise
