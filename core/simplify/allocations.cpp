// Allocations: each gets a type that remembers its contents, and an immutable one may be lifted or shared.
#include "simplify/binding.h"
#include "simplify/lifting/lifting.h"

namespace flambdascope {
namespace {

// What the allocation would be as static data.
auto as_data(const Binding& let) -> StaticData {
  const Op op = let.primitive.op;
  const auto form = op == Op::box_number   ? StaticData::Form::boxed_number
                    : op == Op::make_array ? StaticData::Form::array
                                           : StaticData::Form::block;
  return {.form = form,
          .kind = let.primitive.kind,
          .mutability = let.primitive.mutability,
          .tag = static_cast<uint8_t>(op == Op::make_block ? let.primitive.index : 0),
          .fields = let.operands()};
}

auto type_of_copy(Binding& let) -> Type {
  const Head original = let.s.typing().head(let.args[0]);
  const auto* array = std::get_if<Array>(&original);
  if (array != nullptr) return let.s.types.add(Array{array->element, array->length});
  // OCaml writes an array of constants as a copy of a constant block.
  const auto* variant = let.args[0].is_symbol() ? std::get_if<Variant>(&original) : nullptr;
  if (variant == nullptr || variant->cases.size != 1) return {};
  const BlockCase& block = let.s.types[variant->cases][0];
  if (block.tag != 0 || !block.has_exact_size) return {};
  return let.s.types.add(Array{ArrayKind::values, let.s.terms.tagged(block.fields.size)});
}

}  // namespace

auto simplify_allocation(Binding& let) -> bool {
  Simplifier& s = let.s;
  if (let.primitive.op == Op::duplicate) return let.stay(type_of_copy(let));

  const StaticData data = as_data(let);
  if (data.mutability == Mutability::mutable_) {
    s.draft->has_mutable_blocks = s.draft->has_mutable_blocks || data.form == StaticData::Form::block;
    return let.stay(s.types.of_data(s.terms, data));
  }
  if (data.mutability == Mutability::unique)
    return lift_data(let, data) || let.stay(s.types.of_data(s.terms, data));
  // A value on the heap can stand for one on the stack, but not the other way round.
  const auto offer_for_reuse = [&] {
    s.variables[let.var].is_new_block = true;
    if (!let.region()) s.env.add_cse(let.operation(), let.var);
  };
  return reuse_common_subexpression(let) || lift_data(let, data) ||
         let.stay(s.types.of_data(s.terms, data), offer_for_reuse);
}

}  // namespace flambdascope
