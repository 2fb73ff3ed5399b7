// Arithmetic, comparisons and conversions: folding at the machine's width, identities, and comparison
// results.
//
//   let x = 3 in let y = x + 4    becomes    let y = 7
#include <algorithm>
#include <bit>

#include "simplify/binding.h"
#include "types/provers.h"

namespace flambdascope {
namespace {

using trace::Atom;
using trace::Phrasebook;

// Folding takes the cross product of its operands' possible values, so it takes only a few of each.
constexpr size_t most_values = 10;

auto is_comparison(Op op) -> bool {
  return (op >= Op::int_eq && op <= Op::int_ge) || (op >= Op::float_eq && op <= Op::float_ge);
}

auto involves_floats(const Primitive& primitive) -> bool {
  return result_kind(primitive) == Kind::float64 || operand_kind(primitive, 0) == Kind::float64;
}

auto possible_results(Binding& let) -> std::optional<std::vector<int64_t>> {
  const TypingEnv& env = let.s.typing();
  const auto right = possible_numbers(env, let.args.back(), most_values);
  const auto left = !right                 ? std::nullopt
                    : let.args.size() == 1 ? right
                                           : possible_numbers(env, let.args[0], most_values);
  if (!left) return std::nullopt;

  std::vector<int64_t> results;
  for (const int64_t first : *left) {
    for (const int64_t second : std::span(*right).first(let.args.size() == 1 ? 1 : right->size())) {
      const std::array operands{first, second};
      const auto result =
          evaluate_on_numbers(let.primitive, std::span(operands).first(let.args.size()), let.s.terms.width());
      if (!result) return std::nullopt;
      results.push_back(*result);
    }
  }
  return results.empty() ? std::nullopt : std::optional(results);
}

// Whether the exact answer does not fit, which is worth a remark.
auto wraps_round(Binding& let, int64_t result) -> bool {
  const Op op = let.primitive.op;
  if (op < Op::int_add || op > Op::int_mul || !std::ranges::all_of(let.args, &Simple::is_const)) return false;
  const int64_t a = let.s.terms.value_of(let.args[0]);
  const int64_t b = let.s.terms.value_of(let.args[1]);
  int64_t exact = 0;
  const bool overflows = op == Op::int_add   ? __builtin_add_overflow(a, b, &exact)
                         : op == Op::int_sub ? __builtin_sub_overflow(a, b, &exact)
                                             : __builtin_mul_overflow(a, b, &exact);
  return overflows || exact != result;
}

auto fold(Binding& let, int64_t result) -> bool {
  const Simple value = let.s.terms.constant(result_kind(let.primitive), result);
  return let.become(
      involves_floats(let.primitive) ? Rule::fold_float : Rule::fold_constant, value,
      [&](Phrasebook& words, Atom written) {
        if (!std::ranges::all_of(let.args, &Simple::is_const)) {
          return words.say("{0} is {1} for every value that its operands can have.", written, value);
        }
        const Atom remark = wraps_round(let, result)
                                ? words.say(": it wraps round in {0} bits",
                                            integer_bits(let.primitive.kind, let.s.terms.width()))
                                : Atom{};
        return words.say("{0} is {1}{2}{3}.", written, value, let.substitutions(words), remark);
      });
}

// What `other OP constant` is whatever `other` is, if that is a simple.
auto identity_on_right(Terms& terms, const Primitive& primitive, Simple other, int64_t constant) -> Simple {
  const auto as = [&](int64_t value, Simple result) { return constant == value ? result : Simple{}; };
  const auto number = [&](int64_t value) { return terms.constant(primitive.kind, value); };
  switch (primitive.op) {
    case Op::int_add:
    case Op::int_sub:
    case Op::int_xor:
    case Op::int_lsl:
    case Op::int_lsr:
    case Op::int_asr:
    case Op::float_sub:
      return as(0, other);
    case Op::int_mul:
      return constant == 0 ? number(0) : as(1, other);
    case Op::int_div:
      return as(1, other);
    case Op::int_mod:
      return constant == 1 || constant == -1 ? number(0) : Simple{};
    case Op::int_and:
      return constant == 0 ? number(0) : as(-1, other);
    case Op::int_or:
      return constant == -1 ? number(-1) : as(0, other);
    // Adding +0.0 would turn -0.0 into +0.0.
    case Op::float_add:
      return as(std::bit_cast<int64_t>(-0.0), other);
    case Op::float_mul:
    case Op::float_div:
      return as(std::bit_cast<int64_t>(1.0), other);
    default:
      return {};
  }
}

auto is_commutative(Op op) -> bool {
  return op == Op::int_add || op == Op::int_mul || op == Op::int_and || op == Op::int_or ||
         op == Op::int_xor || op == Op::float_add || op == Op::float_mul;
}

auto apply_identity(Binding& let) -> bool {
  if (let.args.size() != 2) return false;
  const bool is_swapped = let.args[0].is_const() && is_commutative(let.primitive.op);
  const Simple other = let.args[is_swapped ? 1 : 0];
  const Simple constant = let.args[is_swapped ? 0 : 1];
  if (!constant.is_const()) return false;

  Terms& terms = let.s.terms;
  if (terms.value_of(constant) == -1 &&
      (let.primitive.op == Op::int_mul || let.primitive.op == Op::int_div)) {
    const Kind kind = let.primitive.kind;
    let.rewrite(Rule::apply_identity, {.op = Op::int_sub, .kind = kind}, {terms.constant(kind, 0), other},
                [&](Phrasebook& words, Atom written) {
                  return words.say("{0} is a negation, which is cheaper.", written);
                });
    return false;
  }
  const Simple value = identity_on_right(terms, let.primitive, other, terms.value_of(constant));
  return value && let.become(Rule::apply_identity, value, [&](Phrasebook& words, Atom written) {
    return words.say("{0} is {1} whatever {2} is{3}.", written, value, other, let.substitutions(words));
  });
}

//   let a = x * y in y * x    becomes    a
auto reuse_commuted(Binding& let) -> bool {
  if (!let.s.gate.enables(Rule::commute_operands) || let.args.size() != 2) return false;
  Primitive mirror = let.primitive;
  const Op op = mirror.op;
  // Which of two NaNs comes out of a float operation depends on their order.
  const bool is_symmetric =
      (is_commutative(op) && !involves_floats(mirror)) || op == Op::int_eq || op == Op::int_ne;
  const bool is_ordering = op >= Op::int_lt && op <= Op::int_ge;
  if (!is_symmetric && !is_ordering) return false;
  if (is_ordering) {
    mirror.op = std::array{Op::int_gt, Op::int_ge, Op::int_lt,
                           Op::int_le}[static_cast<size_t>(op) - static_cast<size_t>(Op::int_lt)];
  }
  const OperationId mirrored = let.s.store.intern(mirror, std::array{let.args[1], let.args[0]});
  const Simple earlier = let.s.env.find_cse(mirrored);
  return earlier && let.become(Rule::commute_operands, earlier, [&](Phrasebook& words, Atom written) {
    return words.say("{0} is {1}, which has been worked out already, as {2}.", written,
                     let.s.store.atom(mirrored), earlier);
  });
}

// What the types alone say of the result.
auto result_type(Binding& let) -> Type {
  Simplifier& s = let.s;
  const Op op = let.primitive.op;
  if (op == Op::tag_imm) return s.types.tagged(let.args[0]);
  if (op == Op::boolean_not) return s.types.tagged(s.types.naked_boolean(s.terms));
  if (op == Op::int_compare || op == Op::float_compare)
    return s.types.one_of(s.terms, Kind::immediate, {-1, 0, 1});
  if (is_comparison(op)) return s.types.naked_boolean(s.terms);
  return result_kind(let.primitive) == Kind::value ? s.types.any_integer() : Type{};
}

}  // namespace

//   let c = compare a b in c < 0    becomes    a < b
void compare_directly(Binding& let, Op comparison) {
  Simplifier& s = let.s;
  const auto is_zero = [&](Simple arg) { return arg.is_const() && s.terms.value_of(arg) == 0; };
  const bool is_swapped = is_zero(let.args[0]);
  if (let.primitive.is_unsigned || !(is_swapped || is_zero(let.args[1]))) return;
  const Simple result = let.args[is_swapped ? 1 : 0];
  const OperationId known = s.env.find_comparison_result(result);
  if (!known) return;

  const Operation& three_way = s.store[known];
  const Simple left = s.typing().simple_for(s.terms[three_way.args][is_swapped ? 1 : 0]);
  const Simple right = s.typing().simple_for(s.terms[three_way.args][is_swapped ? 0 : 1]);
  if (!left || !right) return;
  Primitive direct = three_way.primitive;
  direct.op = comparison;
  let.rewrite(Rule::compare_directly, direct, {left, right}, [&](Phrasebook& words, Atom written) {
    return words.say("{0} is the result of {1}, so {2} can compare those directly.", result,
                     s.store.atom(known), written);
  });
}

auto simplify_arithmetic(Binding& let) -> bool {
  Simplifier& s = let.s;
  if (let.primitive.op >= Op::int_eq && let.primitive.op <= Op::int_ge)
    compare_directly(let, let.primitive.op);

  const bool may_fold = involves_floats(let.primitive) ? s.context().propagates_float_constants
                                                       : s.gate.enables(Rule::fold_constant);
  const auto results = may_fold ? possible_results(let) : std::nullopt;
  const bool is_constant = results && std::ranges::count(*results, results->front()) == std::ssize(*results);
  if ((is_constant && fold(let, results->front())) || apply_identity(let) ||
      reuse_common_subexpression(let) || reuse_commuted(let))
    return true;

  Type type = result_type(let);
  if (results && !is_constant && let.primitive.op != Op::tag_imm) {
    const Kind kind = result_kind(let.primitive);
    type = s.types.one_of(s.terms, kind == Kind::value ? Kind::immediate : kind, *results);
    if (kind == Kind::value) type = s.types.tagged(type);
  }
  return let.stay(type, [&] {
    s.env.add_cse(let.operation(), let.var);
    if (let.primitive.op == Op::int_compare) s.env.add_comparison_result(let.var, let.operation());
    if (let.primitive.op != Op::tag_imm) return;
    if (const OperationId known = s.env.find_comparison_result(let.args[0]))
      s.env.add_comparison_result(let.var, known);
  });
}

}  // namespace flambdascope
