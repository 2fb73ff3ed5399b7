#include "fexpr/adaptation.h"

#include <utility>

namespace flambdascope::fexpr {

auto adapted(Terms& terms, const DecodedPrimitive& decoded, Range<Simple> args, Origin origin,
             std::vector<Statement>& lets) -> std::pair<Primitive, Range<Simple>> {
  const auto bind = [&](const Primitive& primitive, std::initializer_list<Simple> operands) -> Simple {
    const VarId var = terms.add(Variable{.name = terms.intern("t"), .kind = result_kind(primitive)});
    lets.push_back({LetPrimitive{var, primitive, terms.list(operands)}, origin});
    return var;
  };
  Primitive primitive = decoded.primitive;
  const auto operands = terms.edit(args);
  const bool is_string_access = primitive.op == Op::string_load || primitive.op == Op::bytes_set;
  if (is_string_access && terms.kind_of(operands[1]) == Kind::nativeint)
    operands[1] = bind(
        {.op = Op::convert_number, .kind = Kind::nativeint, .index = std::to_underlying(Kind::immediate)},
        {operands[1]});
  if (primitive.op == Op::opaque && terms.kind_of(operands[0]) != Kind::region)
    primitive.kind = terms.kind_of(operands[0]);
  if (primitive.op == Op::boolean_not && primitive.kind == Kind::immediate)
    return {{.op = Op::int_xor, .kind = Kind::immediate}, terms.list({operands[0], terms.naked(1)})};
  if (decoded.small_bits == 0) return {primitive, args};

  // An int8 or an int16 is held as a naked immediate, sign-extended.
  const Simple spare = terms.naked(int_bits(terms.width()) - decoded.small_bits);
  const Simple raised =
      bind({.op = Op::int_lsl, .kind = Kind::immediate}, {bind(primitive, {operands[0]}), spare});
  return {{.op = Op::int_asr, .kind = Kind::immediate}, terms.list({raised, spare})};
}

}  // namespace flambdascope::fexpr
