// Before OCaml 5.2 a `letrec` can bind any value. A block is made empty first and filled in afterwards.
//
//   letrec x = 1 :: x in e    becomes    let x = caml_alloc_dummy 2 in caml_update_dummy x (1 :: x); e
#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "lambda/dump/making.h"

namespace flambdascope::lambda {
namespace {

struct Recipe {
  enum class Sort : uint8_t {
    plain,     // It is computed before the others.
    constant,  // Its value is known beforehand, and it is computed only for its effects.
    block,
    float_block,
    function,
    computed_function,  // Its name stands for a stub, which finds it in a cell.
  };
  Sort sort = Sort::plain;
  int64_t size = 0;
};
using Sort = Recipe::Sort;

// The expression that makes the value in the end.
auto final_form(Unit& unit, NodeId id) -> const Node& {
  tsl::robin_map<IdentId, NodeId> bound;
  while (true) {
    Node& node = unit.nodes[id];
    if (const auto* let = std::get_if<Let>(&node.form)) bound[let->ident] = let->value;
    if (const auto* group = std::get_if<LetRec>(&node.form)) {
      for (uint32_t i = 0; i < group->idents.size; ++i)
        bound[unit.ident_lists[group->idents][i]] = unit.node_lists[group->functions][i];
    }
    const auto* var = std::get_if<Var>(&node.form);
    if (const NodeId* rest = rest_of(node)) {
      id = *rest;
    } else if (var != nullptr && bound.contains(var->ident)) {
      id = bound[var->ident];
    } else {
      return node;
    }
  }
}

auto recipe_for(Unit& unit, NodeId value) -> Recipe {
  if (std::holds_alternative<Function>(unit.nodes[value].form)) return {Sort::function};
  const Node& last = final_form(unit, value);
  if (std::holds_alternative<Function>(last.form)) return {Sort::computed_function};
  const auto* operation = std::get_if<Operation>(&last.form);
  if (std::holds_alternative<Literal>(last.form) || (operation != nullptr && operation->args.empty()))
    return {Sort::constant};
  if (operation == nullptr) return {};
  const Primitive& made = operation->primitive;
  const Sort sort =
      made.kind == Kind::float64 || made.array == ArrayKind::floats ? Sort::float_block : Sort::block;
  if (made.op == Op::duplicate_record && made.index > 0) return {sort, made.index};
  const bool is_sized =
      made.op == Op::make_block || (made.op == Op::make_array && made.array != ArrayKind::generic);
  return is_sized ? Recipe{sort, operation->args.size} : Recipe{};
}

class Group {
 public:
  Group(Unit& unit, const std::vector<IdentId>& idents, const std::vector<NodeId>& values)
      : unit_(unit), make_(unit), idents_(idents), values_(values) {
    for (const NodeId value : values) recipes_.push_back(recipe_for(unit, value));
  }

  auto bind_around(NodeId body) -> NodeId {
    if (!settle_plain_values()) return {};
    for (size_t i = 0; i < idents_.size(); ++i) add(idents_[i], values_[i], recipes_[i]);
    if (!functions_.empty()) {
      const LetRec group{unit_.ident_lists.add(function_names_), unit_.node_lists.add(functions_), {}};
      plain_.push_back(unit_.nodes.add({group, unit_.nodes[functions_[0]].place}));
    }
    return chain(unit_, empty_, chain(unit_, plain_, chain(unit_, updates_, body)));
  }

 private:
  // A function that a plain value mentions must have a name before it is made.
  auto settle_plain_values() -> bool {
    tsl::robin_set<IdentId> mentioned;
    for (size_t i = 0; i < idents_.size(); ++i) {
      if (recipes_[i].sort != Sort::plain) continue;
      for_each_node(unit_, values_[i], [&](const Node& node) {
        if (const auto* var = std::get_if<Var>(&node.form)) mentioned.insert(var->ident);
      });
      if (mentioned.contains(idents_[i])) return false;
    }
    for (size_t i = 0; i < idents_.size(); ++i) {
      if (recipes_[i].sort == Sort::function && mentioned.contains(idents_[i]))
        recipes_[i].sort = Sort::computed_function;
    }
    return true;
  }

  void add(IdentId ident, NodeId value, Recipe recipe) {
    switch (recipe.sort) {
      case Sort::plain:
        return plain_.push_back(make_.node(Let{ident, value, {}}));
      case Sort::constant:
        empty_.push_back(make_.node(Let{ident, unit_.nodes.add(final_form(unit_, value)), {}}));
        return updates_.push_back(make_.node(Sequence{value, {}}));
      case Sort::function:
        function_names_.push_back(ident);
        return functions_.push_back(value);
      case Sort::computed_function:
        return add_stub(ident, value);
      case Sort::block:
      case Sort::float_block:
        break;
    }
    const auto* const allocate = recipe.sort == Sort::block ? "caml_alloc_dummy" : "caml_alloc_dummy_float";
    unit_.idents[ident].shape = {};
    empty_.push_back(make_.node(Let{ident, make_.call(allocate, {make_.integer(recipe.size)}), {}}));
    updates_.push_back(make_.node(Sequence{make_.call("caml_update_dummy", {make_.var(ident), value}), {}}));
  }

  void add_stub(IdentId ident, NodeId value) {
    const IdentId cell = make_.ident("cell");
    const IdentId param = make_.ident("param");
    const NodeId content =
        make_.operation({.op = Op::field, .mutability = Mutability::mutable_}, {make_.var(cell)});
    const NodeId call = make_.node(Apply{content, unit_.node_lists.add({make_.var(param)})});
    const NodeId stub =
        make_.node(Function{.params = unit_.ident_lists.add({param}), .body = call, .stub = true});
    const NodeId fresh =
        make_.operation({.op = Op::make_block, .mutability = Mutability::mutable_}, {make_.integer(0)});
    empty_.push_back(make_.node(Let{cell, fresh, {}}));
    empty_.push_back(make_.node(Let{ident, stub, {}}));
    updates_.push_back(
        make_.node(Sequence{make_.operation({.op = Op::set_field}, {make_.var(cell), value}), {}}));
  }

  Unit& unit_;
  Maker make_;
  const std::vector<IdentId>& idents_;
  const std::vector<NodeId>& values_;
  std::vector<Recipe> recipes_;
  std::vector<IdentId> function_names_;
  std::vector<NodeId> functions_;
  std::vector<NodeId> empty_;  // These three are steps, in the order in which they run.
  std::vector<NodeId> plain_;
  std::vector<NodeId> updates_;
};

}  // namespace

auto bind_recursively(Unit& unit, const std::vector<IdentId>& idents, const std::vector<NodeId>& values,
                      NodeId body) -> NodeId {
  return Group(unit, idents, values).bind_around(body);
}

}  // namespace flambdascope::lambda
