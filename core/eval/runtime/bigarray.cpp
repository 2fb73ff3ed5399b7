#include "eval/runtime/bigarray.h"

#include <cmath>
#include <cstring>
#include <numeric>

#include "eval/runtime/registry.h"
#include "target/floating.h"

// `Bigarray`, and `Random`, whose state is one.
namespace flambdascope::eval {
namespace {

using enum Bigarray::Element;
using Indexes = std::vector<int64_t>;

enum Field : uint8_t { store_field, offset_field, kind_field, layout_field, first_dim_field };
constexpr size_t rank_limit = 16;

// IEEE half precision: 5 bits of exponent and 10 of fraction.
auto from_half(uint64_t bits) -> double {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  const double beyond = fraction == 0 ? HUGE_VAL : std::nan("");
  const double finite = std::ldexp(exponent == 0 ? fraction : fraction + 1024, std::max(exponent, 1) - 25);
  return std::copysign(exponent == 31 ? beyond : finite, (bits & 0x8000U) != 0 ? -1.0 : 1.0);
}

auto to_half(float number) -> int64_t {
  const int64_t sign = std::signbit(number) ? 0x8000 : 0;
  if (std::isnan(number)) return sign | 0x7e00;
  if (std::fabs(number) >= 65520) return sign | 0x7c00;
  const int exponent = number == 0 ? -14 : std::max(std::ilogb(number), -14);
  return sign | (int64_t{exponent + 14} * 1024 + std::llrint(std::ldexp(std::fabs(number), 10 - exponent)));
}

auto number_kind(const Bigarray& array) -> Kind {
  if (array.holds_floats()) return Kind::float64;
  if (array.kind == int32) return Kind::int32;
  if (array.kind == int64) return Kind::int64;
  return array.kind == nativeint ? Kind::nativeint : Kind::value;
}

auto integers_of(Machine& machine, Value array) -> Indexes {
  Indexes integers;
  for (const Value element : fields_of(machine, array)) integers.push_back(int_of(machine, element));
  return integers;
}

auto checked_dims(Machine& machine, Value array, const std::string& function) -> Indexes {
  Indexes dims = integers_of(machine, array);
  if (dims.size() > rank_limit) invalid_argument(machine, function + ": bad number of dimensions");
  if (std::ranges::any_of(dims, [](Int dim) { return dim < 0; }))
    invalid_argument(machine, function + ": negative dimension");
  return dims;
}

// Nothing on overflow.
auto product(const Indexes& dims, uint64_t each) -> std::optional<uint64_t> {
  if (std::ranges::count(dims, 0) > 0) return 0;
  for (const Int dim : dims) {
    if (__builtin_mul_overflow(each, static_cast<uint64_t>(dim), &each)) return std::nullopt;
  }
  return each;
}

// The position of an element among those that the leading (or in Fortran, trailing) dimensions tell apart.
auto position_of(Machine& machine, const Bigarray& array, std::span<const Int> indexes) -> size_t {
  size_t position = 0;
  for (size_t i = 0; i < indexes.size(); ++i) {
    const Int dim = array.is_fortran ? array.dims.end()[-1 - static_cast<ptrdiff_t>(i)] : array.dims[i];
    const Int index = array.is_fortran ? indexes[indexes.size() - 1 - i] - 1 : indexes[i];
    if (index < 0 || index >= dim) index_out_of_bounds(machine);
    position = position * static_cast<size_t>(dim) + static_cast<size_t>(index);
  }
  return position;
}

auto get(Machine& machine, Value value, std::span<const Int> indexes) -> Value {
  const Bigarray array(machine, value);
  if (indexes.size() != array.dims.size()) invalid_argument(machine, "Bigarray.get: wrong number of indices");
  const size_t at = position_of(machine, array, indexes);
  if (!array.is_complex()) return box(machine, number_kind(array), array.scalar(at));
  return make_block(machine, tags::float_array,
                    {Value::of_naked(array.scalar(2 * at)), Value::of_naked(array.scalar(2 * at + 1))});
}

void store(Machine& machine, const Bigarray& array, size_t at, Value element) {
  if (!array.is_complex()) return array.set_scalar(at, unbox(machine, number_kind(array), element));
  if (!element.has_tag(tags::float_array) || element.size() != 2) machine.misuse(element, "a complex number");
  array.set_scalar(2 * at, element[0].naked());
  array.set_scalar(2 * at + 1, element[1].naked());
}

void set(Machine& machine, Value value, std::span<const Int> indexes, Value element) {
  const Bigarray array(machine, value);
  if (indexes.size() != array.dims.size()) invalid_argument(machine, "Bigarray.set: wrong number of indices");
  store(machine, array, position_of(machine, array, indexes), element);
}

auto create(Machine& machine, Int kind, Int layout, Value dims) -> Value {
  if (kind < 0 || kind > static_cast<Int>(float16)) machine.misuse(Value::of_int(kind), "a kind of bigarray");
  return Bigarray(machine, static_cast<Bigarray::Element>(kind), layout != 0,
                  checked_dims(machine, dims, "Bigarray.create"))
      .to_value(machine);
}

auto dim(Machine& machine, Value value, Int index) -> Int {
  const Bigarray array(machine, value);
  if (index < 0 || index >= size_of(array.dims)) invalid_argument(machine, "Bigarray.dim");
  return array.dims[static_cast<size_t>(index)];
}

auto sub(Machine& machine, Value value, Int start, Int count) -> Value {
  Bigarray array(machine, value);
  if (array.dims.empty()) machine.misuse(value, "a bigarray that has a dimension");
  Int& outer = array.is_fortran ? array.dims.back() : array.dims.front();
  if (array.is_fortran) --start;
  if (start < 0 || count < 0 || start + count > outer)
    invalid_argument(machine, "Bigarray.sub: bad sub-array");
  outer = start;
  array.offset += array.bytes().size();
  outer = count;
  return array.to_value(machine);
}

auto slice(Machine& machine, Value value, Value fixed) -> Value {
  Bigarray array(machine, value);
  const Indexes indexes = integers_of(machine, fixed);
  if (indexes.size() > array.dims.size()) invalid_argument(machine, "Bigarray.slice: too many indices");
  const size_t position = position_of(machine, array, indexes);
  const auto first = array.is_fortran ? array.dims.end() - std::ssize(indexes) : array.dims.begin();
  array.dims.erase(first, first + std::ssize(indexes));
  array.offset += position * array.bytes().size();
  return array.to_value(machine);
}

auto reshape(Machine& machine, Value value, Value new_dims) -> Value {
  Bigarray array(machine, value);
  Indexes dims = checked_dims(machine, new_dims, "Bigarray.reshape");
  if (product(dims, 1) != array.element_count()) invalid_argument(machine, "Bigarray.reshape: size mismatch");
  array.dims = std::move(dims);
  return array.to_value(machine);
}

auto change_layout(Machine& machine, Value value, Int layout) -> Value {
  Bigarray array(machine, value);
  if (std::exchange(array.is_fortran, layout != 0) == (layout != 0)) return value;
  std::ranges::reverse(array.dims);
  return array.to_value(machine);
}

void blit_bigarray(Machine& machine, Value from, Value to) {
  const Bigarray source(machine, from);
  const Bigarray target(machine, to);
  if (source.dims != target.dims) invalid_argument(machine, "Bigarray.blit: dimension mismatch");
  if (source.element_size() != target.element_size())
    machine.misuse(to, "a bigarray of the same kind as the other");
  machine.spend(source.bytes().size() / 128);
  std::memmove(target.bytes().data(), source.bytes().data(), source.bytes().size());
}

void fill_bigarray(Machine& machine, Value value, Value element) {
  const Bigarray array(machine, value);
  machine.spend(array.element_count());
  for (size_t at = 0, count = array.element_count(); at < count; ++at) store(machine, array, at, element);
}

// Several bytes of an array of characters at once, little-endian.
auto bytes_at(Machine& machine, Value value, Int index, Int length) -> char* {
  const Bytes bytes = Bigarray(machine, value).bytes();
  if (index < 0 || index > std::ssize(bytes) - length) index_out_of_bounds(machine);
  return &bytes[static_cast<size_t>(index)];
}
template <class Number, size_t length>
auto get_bytes(Machine& machine, Value value, Int index) -> Number {
  Number number{};
  std::memcpy(&number, bytes_at(machine, value, index, length), length);
  return number;
}
template <class Number, size_t length>
void set_bytes(Machine& machine, Value value, Int index, Number number) {
  std::memcpy(bytes_at(machine, value, index, length), &number, length);
}

// Steele and Vigna's L64X128 generator: a linear congruential one and xoroshiro128, added and then mixed.
auto next_random(Machine& machine, Value value) -> Int64 {
  struct State {
    uint64_t increment, congruential, low, high;
  } state{};
  const std::span<char> bytes = stretch(machine, Bigarray(machine, value).bytes(), 0, sizeof state);
  std::memcpy(&state, bytes.data(), sizeof state);
  uint64_t result = state.congruential + state.low;
  for (int round = 0; round < 2; ++round) result = (result ^ (result >> 32U)) * 0xdaba0b6eb09322e3U;
  const uint64_t both = state.low ^ state.high;
  state = {state.increment, state.congruential * 0xd1342543de82ef95U + state.increment,
           std::rotl(state.low, 24) ^ both ^ (both << 16U), std::rotl(both, 37)};
  std::memcpy(bytes.data(), &state, sizeof state);
  return {static_cast<int64_t>(result ^ (result >> 32U))};
}

}  // namespace

Bigarray::Bigarray(Machine& machine, Value value) : width(machine.width) {
  const auto fields = payload_of(machine, value, form, "a bigarray");
  store = fields[store_field];
  offset = static_cast<size_t>(fields[offset_field].bits);
  kind = static_cast<Element>(fields[kind_field].bits);
  is_fortran = fields[layout_field].bits != 0;
  dims.resize(fields.size() - first_dim_field);
  std::ranges::transform(fields.subspan(first_dim_field), dims.begin(), &Value::naked);
}

// The store lies outside OCaml's heap, so it counts as no words.
Bigarray::Bigarray(Machine& machine, Element kind, bool is_fortran, std::vector<int64_t> dims)
    : kind(kind), is_fortran(is_fortran), width(machine.width), dims(std::move(dims)) {
  const auto size = product(this->dims, element_size());
  if (!size) raise_constant(machine, "Out_of_memory");
  const uint64_t words = *size / sizeof(Value) + 1;
  machine.heap.require_room(words);
  machine.spend(words / 16);
  store = machine.heap.allocate(Header::of(tags::abstract, static_cast<uint32_t>(words)));
  std::ranges::fill(store.all_fields(), Value{0});
}

auto Bigarray::to_value(Machine& machine) const -> Value {
  std::vector<Value> fields{store, {offset}, {static_cast<uint64_t>(kind)}, {is_fortran ? 1U : 0U}};
  std::ranges::transform(dims, std::back_inserter(fields), Value::of_naked);
  return make_copy(machine, form, fields);
}

auto Bigarray::holds_floats() const -> bool { return kind <= float64 || kind == float16 || is_complex(); }

auto Bigarray::scalar_size() const -> size_t {
  if (kind == int_ || kind == nativeint) return static_cast<size_t>(word_bits(width) / 8);
  return std::array<size_t, 14>{4, 8, 1, 1, 2, 2, 4, 8, 0, 0, 4, 8, 1, 2}[static_cast<size_t>(kind)];
}

auto Bigarray::element_count() const -> size_t {
  return std::accumulate(dims.begin(), dims.end(), size_t{1},
                         [](size_t count, Int dim) { return count * static_cast<size_t>(dim); });
}

auto Bigarray::scalar(size_t index) const -> int64_t {
  const size_t size = scalar_size();
  uint64_t bits = 0;
  std::memcpy(&bits, store.address<char>() + offset + index * size, size);
  if (kind == float16) return floating::to_bits(from_half(bits));
  if (holds_floats() && size == 4)
    return floating::to_bits(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  return wrap(bits, kind == uint8 || kind == uint16 || kind == char_ ? 64 : static_cast<int>(8 * size));
}

void Bigarray::set_scalar(size_t index, int64_t bits) const {
  const size_t size = scalar_size();
  if (holds_floats() && size < 8) {
    const auto single = static_cast<float>(floating::from_bits(bits));
    bits = kind == float16 ? to_half(single) : std::bit_cast<int32_t>(single);
  }
  std::memcpy(store.address<char>() + offset + index * size, &bits, size);
}

void define_bigarrays(Registry& registry) {
  registry.add("caml_ba_create", create);
  registry.add("caml_ba_get_1", +[](Machine& m, Value a, Int i) { return get(m, a, std::array{i}); });
  registry.add(
      "caml_ba_get_2", +[](Machine& m, Value a, Int i, Int j) { return get(m, a, std::array{i, j}); });
  registry.add(
      "caml_ba_get_3",
      +[](Machine& m, Value a, Int i, Int j, Int k) { return get(m, a, std::array{i, j, k}); });
  registry.add(
      "caml_ba_get_generic", +[](Machine& m, Value a, Value at) { return get(m, a, integers_of(m, at)); });
  registry.add("caml_ba_set_1", +[](Machine& m, Value a, Int i, Value x) { set(m, a, std::array{i}, x); });
  registry.add(
      "caml_ba_set_2", +[](Machine& m, Value a, Int i, Int j, Value x) { set(m, a, std::array{i, j}, x); });
  registry.add(
      "caml_ba_set_3",
      +[](Machine& m, Value a, Int i, Int j, Int k, Value x) { set(m, a, std::array{i, j, k}, x); });
  registry.add(
      "caml_ba_set_generic",
      +[](Machine& m, Value a, Value at, Value x) { set(m, a, integers_of(m, at), x); });
  registry.add("caml_ba_uint8_get16", get_bytes<Int, 2>);
  registry.add("caml_ba_uint8_get32", get_bytes<Int32, 4>);
  registry.add("caml_ba_uint8_get64", get_bytes<Int64, 8>);
  registry.add("caml_ba_uint8_set16", set_bytes<Int, 2>);
  registry.add("caml_ba_uint8_set32", set_bytes<Int32, 4>);
  registry.add("caml_ba_uint8_set64", set_bytes<Int64, 8>);
  registry.add("caml_ba_dim", dim);
  registry.add("caml_ba_dim_1", +[](Machine& m, Value a) { return dim(m, a, 0); });
  registry.add("caml_ba_dim_2", +[](Machine& m, Value a) { return dim(m, a, 1); });
  registry.add("caml_ba_dim_3", +[](Machine& m, Value a) { return dim(m, a, 2); });
  registry.add("caml_ba_num_dims", +[](Machine& m, Value a) { return Bigarray(m, a).dims.size(); });
  registry.add("caml_ba_kind", +[](Machine& m, Value a) { return static_cast<Int>(Bigarray(m, a).kind); });
  registry.add("caml_ba_layout", +[](Machine& m, Value a) { return Bigarray(m, a).is_fortran; });
  registry.add("caml_ba_sub", sub);
  registry.add("caml_ba_slice", slice);
  registry.add("caml_ba_reshape", reshape);
  registry.add("caml_ba_change_layout", change_layout);
  registry.add("caml_ba_blit", blit_bigarray);
  registry.add("caml_ba_fill", fill_bigarray);
  registry.add("caml_lxm_next", next_random);
}

}  // namespace flambdascope::eval
