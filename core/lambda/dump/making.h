#pragma once

#include <string_view>
#include <vector>

#include "lambda/children.h"

// Making the Lambda that a dump stands for but does not spell out.
namespace flambdascope::lambda {

class Maker {
 public:
  explicit Maker(Unit& unit) : unit_(unit) {}

  template <class Form>
  auto node(const Form& form) -> NodeId {
    return unit_.nodes.add({form});
  }
  auto ident(std::string_view name) -> IdentId {
    return unit_.idents.add({.name = unit_.strings.intern(name)});
  }
  auto var(IdentId ident) -> NodeId { return node(Var{ident}); }
  auto integer(int64_t value, Kind kind = Kind::value) -> NodeId {
    const auto form = kind == Kind::value ? Constant::Form::integer : Constant::Form::boxed_number;
    return node(Literal{unit_.constants.add({form, kind, value})});
  }
  auto operation(const Primitive& primitive, std::initializer_list<NodeId> args) -> NodeId {
    return node(Operation{primitive, unit_.node_lists.add(args)});
  }
  // A dump does not say which arguments a C function takes unboxed, so this one takes values.
  auto external(std::string_view name, uint32_t arity) -> Primitive {
    const StringId id = unit_.strings.intern(name);
    return {.op = Op::external_call,
            .external = unit_.externals.add({id, id, unit_.kind_lists.allocate(arity)})};
  }
  auto call(std::string_view name, std::initializer_list<NodeId> args) -> NodeId {
    return operation(external(name, size_of(args)), args);
  }

 private:
  Unit& unit_;
};

// What follows a let or the first half of a sequence. Null for any other form.
inline auto rest_of(Node& node) -> NodeId* {
  if (auto* let = std::get_if<Let>(&node.form)) return &let->body;
  if (auto* group = std::get_if<LetRec>(&node.form)) return &group->body;
  auto* sequence = std::get_if<Sequence>(&node.form);
  return sequence != nullptr ? &sequence->second : nullptr;
}

// Puts each of the steps, which are lets and sequences, in front of the next, and the last in front of
// `body`.
inline auto chain(Unit& unit, const std::vector<NodeId>& steps, NodeId body) -> NodeId {
  for (size_t i = steps.size(); i-- > 0;) *rest_of(unit.nodes[steps[i]]) = std::exchange(body, steps[i]);
  return body;
}

// Visits a node and all within it. `visit` may change the node that it is given.
template <class Visit>
void for_each_node(Unit& unit, NodeId root, Visit visit) {
  for (std::vector<NodeId> pending{root}; !pending.empty();) {
    Node& node = unit.nodes[pending.back()];
    pending.pop_back();
    visit(node);
    for_each_child(unit, node, [&](NodeId child) { pending.push_back(child); });
  }
}

inline auto operation_in(const Node& node, Op op) -> const Operation* {
  const auto* operation = std::get_if<Operation>(&node.form);
  return operation != nullptr && operation->primitive.op == op ? operation : nullptr;
}

// recursive_values.cpp. Nothing if a value that cannot be made in advance depends on another.
auto bind_recursively(Unit& unit, const std::vector<IdentId>& idents, const std::vector<NodeId>& values,
                      NodeId body) -> NodeId;

// module_block.cpp. This one fails if the unit reads a field that it has not filled.
auto gather_stores(Unit& unit, StringId own_name) -> bool;
auto count_exported_fields(Unit& unit) -> uint32_t;

}  // namespace flambdascope::lambda
