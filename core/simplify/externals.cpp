#include "simplify/externals.h"

#include <algorithm>

#include "types/provers.h"

namespace flambdascope {
namespace {

struct Comparison {
  std::string_view function;
  Op on_integers;
  Op on_floats;
};

constexpr auto comparisons = std::to_array<Comparison>({
    {"caml_compare", Op::int_compare, Op::float_compare},
    {"caml_equal", Op::int_eq, Op::float_eq},
    {"caml_notequal", Op::int_ne, Op::float_ne},
    {"caml_lessthan", Op::int_lt, Op::float_lt},
    {"caml_lessequal", Op::int_le, Op::float_le},
    {"caml_greaterthan", Op::int_gt, Op::float_gt},
    {"caml_greaterequal", Op::int_ge, Op::float_ge},
});

}  // namespace

auto external_result_type(Simplifier& s, const Apply& apply) -> Type {
  const std::string_view name = s.terms[s.terms[apply.external].name];
  if ((name != "caml_array_make" && name != "caml_make_vect") || apply.args.size != 2) return {};
  const auto element = prove_number_kind(s.typing(), s.terms[apply.args][1]);
  // The array can be changed, so one integer in it does not make all of them integers.
  const ArrayKind kind = !element                   ? ArrayKind::generic
                         : element == Kind::float64 ? ArrayKind::floats
                                                    : ArrayKind::values;
  return s.types.add(Array{.element = kind, .length = s.terms[apply.args][0]});
}

auto specialise_comparison(Simplifier& s, const Apply& apply) -> std::optional<Cursor> {
  Terms& terms = s.terms;
  if (apply.args.size != 2) return std::nullopt;
  const auto comparison =
      std::ranges::find(comparisons, terms[terms[apply.external].name], &Comparison::function);
  if (comparison == comparisons.end()) return std::nullopt;
  const auto args = terms[apply.args];
  const auto kind = prove_number_kind(s.typing(), args[0]);
  if (!kind || kind != prove_number_kind(s.typing(), args[1]) || !s.gate.allow(Rule::specialise_comparison))
    return std::nullopt;

  const Origin origin = s.block->origin;
  std::vector<Statement> lets;
  const auto bind = [&](const Primitive& primitive, std::initializer_list<Simple> operands) -> Simple {
    const VarId var = s.new_variable("t", result_kind(primitive), origin);
    lets.push_back({LetPrimitive{var, primitive, terms.list(operands)}, origin});
    return var;
  };
  const auto number = [&](Simple arg) {
    return kind == Kind::value ? arg : bind({.op = Op::unbox_number, .kind = *kind}, {arg});
  };
  const Primitive test = kind == Kind::float64 ? Primitive{.op = comparison->on_floats}
                                               : Primitive{.op = comparison->on_integers, .kind = *kind};
  const Simple naked = bind(test, {number(args[0]), number(args[1])});
  const Simple result = bind({.op = Op::tag_imm}, {naked});

  ++s.draft->removed.polymorphic_comparisons;
  const Cursor cursor = replace_terminator(s, lets, Jump{apply.return_cont, terms.list({result})});
  s.step(Rule::specialise_comparison, s.block->row, origin,
         [&](trace::Phrasebook& words) {
           return words.say(
               "{0} and {1} are both known to be {2}, so the polymorphic {3} becomes a machine comparison.",
               args[0], args[1], kind == Kind::float64 ? "floats" : "integers", comparison->function);
         },
         {args[0], args[1]});
  return cursor;
}

}  // namespace flambdascope
