#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "lambda/attributes.h"
#include "terms/names.h"

namespace flambdascope {

// Primitives never raise: bounds and divisors are checked by switches beforehand.
enum class Op : uint8_t {
  // On two integers of `kind`. A shift's count is a naked immediate.
  int_add,
  int_sub,
  int_mul,
  int_div,
  int_mod,
  int_and,
  int_or,
  int_xor,
  int_lsl,
  int_lsr,
  int_asr,
  // Comparisons give naked immediates: 0 or 1, or -1, 0 or 1 for the three-way ones.
  int_eq,
  int_ne,
  int_lt,
  int_le,
  int_gt,
  int_ge,
  int_compare,
  byte_swap,  // Of `kind`; a naked immediate has its low two bytes swapped.
  phys_eq,
  phys_ne,
  boolean_not,  // Tagged to tagged.

  float_add,
  float_sub,
  float_mul,
  float_div,
  float_abs,
  float_neg,
  float_eq,
  float_ne,
  float_lt,
  float_le,
  float_gt,
  float_ge,
  float_compare,

  tag_imm,
  untag_imm,
  box_number,      // Of `kind`.
  unbox_number,    // Of `kind`.
  convert_number,  // From `kind` to `Kind(index)`.

  // Fields are of `kind`: values, or naked floats in a float block.
  make_block,  // `index` is the tag.
  block_load,  // (block); `index` is the field.
  block_set,   // (block, new value); `index` is the field.
  is_int,
  get_tag,
  is_flat_float_array,
  is_boxed_float,
  duplicate,  // A fresh, mutable copy of a block or array.

  // Elements are of `kind`: values, or naked floats in a flat float array. Indexes are tagged.
  make_array,
  array_length,  // Tagged. With `generic`, the array may be of either kind.
  array_load,    // (array, index)
  array_set,     // (array, index, new value)

  // `index` is the access's width in bits. Up to 16 bits make a naked immediate; more, an int32 or int64.
  string_length,  // A naked immediate.
  string_load,    // (string, naked offset); immutable for a string, mutable for bytes.
  bytes_set,      // (bytes, naked offset, new value)

  // (closure), which is the function slot `from`.
  project_value_slot,     // `index` is a ValueSlotId.
  project_function_slot,  // `index` is a FunctionSlotId.

  // Ending a region frees what has been put on the stack since it began. A `ghost` one frees nothing.
  my_region,  // The caller's, or at toplevel the unit's, which never ends.
  begin_region,
  begin_try_region,  // (the region around it, if any). Only its exception handler ends it.
  end_region,        // (region)
  end_try_region,    // (region)

  opaque,
  atomic_load,
  atomic_exchange,
  atomic_compare_and_set,  // Gives a tagged boolean.
  atomic_fetch_and_add,
  domain_local_state,
  poll,
};

struct Primitive {
  Op op = Op::opaque;
  Kind kind = Kind::value;
  Mutability mutability = Mutability::immutable;  // Of what is made or read.
  bool is_unsigned : 1 = false;                   // Integer comparisons.
  bool immediate : 1 = false;                     // The value read or stored is known to be no pointer.
  bool initialises : 1 = false;                   // A store into a field that is not yet filled.
  bool generic : 1 = false;                       // array_length
  bool ghost : 1 = false;                         // Regions.
  uint32_t index = 0;
  FunctionSlotId from{};

  auto operator==(const Primitive&) const -> bool = default;
  // With `from`, tells primitives apart.
  constexpr auto key() const -> uint64_t {
    const uint32_t flags = uint32_t{is_unsigned} | (uint32_t{immediate} << 1U) |
                           (uint32_t{initialises} << 2U) | (uint32_t{generic} << 3U) |
                           (uint32_t{ghost} << 4U);
    return pair_key(index, static_cast<uint32_t>(op) | (static_cast<uint32_t>(kind) << 8U) |
                               (static_cast<uint32_t>(mutability) << 16U) | (flags << 24U));
  }
};

enum class Effects : uint8_t {
  none,
  generative,  // Allocates. It may be deleted if unused, but not duplicated.
  arbitrary,
};

constexpr auto begins_region(Op op) -> bool { return op == Op::begin_region || op == Op::begin_try_region; }
constexpr auto ends_region(Op op) -> bool { return op == Op::end_region || op == Op::end_try_region; }
constexpr auto can_allocate_on_stack(Op op) -> bool {
  return op == Op::make_block || op == Op::make_array || op == Op::box_number;
}

// What the primitive table says about a primitive.
auto op_name(Op op) -> std::string_view;
// Nothing for those that take a varying number of operands, such as `make_block`.
auto operand_count(const Primitive& primitive) -> std::optional<uint32_t>;
auto operand_kind(const Primitive& primitive, uint32_t position) -> Kind;
auto result_kind(const Primitive& primitive) -> Kind;
auto effects_of(const Primitive& primitive) -> Effects;
// Whether it reads something that may change.
auto has_coeffects(const Primitive& primitive) -> bool;
auto primitive_size(const Primitive& primitive, uint32_t operands, Width width) -> int32_t;

// The meaning of a primitive on numbers, held as `Const::bits`. It has none if it touches memory, or for a
// zero divisor. A shift by a negative or oversized count is unspecified in OCaml, and has none either.
auto evaluate_on_numbers(const Primitive& primitive, std::span<const int64_t> operands, Width width)
    -> std::optional<int64_t>;

}  // namespace flambdascope
