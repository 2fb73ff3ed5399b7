// Classic mode's treatment of data: static allocation, loads of known fields, and boxes undone at once.
#include <algorithm>

#include "convert/classic.h"
#include "lambda/children.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

auto allocate_statically(Converter& to, const Primitive& primitive, std::span<const Simple> args) -> Simple {
  if (primitive.op != Op::make_block || primitive.mutability == Mutability::mutable_) return {};
  const bool is_constant =
      primitive.mutability == Mutability::immutable && std::ranges::none_of(args, &Simple::is_var);
  // The fields of a block on the stack may be there too, and static data must not point to them.
  const bool is_made_once = to.runs_once() && !to.allocation_region;
  if (!(is_constant || is_made_once) || !to.gate.allow(Rule::classic_static_block)) return {};

  const StaticData data{.kind = primitive.kind,
                        .mutability = primitive.mutability,
                        .tag = static_cast<uint8_t>(primitive.index),
                        .fields = to.terms().list(args)};
  const Simple symbol = is_constant ? to.declare(data) : to.acc.new_short_symbol();
  if (!is_constant) {
    to.body().builder.append({LetSymbol{symbol.symbol(), data}, to.origin});
    approximate_block(to, symbol, args);
  }
  to.step(Rule::classic_static_block, [&](Phrasebook& words) {
    return words.say(
        is_constant ? "All the block's fields are constant, so it is the static {0} and is never allocated."
                    : "This code runs once, so the block is the static {0}, filled in here.",
        symbol);
  });
  return symbol;
}

auto load_known_field(Converter& to, const Primitive& primitive, std::span<const Simple> args) -> Simple {
  const Simple known = to.acc.approximations[approximate_field(to, primitive, args)].known;
  if (!known || !to.gate.allow(Rule::classic_known_field)) return {};
  to.step(Rule::classic_known_field, [&](Phrasebook& words) {
    return words.say("Field {0} of {1} is known to be {2}, so no load is needed.", primitive.index, args[0],
                     known);
  });
  return known;
}

}  // namespace

auto simplify_classically(Converter& to, const Primitive& primitive, std::span<const Simple> args) -> Simple {
  if (const Simple symbol = allocate_statically(to, primitive, args)) return symbol;
  if (const Simple field = load_known_field(to, primitive, args)) return field;
  return cancel_boxing(to, primitive, args);
}

void approximate_box(Converter& to, VarId var, const Primitive& primitive, std::span<const Simple> args) {
  if (primitive.op != Op::box_number) return;
  to.acc.set_approximation(
      var, to.acc.approximations.store.add({.form = Approximation::Form::boxed_number, .content = args[0]}));
}

// OxCaml leaves this to its back end. It is done here so that the terms show the allocations that remain.
auto cancel_boxing(Converter& to, const Primitive& primitive, std::span<const Simple> args) -> Simple {
  if (primitive.op != Op::unbox_number) return {};
  const Simple content = to.acc.approximations[to.acc.approximation_of(args[0])].content;
  if (!content || to.terms().kind_of(content) != primitive.kind || !to.gate.allow(Rule::classic_unbox))
    return {};
  to.step(Rule::classic_unbox, [&](Phrasebook& words) {
    return words.say("{0} was just boxed from {1}, so unboxing it gives that back.", args[0], content);
  });
  return content;
}

auto may_lift_closed_functions(Converter& to, std::span<const lambda::NodeId> functions) -> bool {
  // The functions' own identifiers are not bound yet, so any that has a value is an outer one.
  for (std::vector<lambda::NodeId> pending(functions.begin(), functions.end()); !pending.empty();) {
    const lambda::Node& node = to.source().nodes[pending.back()];
    pending.pop_back();
    const auto* var = std::get_if<lambda::Var>(&node.form);
    if (var != nullptr && to.values.get(var->ident).is_var()) return false;
    lambda::for_each_child(to.source(), node, [&](lambda::NodeId child) { pending.push_back(child); });
  }
  return to.gate.allow(Rule::classic_static_closure);
}

void finish_classically(Converter& to) {
  to.body().builder.remove_unused_lets([&] { return to.gate.allow(Rule::classic_unused_let); },
                                       [&](const Statement& statement, trace::NodeId row) {
                                         to.origin = statement.origin;
                                         to.step_at(Rule::classic_unused_let, row, [&](Phrasebook& words) {
                                           return words.say(
                                               "Nothing uses {0} and it has no effect, so it is dropped.",
                                               to.recorder->tree[row].subject);
                                         });
                                       });
  if (!to.body().code) return;

  using Mode = InlineAttribute::Mode;
  Code& code = to.terms()[to.body().code];
  const Mode mode = code.inline_attribute.mode;
  if (mode == Mode::never || code.defines_functions) {
    code.verdict = InliningVerdict::never_attribute;
  } else if (mode == Mode::always || mode == Mode::available) {
    code.verdict = InliningVerdict::always_attribute;
  } else {
    code.verdict =
        to.acc.size() <= classic_inlining_threshold ? InliningVerdict::small : InliningVerdict::too_large;
  }
}

}  // namespace flambdascope
