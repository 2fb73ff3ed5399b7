// The dispatch over Lambda's forms, and the straight-line ones: names, lets, assignments and primitives.
#include "convert/converter.h"
#include "support/overloaded.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

// The step for a value that reaches its continuation by a jump of its own.
auto deliver_with_step(Converter& to, Simple value, const Destination& destination) -> Simple {
  if (!destination.cont || !to.reachable()) return value;
  to.deliver(value, destination);
  to.step(Rule::pass_value, [&](Phrasebook& words) {
    return words.say("{0} is the value of this expression, so it is passed to {1}.", value, destination.cont);
  });
  return value;
}

auto then_deliver(Converter& to, Conversion conversion, Destination destination) -> Conversion {
  const Simple value = co_await conversion;
  co_return deliver_with_step(to, value, destination);
}

// A form that branches needs a continuation for its branches to meet at.
auto convert_through_join(Converter& to, lambda::NodeId node, Destination destination) -> Conversion {
  const VarId result = to.new_variable(destination);
  const ContId join = to.bind("join", Entries::many, {&result, 1});
  to.step(Rule::bind_join, [&](Phrasebook& words) {
    return words.say(
        "This expression branches and more follows it, so what follows becomes the continuation {0}.", join);
  });
  destination.cont = join;
  co_await convert(to, node, destination);
  enter_handler(to, join);
  co_return result;
}

// What the operands of a primitive must be, where all are alike.
auto operand_subkind(const lambda::Primitive& primitive) -> SubkindId {
  using enum lambda::Op;
  if (primitive.op >= float_neg && primitive.op <= float_compare) return Terms::number_subkind(Kind::float64);
  const bool is_arithmetic =
      (primitive.op >= int_neg && primitive.op <= int_xor) || primitive.op == convert_number;
  return is_arithmetic ? Terms::number_subkind(primitive.kind) : SubkindId{};
}

// A temporary that turns out to be what the source names takes that name.
void adopt_name(Converter& to, Simple value, VarId first_temporary, lambda::IdentId ident) {
  if (!ident || !value.is_var() || value.var() < first_temporary) return;
  const lambda::Ident& named = to.source().idents[ident];
  Variable& variable = to.terms()[value.var()];
  if (variable.user_visible || !named.user_visible) return;
  variable.name = to.name_of(ident);
  variable.span = to.span_of(named.place);
  variable.user_visible = true;
  if (to.recorder != nullptr) to.recorder->words.refresh_name(value.var());
}

auto convert_operation(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& operation = std::get<lambda::Operation>(node.form);
  std::vector<Simple> args;
  co_await convert_operands(to, operation.args, args, operand_subkind(operation.primitive));
  if (!to.reachable()) co_return to.unit_value();
  to.move_to(node);

  if (operation.primitive.op == lambda::Op::raise) {
    to.raise(args[0], operation.primitive.raise_kind);
    to.step(Rule::convert_raise, [&](Phrasebook& words) {
      return words.say("Raising {0} is a jump to the nearest exception handler.", args[0]);
    });
    co_return to.unit_value();
  }

  if (operation.primitive.is_local) to.allocation_region = current_region(to).region;
  const VarId first_temporary = to.terms().next_id<Variable>();
  const trace::NodeId row_before = to.body().builder.last_row();
  to.call_destination = {.subkind = destination.subkind};
  const Simple value = lower_primitive(to, operation.primitive, args);
  to.allocation_region = {};
  adopt_name(to, value, first_temporary, destination.ident);
  if (first_temporary != to.terms().next_id<Variable>()) {
    to.step(Rule::convert_primitive, [&](Phrasebook& words) {
      if (row_before == to.body().builder.last_row())
        return words.say("This operation's value is {0}.", value);
      const auto steps = to.terms().next_id<Variable>().index - first_temporary.index;
      if (steps == 1 && value.is_var()) return words.say("This operation's result gets a name: {0}.", value);
      return words.say(
          "This operation is spelt out, with its tagging, boxing and checks made explicit. It gives {0}.",
          value);
    });
  }
  co_return deliver_with_step(to, value, destination);
}

auto convert_assign(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& assign = std::get<lambda::Assign>(node.form);
  const Destination stored{.subkind = destination_for(to, assign.ident).subkind};
  const Simple value = co_await convert(to, assign.value, stored);
  if (!to.reachable()) co_return value;
  to.values[assign.ident] = value;
  to.move_to(node);
  to.step(Rule::assign_mutable, [&](Phrasebook& words) {
    return words.say("The assignment needs no code: from here on, reading {0} gives the plain value {1}.",
                     to.name_of(assign.ident), value);
  });
  co_return deliver_with_step(to, to.unit_value(), destination);
}

// A run of lets and sequences, which can be as long as the program.
auto convert_spine(Converter& to, lambda::NodeId id, Destination destination) -> Conversion {
  const size_t outer_mutables = to.body().mutables.size();
  while (to.reachable()) {
    const lambda::Node& node = to.source().nodes[id];
    if (const auto* sequence = std::get_if<lambda::Sequence>(&node.form)) {
      co_await convert(to, sequence->first);
      id = sequence->second;
    } else if (const auto* let = std::get_if<lambda::Let>(&node.form)) {
      const Simple value = co_await convert(to, let->value, destination_for(to, let->ident));
      to.values[let->ident] = value;
      if (let->is_mutable && to.reachable()) {
        to.body().mutables.push_back(let->ident);
        to.step(Rule::bind_mutable, [&](Phrasebook& words) {
          return words.say(
              "{0} is mutable, and starts as {1}. Each join and loop in its scope will take it as a "
              "parameter.",
              to.name_of(let->ident), value);
        });
      }
      id = let->body;
    } else if (const auto* group = std::get_if<lambda::LetRec>(&node.form)) {
      co_await convert_recursive_functions(to, *group);
      id = group->body;
    } else {
      break;
    }
  }
  const Simple value = co_await convert(to, id, destination);
  to.body().mutables.resize(outer_mutables);
  co_return value;
}

}  // namespace

auto destination_for(const Converter& to, lambda::IdentId ident) -> Destination {
  return {.ident = ident, .subkind = to.subkind_of(to.source().idents[ident].shape)};
}

auto convert_operands(Converter& to, Range<lambda::NodeId> nodes, std::vector<Simple>& values,
                      SubkindId subkind) -> Conversion {
  values.resize(nodes.size);
  const Destination destination{.subkind = subkind};
  for (uint32_t i = nodes.size; i-- > 0;) {
    const Simple value = co_await convert(to, to.source().node_lists[nodes][i], destination);
    values[i] = value;
  }
  co_return Simple{};
}

auto convert(Converter& to, lambda::NodeId id, Destination destination) -> Conversion {
  if (!to.reachable()) return Conversion::ready(to.unit_value());
  const lambda::Node& node = to.source().nodes[id];
  to.move_to(node);
  if (id == to.module_block_node) return convert_module_block(to, node);

  const auto name = [&](lambda::IdentId ident) {
    return Conversion::ready(deliver_with_step(to, look_up(to, ident), destination));
  };
  const auto delivering = [&](Conversion conversion) {
    return destination.cont ? then_deliver(to, conversion, destination) : conversion;
  };
  const auto branching = [&](auto convert_form) {
    return destination.cont ? convert_form(to, node, destination) : convert_through_join(to, id, destination);
  };
  return match(
      node.form, [&](const lambda::Var& var) { return name(var.ident); },
      [&](const lambda::MutableVar& var) { return name(var.ident); },
      [&](const lambda::Literal& literal) { return delivering(convert_constant(to, literal.constant)); },
      [&](const lambda::Apply&) { return convert_apply(to, node, destination); },
      [&](const lambda::Send&) { return convert_send(to, node, destination); },
      [&](const lambda::Function&) { return delivering(convert_function(to, id, destination.ident)); },
      [&](const lambda::Let&) { return convert_spine(to, id, destination); },
      [&](const lambda::LetRec&) { return convert_spine(to, id, destination); },
      [&](const lambda::Sequence&) { return convert_spine(to, id, destination); },
      [&](const lambda::Operation& operation) {
        const lambda::Op op = operation.primitive.op;
        const bool is_lazy = op == lambda::Op::sequential_and || op == lambda::Op::sequential_or;
        return is_lazy ? branching(convert_short_circuit) : convert_operation(to, node, destination);
      },
      [&](const lambda::If&) { return branching(convert_if); },
      [&](const lambda::Switch&) { return branching(convert_switch); },
      [&](const lambda::StringSwitch&) { return branching(convert_string_switch); },
      [&](const lambda::Catch&) { return branching(convert_catch); },
      [&](const lambda::Try&) { return branching(convert_try); },
      [&](const lambda::Region&) { return branching(convert_region); },
      [&](const lambda::Exclave&) { return branching(convert_exclave); },
      [&](const lambda::Exit&) { return convert_exit(to, node); },
      [&](const lambda::While&) { return delivering(convert_while(to, node)); },
      [&](const lambda::For&) { return delivering(convert_for(to, node)); },
      [&](const lambda::Assign&) { return convert_assign(to, node, destination); });
}

}  // namespace flambdascope
