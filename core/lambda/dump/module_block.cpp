// Without Flambda, ocamlopt stores each definition into the unit's global and reads it back from there. Those
// become variables again, so that the optimiser can follow them.
//
//   (let x = 1 in M.0 <- x); M.1 <- M.0 + 1    becomes    let x = 1 in let y = x + 1 in block (x, y)
#include <map>

#include "lambda/dump/making.h"

namespace flambdascope::lambda {
namespace {

class Stores {
 public:
  Stores(Unit& unit, StringId own_name) : unit_(unit), make_(unit), own_name_(own_name) {}

  auto gather() -> bool {
    // Each variable has one binder, so a let can be widened over whatever follows it.
    for (std::vector<NodeId> pending{unit_.body}; !pending.empty();) {
      const NodeId id = pending.back();
      pending.pop_back();
      const Node& node = unit_.nodes[id];
      if (const auto* sequence = std::get_if<Sequence>(&node.form)) {
        pending.insert(pending.end(), {sequence->second, sequence->first});
      } else if (const auto* let = std::get_if<Let>(&node.form)) {
        add_step(id, {&let->value, 1});
        pending.push_back(let->body);
      } else if (const auto* group = std::get_if<LetRec>(&node.form)) {
        add_step(id, unit_.node_lists[group->functions]);
        pending.push_back(group->body);
      } else if (const Operation* store = access(node, Op::set_field)) {
        add_store(*store);
      } else {
        add_step(make_.node(Sequence{id, {}}), {&id, 1});
      }
    }

    std::vector<NodeId> fields;
    for (const auto& [index, ident] : fields_) {
      while (std::cmp_less(fields.size(), index)) fields.push_back(make_.integer(0));
      fields.push_back(make_.var(ident));
    }
    unit_.body =
        chain(unit_, steps_, make_.node(Operation{{.op = Op::make_block}, unit_.node_lists.add(fields)}));
    return is_sound_;
  }

 private:
  auto is_own_global(const Node& node) const -> bool {
    const Operation* global = operation_in(node, Op::global);
    return global != nullptr && global->primitive.name == own_name_;
  }
  auto access(const Node& node, Op op) const -> const Operation* {
    const Operation* operation = operation_in(node, op);
    return operation != nullptr && is_own_global(unit_.nodes[unit_.node_lists[operation->args][0]])
               ? operation
               : nullptr;
  }

  // The field takes the name of the variable that is stored in it.
  auto ident_for(NodeId value) -> IdentId {
    const auto* var = std::get_if<Var>(&unit_.nodes[value].form);
    return var != nullptr ? unit_.idents.add(unit_.idents[var->ident]) : make_.ident("field");
  }

  void add_store(const Operation& store) {
    const NodeId value = unit_.node_lists[store.args][1];
    const IdentId field = ident_for(value);
    add_step(make_.node(Let{field, value, {}}), {&value, 1});
    fields_[store.primitive.index] = field;
  }

  // A store within a branch, as for a pattern that can fail, goes through a mutable variable.
  void add_step(NodeId step, std::span<const NodeId> parts) {
    std::map<int64_t, IdentId> assigned;
    const auto rewrite = [&](Node& node) {
      if (const Operation* store = access(node, Op::set_field)) {
        IdentId& variable = assigned[store->primitive.index];
        if (!variable) variable = make_.ident("field");
        node.form = Assign{variable, unit_.node_lists[store->args][1]};
      } else if (const Operation* load = access(node, Op::field);
                 load && fields_.contains(load->primitive.index)) {
        node.form = Var{fields_[load->primitive.index]};
      } else if (is_own_global(node)) {
        is_sound_ = false;
      }
    };
    for (const NodeId part : parts) for_each_node(unit_, part, rewrite);

    for (const auto& [index, variable] : assigned)
      steps_.push_back(make_.node(Let{variable, make_.integer(0), {}, true}));
    steps_.push_back(step);
    for (const auto& [index, variable] : assigned)
      steps_.push_back(
          make_.node(Let{fields_[index] = make_.ident("field"), make_.node(MutableVar{variable}), {}}));
  }

  Unit& unit_;
  Maker make_;
  StringId own_name_;
  std::map<int64_t, IdentId> fields_;
  std::vector<NodeId> steps_;
  bool is_sound_ = true;
};

}  // namespace

auto gather_stores(Unit& unit, StringId own_name) -> bool { return Stores(unit, own_name).gather(); }

auto count_exported_fields(Unit& unit) -> uint32_t {
  for (std::vector<NodeId> pending{unit.body}; !pending.empty();) {
    Node& node = unit.nodes[pending.back()];
    pending.pop_back();
    if (const Operation* block = operation_in(node, Op::make_block)) return block->args.size;
    const auto* literal = std::get_if<Literal>(&node.form);
    if (literal != nullptr && unit.constants[literal->constant].form == Constant::Form::block)
      return unit.constants[literal->constant].fields.size;

    // Only the parts that give the expression its value.
    const auto follow = [&](auto... parts) { ((parts ? pending.push_back(parts) : void()), ...); };
    const auto follow_cases = [&](Range<Case> cases) {
      for (const Case& one : unit.cases[cases]) follow(one.body);
    };
    if (const NodeId* rest = rest_of(node)) follow(*rest);
    match(
        node.form, [&](const If& choice) { follow(choice.then, choice.otherwise); },
        [&](const Catch& term) { follow(term.body, term.handler); },
        [&](const Region& region) { follow(region.body); },
        [&](const Exclave& exclave) { follow(exclave.body); },
        [&](const Switch& term) {
          follow_cases(term.constants), follow_cases(term.blocks), follow(term.otherwise);
        },
        [&](const StringSwitch& term) { follow_cases(term.cases), follow(term.otherwise); },
        [](const auto&) {});
  }
  return 0;
}

}  // namespace flambdascope::lambda
