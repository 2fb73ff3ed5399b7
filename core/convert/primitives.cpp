// Binding a primitive, and what its result is then known to be.
#include "convert/classic.h"

namespace flambdascope {

void approximate_block(Converter& to, Simple block, std::span<const Simple> fields) {
  // Known fields stand in for loads of values, which code that never runs may try on a block of floats.
  if (!fields.empty() && to.terms().kind_of(fields[0]) != Kind::value) return;
  Approximations& known = to.acc.approximations;
  std::vector<ApproximationId> parts;
  for (const Simple field : fields) {
    // A box's content may be out of scope where the field is read.
    const ApproximationId part = to.acc.approximation_of(field);
    parts.push_back(known[part].content.is_var() ? ApproximationId{} : part);
  }
  // Nothing reads the approximation of a heap block with no known field.
  if (block.is_var() &&
      std::ranges::none_of(parts, [](ApproximationId part) { return static_cast<bool>(part); }))
    return;
  to.acc.set_approximation(block, known.store.add({.form = Approximation::Form::block,
                                                   .known = block.is_var() ? Simple{} : block,
                                                   .fields = known.lists.add(parts)}));
}

auto approximate_field(Converter& to, const Primitive& primitive, std::span<const Simple> args)
    -> ApproximationId {
  if (primitive.op != Op::block_load || primitive.kind != Kind::value) return {};
  const Approximation block = to.acc.approximations[to.acc.approximation_of(args[0])];
  return primitive.index < block.fields.size ? to.acc.approximations.lists[block.fields][primitive.index]
                                             : ApproximationId{};
}

auto Converter::emit(const Primitive& primitive, std::span<const Simple> args) -> Simple {
  if (gate.level() == Level::classic && reachable()) {
    if (const Simple known = simplify_classically(*this, primitive, args)) return known;
  }
  const VarId var = new_variable("t", result_kind(primitive));
  const Simple region = can_allocate_on_stack(primitive.op) ? allocation_region : Simple{};
  body().builder.append({LetPrimitive{var, primitive, terms_.list(args), region}, origin});

  if (primitive.op == Op::make_block && primitive.mutability == Mutability::immutable) {
    approximate_block(*this, var, args);
  } else if (const ApproximationId field = approximate_field(*this, primitive, args)) {
    acc.set_approximation(var, field);
  } else if (gate.level() == Level::classic) {
    approximate_box(*this, var, primitive, args);
  }
  return var;
}

}  // namespace flambdascope
