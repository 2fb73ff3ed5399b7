#include "terms/primitive.h"

#include <algorithm>

#include "target/floating.h"
#include "target/integer.h"
#include "terms/primitive_table.h"

namespace flambdascope {
namespace primitive_table {
namespace {

using enum Slot;
using Result = std::optional<int64_t>;

constexpr auto takes(std::initializer_list<Slot> operands, Slot result) -> Signature {
  Signature signature{.count = static_cast<uint8_t>(operands.size()), .result = result};
  std::ranges::copy(operands, signature.operands.begin());
  return signature;
}

constexpr Signature arithmetic = takes({own, own}, own);
constexpr Signature shift = takes({own, immediate}, own);
constexpr Signature comparison = takes({own, own}, immediate);
constexpr Signature identity_test = takes({value, value}, immediate);
constexpr Signature float_unary = takes({float64}, float64);
constexpr Signature float_binary = takes({float64, float64}, float64);
constexpr Signature float_test = takes({float64, float64}, immediate);
constexpr Signature inspection = takes({value}, immediate);
constexpr Signature on_value = takes({value}, value);
constexpr Signature construction{any_count, {own}, value};

constexpr Behaviour pure{};
constexpr Behaviour load{Effects::none, Reads::if_mutable};
constexpr Behaviour reads_state{Effects::none, Reads::always};
constexpr Behaviour allocates{Effects::generative};
constexpr Behaviour copies{Effects::generative, Reads::always};
constexpr Behaviour store{Effects::arbitrary};
constexpr Behaviour anything{Effects::arbitrary, Reads::always};

// Sizes

auto per_field(const Primitive& /*primitive*/, uint32_t operands, Width /*width*/) -> int32_t {
  return static_cast<int32_t>(operands);
}
auto write_barrier(const Primitive& primitive, uint32_t /*operands*/, Width /*width*/) -> int32_t {
  // OxCaml counts the barrier on a record's field even if that is an integer.
  const bool is_plain = primitive.initialises || (primitive.immediate && primitive.op == Op::array_set);
  return primitive.kind == Kind::value && !is_plain ? 3 : 0;
}
auto float_array_test(const Primitive& primitive, uint32_t /*operands*/, Width /*width*/) -> int32_t {
  return primitive.generic ? 3 : 0;
}
auto unless_ghost(const Primitive& primitive, uint32_t /*operands*/, Width /*width*/) -> int32_t {
  return primitive.ghost ? 0 : 1;
}
// A divisor of -1 is tested for, unless the operands are narrower than the register.
auto overflow_test(const Primitive& primitive, uint32_t /*operands*/, Width width) -> int32_t {
  const bool wide = width == Width::bits64;
  if (primitive.kind == Kind::value || primitive.kind == (wide ? Kind::int32 : Kind::int64)) return 0;
  return primitive.op == Op::int_div ? 3 : 2;
}
auto int32_extension(const Primitive& primitive, uint32_t /*operands*/, Width width) -> int32_t {
  return primitive.kind == Kind::int32 && width == Width::bits64 ? 1 : 0;
}
auto custom_block_offset(const Primitive& primitive, uint32_t /*operands*/, Width /*width*/) -> int32_t {
  return primitive.kind == Kind::float64 ? 0 : 1;
}
auto string_access(const Primitive& primitive, uint32_t /*operands*/, Width width) -> int32_t {
  if (primitive.index == 8) return 1;
  return primitive.index == 64 && width != Width::bits64 ? 2 : 0;
}
auto conversion(const Primitive& primitive, uint32_t /*operands*/, Width width) -> int32_t {
  const Kind from = primitive.kind;
  const auto to = static_cast<Kind>(primitive.index);
  if (from == to) return 0;
  if (width != Width::bits64 && from == Kind::int64) return 5;
  if (width != Width::bits64 && to == Kind::int64) return 12;
  const auto is_recoded = [](Kind kind) { return kind == Kind::value || kind == Kind::float64; };
  if (is_recoded(from) || is_recoded(to)) return 1;
  if (to == Kind::int32) return width == Width::bits64 ? 1 : 0;
  return from == Kind::nativeint && to == Kind::immediate ? 1 : 0;
}

// Meanings

template <auto operation>
auto on_integers(const Numbers& n) -> Result {
  return operation(n.a, n.b, n.bits);
}
template <class Operation>
auto on_bits(const Numbers& n) -> Result {
  return Operation{}(n.a, n.b);
}
auto quotient(const Numbers& n) -> Result { return n.b == 0 ? Result{} : integer::div(n.a, n.b, n.bits); }
auto modulus(const Numbers& n) -> Result { return n.b == 0 ? Result{} : integer::mod(n.a, n.b); }
template <auto operation>
auto shifted(const Numbers& n) -> Result {
  return n.b < 0 || n.b >= integer::shift_limit(n.bits) ? Result{} : operation(n.a, n.b, n.bits);
}
auto integer_order(const Numbers& n) -> Result { return integer::compare(n.a, n.b, n.primitive.is_unsigned); }
template <class Test>
auto ordered(const Numbers& n) -> Result {
  return Test{}(*integer_order(n), 0);
}
auto swapped(const Numbers& n) -> Result { return integer::byte_swap(n.a, n.primitive.kind, n.width); }
auto negation(const Numbers& n) -> Result { return n.a ^ 1; }
auto same_number(const Numbers& n) -> Result { return n.a; }
auto converted(const Numbers& n) -> Result {
  return floating::convert(n.a, n.primitive.kind, static_cast<Kind>(n.primitive.index), n.width);
}
template <auto operation>
auto on_float(const Numbers& n) -> Result {
  return floating::to_bits(operation(floating::from_bits(n.a)));
}
template <auto operation>
auto on_floats(const Numbers& n) -> Result {
  return floating::to_bits(operation(floating::from_bits(n.a), floating::from_bits(n.b)));
}
template <class Test>
auto floats_are(const Numbers& n) -> Result {
  return Test{}(floating::from_bits(n.a), floating::from_bits(n.b));
}
auto float_order(const Numbers& n) -> Result {
  return floating::compare(floating::from_bits(n.a), floating::from_bits(n.b));
}

#define OP(name) Op::name, #name

// clang-format off
constexpr std::array rows = std::to_array<Row>({
  {OP(int_add), "%int_barith{kind}.add",   "{0} +{suffix} {1}",    arithmetic, pure, {1, 2, 6}, on_integers<integer::add>},
  {OP(int_sub), "%int_barith{kind}.sub",   "{0} -{suffix} {1}",    arithmetic, pure, {1, 2, 6}, on_integers<integer::sub>},
  {OP(int_mul), "%int_barith{kind}.mul",   "{0} *{suffix} {1}",    arithmetic, pure, {1, 4, 6}, on_integers<integer::mul>},
  {OP(int_div), "%int_barith{kind}.div",   "{0} /{suffix} {1}",    arithmetic, pure, {1, 4, 12, overflow_test}, quotient},
  {OP(int_mod), "%int_barith{kind}.mod",   "{0} mod{suffix} {1}",  arithmetic, pure, {1, 4, 12, overflow_test}, modulus},
  {OP(int_and), "%int_barith{kind}.`and`", "{0} land{suffix} {1}", arithmetic, pure, {1, 1, 6}, on_bits<std::bit_and<>>},
  {OP(int_or),  "%int_barith{kind}.or",    "{0} lor{suffix} {1}",  arithmetic, pure, {1, 1, 6}, on_bits<std::bit_or<>>},
  {OP(int_xor), "%int_barith{kind}.xor",   "{0} lxor{suffix} {1}", arithmetic, pure, {1, 2, 6}, on_bits<std::bit_xor<>>},
  {OP(int_lsl), "%int_shift{kind}.lsl",    "{0} lsl{suffix} {1}",  shift, pure, {1, 3, 6}, shifted<integer::lsl>},
  {OP(int_lsr), "%int_shift{kind}.lsr",    "{0} lsr{suffix} {1}",  shift, pure, {1, 2, 6, int32_extension}, shifted<integer::lsr>},
  {OP(int_asr), "%int_shift{kind}.asr",    "{0} asr{suffix} {1}",  shift, pure, {1, 2, 6}, shifted<integer::asr>},

  {OP(int_eq), "%int_comp{kind}.eq",           "{0} = {1}",     comparison, pure, {2, 2, 12}, ordered<std::equal_to<>>},
  {OP(int_ne), "%int_comp{kind}.ne",           "{0} <> {1}",    comparison, pure, {2, 2, 12}, ordered<std::not_equal_to<>>},
  {OP(int_lt), "%int_comp{kind}{unsigned}.lt", "{0} <{u} {1}",  comparison, pure, {2, 2, 12}, ordered<std::less<>>},
  {OP(int_le), "%int_comp{kind}{unsigned}.le", "{0} <={u} {1}", comparison, pure, {2, 2, 12}, ordered<std::less_equal<>>},
  {OP(int_gt), "%int_comp{kind}{unsigned}.gt", "{0} >{u} {1}",  comparison, pure, {2, 2, 12}, ordered<std::greater<>>},
  {OP(int_ge), "%int_comp{kind}{unsigned}.ge", "{0} >={u} {1}", comparison, pure, {2, 2, 12}, ordered<std::greater_equal<>>},
  {OP(int_compare), "%int_comp{kind}{unsigned}.qmark", "{u}compare {0} {1}", comparison, pure, {4}, integer_order},
  {OP(byte_swap),   "%int_uarith{kind}.bswp", "byte_swap {0}", takes({own}, own), pure, {5, 7}, swapped},
  {OP(phys_eq),     "%phys_eq",     "{0} == {1}", identity_test, pure, {2}, on_bits<std::equal_to<>>},
  {OP(phys_ne),     "%phys_ne",     "{0} != {1}", identity_test, pure, {2}, on_bits<std::not_equal_to<>>},
  {OP(boolean_not), "%boolean_not", "not {0}",    on_value,      pure, {1}, negation},

  {OP(float_add), "%bfloat_arith.add", "{0} +. {1}",    float_binary, pure, {2}, on_floats<floating::add>},
  {OP(float_sub), "%bfloat_arith.sub", "{0} -. {1}",    float_binary, pure, {2}, on_floats<floating::sub>},
  {OP(float_mul), "%bfloat_arith.mul", "{0} *. {1}",    float_binary, pure, {2}, on_floats<floating::mul>},
  {OP(float_div), "%bfloat_arith.div", "{0} /. {1}",    float_binary, pure, {2}, on_floats<floating::div>},
  {OP(float_abs), "%ufloat_arith.abs", "abs_float {0}", float_unary,  pure, {2}, on_float<floating::abs>},
  {OP(float_neg), "%ufloat_arith.neg", "-. {0}",        float_unary,  pure, {2}, on_float<floating::neg>},
  {OP(float_eq),  "%float_comp.eq",    "{0} =. {1}",    float_test,   pure, {2}, floats_are<std::equal_to<>>},
  {OP(float_ne),  "%float_comp.ne",    "{0} <>. {1}",   float_test,   pure, {2}, floats_are<std::not_equal_to<>>},
  {OP(float_lt),  "%float_comp.lt",    "{0} <. {1}",    float_test,   pure, {2}, floats_are<std::less<>>},
  {OP(float_le),  "%float_comp.le",    "{0} <=. {1}",   float_test,   pure, {2}, floats_are<std::less_equal<>>},
  {OP(float_gt),  "%float_comp.gt",    "{0} >. {1}",    float_test,   pure, {2}, floats_are<std::greater<>>},
  {OP(float_ge),  "%float_comp.ge",    "{0} >=. {1}",   float_test,   pure, {2}, floats_are<std::greater_equal<>>},
  {OP(float_compare), "%float_comp.qmark", "compare_float {0} {1}", float_test, pure, {8}, float_order},

  {OP(tag_imm),        "%tag_imm",         "tag {0}",   takes({immediate}, value), pure, {2}, same_number},
  {OP(untag_imm),      "%untag_imm",       "untag {0}", inspection,                pure, {1}, same_number},
  {OP(box_number),     "%box_num{kind}",   "box {0}",   takes({own}, value), allocates, {5, 5, 5, int32_extension}},
  {OP(unbox_number),   "%unbox_num{kind}", "unbox {0}", takes({value}, own), pure, {1, 1, 3, custom_block_offset}},
  {OP(convert_number), "%num_conv{conversion}", "{result}_of_{operand} {0}", takes({own}, target), pure, {0, 0, 0, conversion}, converted},

  {OP(make_block), "%block{mut}{shape}", "{mutable}{block} ({0*})", construction, allocates, {5, 5, 5, per_field}},
  {OP(block_load), "%block_load{element}{mut}{index}", "field {number} {0}",        takes({value}, own),        load,  {1}},
  {OP(block_set),  "%block_set{element}{init}{index}", "field {number} {0} <- {1}", takes({value, own}, value), store, {1, 1, 1, write_barrier}},
  {OP(is_int),              "%is_int",              "is_int {0}",         inspection, pure, {1}},
  {OP(get_tag),             "%get_tag",             "tag_of {0}",         inspection, pure, {2}},
  {OP(is_flat_float_array), "%is_flat_float_array", "is_float_array {0}", inspection, pure, {4}},
  {OP(is_boxed_float),      "%is_boxed_float",      "is_float {0}",       inspection, pure, {4}},
  {OP(duplicate),           "%obj_dup",             "copy {0}",           on_value, copies, {11}},

  {OP(make_array),   "%array{element}{mut}",      "[| {0*} |]",       construction, allocates, {5, 5, 5, per_field}},
  {OP(array_length), "%array_length{element}",    "length {0}",       on_value, pure, {2, 2, 2, float_array_test}},
  {OP(array_load),   "%array_load{element}{mut}", "{0}.({1})",        takes({value, value}, own), load, {1}},
  {OP(array_set),    "%array_set{element}{init}", "{0}.({1}) <- {2}", takes({value, value, own}, value), store, {1, 1, 1, write_barrier}},

  {OP(string_length), "%string_length",        "string_length {0}", inspection, pure, {5}},
  {OP(string_load),   "%{string}_load{index}", "{0}.[{1}{bits}]",   takes({value, immediate}, accessed), load, {2, 2, 2, string_access}},
  {OP(bytes_set),     "%bytes_or_bigstring_set.bytes{index}", "{0}.[{1}{bits}] <- {2}", takes({value, immediate, accessed}, value), store, {2, 2, 2, string_access}},

  {OP(project_value_slot),    "%project_value_slot",    "captured {1} of {0}", on_value, pure, {1}},
  {OP(project_function_slot), "%project_function_slot", "sibling {1} of {0}",  on_value, pure, {1}},

  {OP(my_region),        "%my_{ghost}region",        "my_{ghost}region",            takes({}, region),             reads_state, {0}},
  {OP(begin_region),     "%begin_{ghost}region",     "begin_{ghost}region",         takes({}, region),             reads_state, {0, 0, 0, unless_ghost}},
  {OP(begin_try_region), "%begin_try_{ghost}region", "begin_try_{ghost}region ({0*})", {any_count, {region}, region}, reads_state, {0, 0, 0, unless_ghost}},
  {OP(end_region),       "%end_{ghost}region",       "end_{ghost}region {0}",       takes({region}, value),        anything,    {0, 0, 0, unless_ghost}},
  {OP(end_try_region),   "%end_try_{ghost}region",   "end_try_{ghost}region {0}",   takes({region}, value),        anything,    {0, 0, 0, unless_ghost}},

  {OP(opaque),                 "%opaque{kind}",           "opaque {0}",                         takes({own}, own), anything, {0}},
  {OP(atomic_load),            "%atomic_load",            "atomic_get {0}",                     on_value, anything, {1}},
  {OP(atomic_exchange),        "%atomic_exchange",        "atomic_exchange {0} {1}",            takes({value, value}, value), anything, {4}},
  {OP(atomic_compare_and_set), "%atomic_compare_and_set", "atomic_compare_and_set {0} {1} {2}", takes({value, value, value}, value), anything, {4}},
  {OP(atomic_fetch_and_add),   "%atomic_fetch_and_add",   "atomic_fetch_and_add {0} {1}",       takes({value, value}, value), anything, {1}},
  {OP(domain_local_state),     "%dls_get",                "domain_state",                       takes({}, value), reads_state, {1}},
  {OP(poll),                   "%poll",                   "poll",                               takes({}, value), anything, {5}},
});
// clang-format on

#undef OP

static_assert(
    [] {
      size_t position = 0;
      return std::ranges::all_of(rows,
                                 [&](const Row& row) { return static_cast<size_t>(row.op) == position++; });
    }() &&
        rows.back().op == Op::poll,
    "The table has one row for each Op, in order.");

auto kind_in(Slot slot, const Primitive& primitive) -> Kind {
  if (slot < own) return static_cast<Kind>(slot);
  if (slot == own) return primitive.kind;
  if (slot == target) return static_cast<Kind>(primitive.index);
  if (primitive.index <= 16) return Kind::immediate;
  return primitive.index == 32 ? Kind::int32 : Kind::int64;
}

}  // namespace

auto row_of(Op op) -> const Row& { return rows[static_cast<size_t>(op)]; }

}  // namespace primitive_table

using primitive_table::any_count;
using primitive_table::kind_in;
using primitive_table::Reads;
using primitive_table::row_of;

auto op_name(Op op) -> std::string_view { return row_of(op).name; }

auto operand_count(const Primitive& primitive) -> std::optional<uint32_t> {
  const uint8_t count = row_of(primitive.op).signature.count;
  return count == any_count ? std::optional<uint32_t>{} : count;
}

auto operand_kind(const Primitive& primitive, uint32_t position) -> Kind {
  const auto& signature = row_of(primitive.op).signature;
  return kind_in(signature.operands[signature.count == any_count ? 0 : position], primitive);
}

auto result_kind(const Primitive& primitive) -> Kind {
  return kind_in(row_of(primitive.op).signature.result, primitive);
}

auto effects_of(const Primitive& primitive) -> Effects { return row_of(primitive.op).behaviour.effects; }

auto has_coeffects(const Primitive& primitive) -> bool {
  const Reads reads = row_of(primitive.op).behaviour.reads;
  return reads == Reads::always ||
         (reads == Reads::if_mutable && primitive.mutability == Mutability::mutable_);
}

auto primitive_size(const Primitive& primitive, uint32_t operands, Width width) -> int32_t {
  const auto& size = row_of(primitive.op).size;
  int32_t base = size.naked;
  if (primitive.kind == Kind::value) base = size.tagged;
  if (primitive.kind == Kind::int64 && width != Width::bits64) base = size.split_int64;
  return size.extra == nullptr ? base : base + size.extra(primitive, operands, width);
}

auto evaluate_on_numbers(const Primitive& primitive, std::span<const int64_t> operands, Width width)
    -> std::optional<int64_t> {
  const auto meaning = row_of(primitive.op).meaning;
  if (meaning == nullptr) return std::nullopt;
  return meaning({operands.front(), operands.back(), integer_bits(primitive.kind, width), width, primitive});
}

}  // namespace flambdascope
