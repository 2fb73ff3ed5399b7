#include "convert/lower.h"

namespace flambdascope {

auto lower_primitive(Builder& builder, const lambda::Primitive& primitive, std::span<const Simple> args)
    -> Simple {
  using From = lambda::Op;
  using namespace lower;
  const Use use{builder, primitive, args};
  Terms& terms = builder.terms();
  const Kind kind = primitive.kind;

  // clang-format off
  switch (primitive.op) {
    case From::identity:             return args[0];
    case From::ignore:               return terms.tagged(0);
    case From::opaque:               return builder.emit({.op = Op::opaque}, args);
    case From::global:               return terms.module_block(builder.source().strings[primitive.name]);
    case From::predefined_exception:
      return terms.predefined_exception(builder.source().strings[primitive.name]);
    case From::external_call:        return external_call(use);
    case From::boolean_not:          return builder.emit({.op = Op::boolean_not}, args);

    case From::make_block:       return make_block(use);
    case From::field:            return load_field(use, Kind::value);
    case From::set_field:        return set_field(use, Kind::value);
    case From::float_field:      return load_field(use, Kind::float64);
    case From::set_float_field:  return set_field(use, Kind::float64);
    case From::offset_ref:       return offset_ref(use);
    case From::duplicate_record:
    case From::duplicate_array:  return builder.emit({.op = Op::duplicate}, args);
    case From::is_int:
      return rewrap(builder, Kind::immediate, builder.emit({.op = Op::is_int}, args));
    case From::computed_field:
      return builder.emit({.op = Op::array_load, .mutability = Mutability::mutable_}, args);
    case From::set_computed_field:
      return builder.emit(
          {.op = Op::array_set, .immediate = primitive.immediate, .initialises = primitive.initialises}, args);

    case From::int_neg:        return negation(use);
    case From::int_add:        return binary(use, Op::int_add, kind);
    case From::int_sub:        return binary(use, Op::int_sub, kind);
    case From::int_mul:        return binary(use, Op::int_mul, kind);
    case From::int_div:        return division(use, Op::int_div);
    case From::int_mod:        return division(use, Op::int_mod);
    case From::int_and:        return binary(use, Op::int_and, kind);
    case From::int_or:         return binary(use, Op::int_or, kind);
    case From::int_xor:        return binary(use, Op::int_xor, kind);
    case From::int_lsl:        return shift(use, Op::int_lsl);
    case From::int_lsr:        return shift(use, Op::int_lsr);
    case From::int_asr:        return shift(use, Op::int_asr);
    case From::int_comparison: return int_comparison(use);
    case From::int_compare:    return test(use, Op::int_compare, kind);
    case From::byte_swap:      return unary(use, Op::byte_swap, kind == Kind::value ? Kind::immediate : kind);
    case From::offset_int:     return add_offset(use, args[0]);
    case From::is_out:         return out_of_range(use);
    case From::convert_number: return conversion(use);

    case From::float_neg:        return unary(use, Op::float_neg, Kind::float64);
    case From::float_abs:        return unary(use, Op::float_abs, Kind::float64);
    case From::float_add:        return binary(use, Op::float_add, Kind::float64);
    case From::float_sub:        return binary(use, Op::float_sub, Kind::float64);
    case From::float_mul:        return binary(use, Op::float_mul, Kind::float64);
    case From::float_div:        return binary(use, Op::float_div, Kind::float64);
    case From::float_comparison: return float_comparison(use);
    case From::float_compare:    return test(use, Op::float_compare, Kind::float64);

    case From::string_length:
    case From::bytes_length:
      return rewrap(builder, Kind::immediate, builder.emit({.op = Op::string_length}, args));
    case From::string_load:  return string_load(use, Mutability::immutable);
    case From::bytes_load:   return string_load(use, Mutability::mutable_);
    case From::bytes_set:    return bytes_set(use);

    case From::make_array:   return make_array(use);
    case From::array_length: return array_length(use);
    case From::array_load:   return array_load(use);
    case From::array_set:    return array_set(use);

    case From::bigstring_load:
    case From::bigstring_set:
    case From::bigarray_load:
    case From::bigarray_set:
    case From::bigarray_dimension: return bigarray_access(use);

    // Every width is a little-endian Unix machine that runs native code.
    case From::big_endian:
    case From::ostype_win32:
    case From::ostype_cygwin:
    case From::backend_type: return terms.tagged(0);
    case From::ostype_unix:  return terms.tagged(1);
    case From::word_size:    return terms.tagged(word_bits(terms.width()));
    case From::int_size:     return terms.tagged(int_bits(terms.width()));
    case From::max_wosize:   return terms.tagged(most_block_words(terms.width()));

    case From::run_stack: return effect(use, CallKind::run_stack);
    case From::perform:   return effect(use, CallKind::perform);
    case From::resume:    return effect(use, CallKind::resume);
    case From::reperform: return effect(use, CallKind::reperform);

    case From::atomic_load:
      return builder.emit({.op = Op::atomic_load, .immediate = primitive.immediate}, args);
    case From::atomic_exchange:        return builder.emit({.op = Op::atomic_exchange}, args);
    case From::atomic_compare_and_set: return builder.emit({.op = Op::atomic_compare_and_set}, args);
    case From::atomic_fetch_and_add:   return builder.emit({.op = Op::atomic_fetch_and_add}, args);
    case From::domain_local_state:     return builder.emit({.op = Op::domain_local_state}, args.first(0));
    case From::poll:                   return builder.emit({.op = Op::poll}, args.first(0));
    case From::int_as_pointer:
      builder.refuse("%int_as_pointer is not supported: a program here has no addresses.");

    case From::raise:
    case From::sequential_and:
    case From::sequential_or: break;
  }
  // clang-format on
  throw InternalError("conversion lowers the primitives that jump");
}

}  // namespace flambdascope
