#include <array>

#include "convert/lower.h"

//   x +. y    becomes    box (unbox x +. unbox y)
//   x < y     becomes    tag (x < y)
namespace flambdascope::lower {
namespace {

// In the order of lambda::Comparison.
constexpr std::array int_tests = {Op::int_eq, Op::int_ne, Op::int_lt, Op::int_le, Op::int_gt, Op::int_ge};
constexpr std::array float_tests = {Op::float_eq, Op::float_ne, Op::float_lt,
                                    Op::float_le, Op::float_gt, Op::float_ge};

// An operation that works on floats alone names no kind.
auto primitive_on(Op op, Kind kind) -> Primitive {
  return {.op = op, .kind = kind == Kind::float64 ? Kind::value : kind};
}

// Operands are unboxed from right to left, as they are evaluated.
auto apply_to_both(const Use& use, Op op, Kind kind) -> Simple {
  const Simple right = unwrap(use.to, kind, use.args[1]);
  const Simple left = unwrap(use.to, kind, use.args[0]);
  return use.to.emit(primitive_on(op, kind), {left, right});
}

auto naked_kind(Kind kind) -> Kind { return kind == Kind::value ? Kind::immediate : kind; }

}  // namespace

auto unwrap(Builder& to, Kind kind, Simple value) -> Simple {
  if (kind == Kind::value) return value;
  if (kind == Kind::immediate) return to.emit({.op = Op::untag_imm}, {value});
  return to.emit({.op = Op::unbox_number, .kind = kind}, {value});
}

auto rewrap(Builder& to, Kind kind, Simple number) -> Simple {
  if (kind == Kind::value) return number;
  if (kind == Kind::immediate) return to.emit({.op = Op::tag_imm}, {number});
  return to.emit({.op = Op::box_number, .kind = kind}, {number});
}

auto negation(const Use& use) -> Simple {
  const Kind kind = use.source.kind;
  const Simple operand = unwrap(use.to, kind, use.args[0]);
  const Simple zero = use.to.terms().constant(kind, 0);
  return rewrap(use.to, kind, use.to.emit({.op = Op::int_sub, .kind = kind}, {zero, operand}));
}

auto unary(const Use& use, Op op, Kind kind) -> Simple {
  const Simple operand = unwrap(use.to, kind, use.args[0]);
  return rewrap(use.to, kind, use.to.emit(primitive_on(op, kind), {operand}));
}

auto binary(const Use& use, Op op, Kind kind) -> Simple {
  return rewrap(use.to, kind, apply_to_both(use, op, kind));
}

auto division(const Use& use, Op op) -> Simple {
  const Kind kind = use.source.kind;
  if (!use.source.unsafe) {
    Terms& terms = use.to.terms();
    const auto is_not_zero = [&] {
      return use.to.emit({.op = Op::int_ne, .kind = kind},
                         {unwrap(use.to, kind, use.args[1]), terms.constant(kind, 0)});
    };
    use.to.check(is_not_zero, terms.predefined_exception("Division_by_zero"));
  }
  return binary(use, op, kind);
}

auto shift(const Use& use, Op op) -> Simple {
  const Kind kind = use.source.kind;
  const Simple count = unwrap(use.to, Kind::immediate, use.args[1]);
  const Simple operand = unwrap(use.to, kind, use.args[0]);
  return rewrap(use.to, kind, use.to.emit({.op = op, .kind = kind}, {operand, count}));
}

auto test(const Use& use, Op op, Kind kind) -> Simple {
  return rewrap(use.to, Kind::immediate, apply_to_both(use, op, kind));
}

auto int_comparison(const Use& use) -> Simple {
  Op op = int_tests[static_cast<size_t>(use.source.comparison)];
  if (use.source.kind == Kind::value && op == Op::int_eq) op = Op::phys_eq;
  if (use.source.kind == Kind::value && op == Op::int_ne) op = Op::phys_ne;
  return test(use, op, use.source.kind);
}

auto float_comparison(const Use& use) -> Simple {
  const Simple holds = test(use, float_tests[static_cast<size_t>(use.source.comparison)], Kind::float64);
  return use.source.negated ? use.to.emit({.op = Op::boolean_not}, {holds}) : holds;
}

// Without its sign a negative number is above every limit, so one comparison tests both ends.
auto out_of_range(const Use& use) -> Simple {
  return rewrap(use.to, Kind::immediate, use.to.emit({.op = Op::int_lt, .is_unsigned = true}, use.args));
}

auto conversion(const Use& use) -> Simple {
  const Kind from = naked_kind(use.source.kind);
  const Kind target = naked_kind(use.source.target);
  const Simple number = unwrap(use.to, from, use.args[0]);
  const Primitive convert{.op = Op::convert_number, .kind = from, .index = static_cast<uint32_t>(target)};
  return rewrap(use.to, target, use.to.emit(convert, {number}));
}

// An offset is no literal of the source. Matching subtracts a range's first case with one, and that is as
// right when it wraps.
auto add_offset(const Use& use, Simple integer) -> Simple {
  Terms& terms = use.to.terms();
  const int64_t offset = wrap(static_cast<uint64_t>(use.source.index), int_bits(terms.width()));
  return use.to.emit({.op = Op::int_add}, {integer, terms.tagged(offset)});
}

}  // namespace flambdascope::lower
