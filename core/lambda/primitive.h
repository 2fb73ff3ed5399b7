#pragma once

#include <cstdint>

#include "lambda/attributes.h"
#include "support/interner.h"
#include "target/width.h"

namespace flambdascope::lambda {

using ExternalId = Id<struct External>;

// Lambda's primitives. Operands and results are OCaml values. A comment names the fields of `Primitive`
// that an operation reads.
enum class Op : uint8_t {
  identity,  // Between strings and bytes.
  ignore,
  opaque,
  global,                // `name` is a unit.
  predefined_exception,  // `name`
  external_call,         // `external`
  raise,                 // `raise_kind`
  sequential_and,
  sequential_or,
  boolean_not,

  make_block,       // `index` is the tag; `mutability`
  field,            // `index`, `mutability`, `immediate`
  set_field,        // `index`, `immediate`, `initialises`
  float_field,      // `index`, `mutability`
  set_float_field,  // `index`, `initialises`
  computed_field,
  set_computed_field,  // `immediate`, `initialises`
  duplicate_record,    // `kind` is that of the fields.
  offset_ref,          // `index` is added to the first field.
  is_int,

  // On integers of `kind`, where `value` means `int`.
  int_neg,
  int_add,
  int_sub,
  int_mul,
  int_div,  // `unsafe`
  int_mod,  // `unsafe`
  int_and,
  int_or,
  int_xor,
  int_lsl,
  int_lsr,
  int_asr,
  int_comparison,  // `comparison`. On `value`, equality is physical and takes any operands.
  int_compare,     // Gives -1, 0 or 1.
  byte_swap,       // An `int` has its low two bytes swapped.
  offset_int,      // `index` is added.
  is_out,          // (limit, x): whether x is outside 0 to limit.
  convert_number,  // From `kind` to `target`.

  float_neg,
  float_abs,
  float_add,
  float_sub,
  float_mul,
  float_div,
  float_comparison,  // `comparison`, `negated`
  float_compare,

  // `index` is the access's width in bits; `unsafe`
  string_length,
  bytes_length,
  string_load,
  bytes_load,
  bytes_set,
  bigstring_load,
  bigstring_set,

  // `array`
  make_array,       // `mutability`
  duplicate_array,  // `mutability`
  array_length,
  array_load,  // `unsafe`
  array_set,   // `unsafe`

  // `index` is the number of dimensions, or which dimension counting from 1.
  bigarray_load,
  bigarray_set,
  bigarray_dimension,

  // Constants of the machine. Each takes a unit.
  big_endian,
  word_size,
  int_size,
  max_wosize,
  ostype_unix,
  ostype_win32,
  ostype_cygwin,
  backend_type,

  run_stack,
  perform,
  resume,
  reperform,

  atomic_load,  // `immediate`
  atomic_exchange,
  atomic_compare_and_set,
  atomic_fetch_and_add,
  domain_local_state,
  poll,
  int_as_pointer,
};

enum class Comparison : uint8_t { eq, ne, lt, le, gt, ge };

struct Primitive {
  Op op = Op::identity;
  Kind kind = Kind::value;
  Kind target = Kind::value;
  ArrayKind array = ArrayKind::generic;
  Mutability mutability = Mutability::immutable;  // Of what is made or read.
  RaiseKind raise_kind = RaiseKind::regular;
  Comparison comparison = Comparison::eq;
  bool negated : 1 = false;      // Differs from the opposite comparison on NaN.
  bool unsafe : 1 = false;       // The index or divisor is not checked.
  bool immediate : 1 = false;    // The value read or stored is no pointer.
  bool initialises : 1 = false;  // A store into a field that is not yet filled.
  bool is_local : 1 = false;     // What it allocates is on the stack.
  int64_t index = 0;
  // On a field access or a block, what the source calls the field or constructor, if that is known.
  StringId name{};
  ExternalId external{};
};

// An `external` declaration. A kind other than `value` is passed unboxed or untagged to `native_name`.
struct External {
  StringId name{};
  StringId native_name{};
  Range<Kind> params{};  // In `Unit::kind_lists`. Its size is the arity.
  Kind result = Kind::value;
  bool noalloc = false;
};

}  // namespace flambdascope::lambda
