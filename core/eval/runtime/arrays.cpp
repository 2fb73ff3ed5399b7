#include <cstring>

#include "eval/runtime/registry.h"
#include "target/floating.h"

// An array of floats is flat, and an empty array of any type is the atom of tag 0.
namespace flambdascope::eval {
namespace {

auto is_flat(Value array) -> bool { return array.has_tag(tags::float_array); }
auto form_of(Value array) -> uint32_t { return is_flat(array) ? tags::float_array : 0; }

auto elements(Machine& machine, Value array) -> std::span<Value> {
  return is_flat(array) ? array.all_fields() : fields_of(machine, array);
}

auto flat_elements(Machine& machine, Value array) -> std::span<Value> {
  if (!is_flat(array) && !elements(machine, array).empty()) machine.misuse(array, "a float array");
  return array.all_fields();
}

auto raw(double number) -> Value { return Value::of_naked(floating::to_bits(number)); }

void check_length(Machine& machine, uint32_t form, Int length, Text function) {
  const int64_t words_each = machine.width == Width::bits32 && form == tags::float_array ? 2 : 1;
  if (length < 0 || length > most_block_words(machine.width) / words_each)
    invalid_argument(machine, function);
}

auto make(Machine& machine, uint32_t form, Int length, Value element, Text function) -> Value {
  check_length(machine, form, length, function);
  return make_filled(machine, form, static_cast<uint64_t>(length), element);
}

auto make_array(Machine& machine, Int length, Value element) -> Value {
  const bool is_float = element.has_tag(tags::boxed_float);
  return make(machine, is_float ? tags::float_array : 0, length, is_float ? element[0] : element,
              "Array.make");
}

auto concatenate(Machine& machine, std::span<const Value> arrays) -> Value {
  const uint32_t form = std::ranges::any_of(arrays, is_flat) ? tags::float_array : 0;
  Int length = 0;
  for (const Value array : arrays)
    length += size_of(form == 0 ? elements(machine, array) : flat_elements(machine, array));
  check_length(machine, form, length, "Array.concat");
  const Value result = allocate(machine, form, static_cast<uint64_t>(length));
  for (Value* next = result.fields(); const Value array : arrays)
    next = std::ranges::copy(array.all_fields(), next).out;
  return result;
}

void blit(Machine& machine, Value from, Int from_start, Value to, Int to_start, Int count) {
  const auto source = stretch(machine, elements(machine, from), from_start, count);
  const auto target = stretch(machine, elements(machine, to), to_start, count);
  if (count > 0 && is_flat(from) != is_flat(to)) machine.misuse(to, "an array of the same kind as the other");
  std::memmove(target.data(), source.data(), source.size_bytes());
}

auto as_element(Machine& machine, Value array, Value value) -> Value {
  return is_flat(array) ? raw(float_of(machine, value)) : value;
}

auto checked(Machine& machine, std::span<Value> all, Int index) -> Value& {
  if (index < 0 || index >= size_of(all)) index_out_of_bounds(machine);
  return all[static_cast<size_t>(index)];
}

// An array literal whose type is not known is built as a block, and flattened if it holds floats.
auto flatten_if_floats(Machine& machine, Value array) -> Value {
  const auto fields = elements(machine, array);
  if (is_flat(array) || fields.empty() || !fields[0].has_tag(tags::boxed_float)) return array;
  const Value flat = make_filled(machine, tags::float_array, fields.size(), {0});
  for (size_t i = 0; i < fields.size(); ++i) flat[i] = as_element(machine, flat, fields[i]);
  return flat;
}

}  // namespace

void define_arrays(Registry& registry) {
  registry.add({"caml_array_make", "caml_make_vect"}, make_array);
  registry.add(
      "caml_uniform_array_make",
      +[](Machine& m, Int length, Value element) { return make(m, 0, length, element, "Array.make"); });
  registry.add(
      {"caml_array_create_float", "caml_make_float_vect", "caml_floatarray_create"},
      +[](Machine& m, Int length) { return make(m, tags::float_array, length, {0}, "Float.Array.create"); });
  registry.add(
      "caml_floatarray_make", +[](Machine& m, Int length, double element) {
        return make(m, tags::float_array, length, raw(element), "Array.make");
      });
  registry.add({"caml_array_of_uniform_array", "caml_make_array"}, flatten_if_floats);

  registry.add(
      {"caml_array_sub", "caml_floatarray_sub", "caml_uniform_array_sub"},
      +[](Machine& m, Value array, Int start, Int count) {
        return make_copy(m, form_of(array), stretch(m, elements(m, array), start, count));
      });
  registry.add(
      {"caml_array_append", "caml_floatarray_append", "caml_uniform_array_append"},
      +[](Machine& m, Value a, Value b) { return concatenate(m, std::array{a, b}); });
  registry.add(
      "caml_array_concat", +[](Machine& m, Value list) { return concatenate(m, list_elements(m, list)); });
  registry.add({"caml_array_blit", "caml_floatarray_blit", "caml_uniform_array_blit"}, blit);
  registry.add(
      {"caml_array_fill", "caml_uniform_array_fill"},
      +[](Machine& m, Value array, Int start, Int count, Value value) {
        std::ranges::fill(stretch(m, elements(m, array), start, count), as_element(m, array, value));
      });
  registry.add(
      "caml_floatarray_fill", +[](Machine& m, Value array, Int start, Int count, double value) {
        std::ranges::fill(stretch(m, flat_elements(m, array), start, count), raw(value));
      });

  registry.add(
      {"caml_array_get", "caml_array_get_addr", "caml_array_unsafe_get"},
      +[](Machine& m, Value array, Int index) {
        const Value element = checked(m, elements(m, array), index);
        return is_flat(array) ? box(m, Kind::float64, element.naked()) : element;
      });
  registry.add(
      {"caml_array_set", "caml_array_set_addr", "caml_array_unsafe_set"},
      +[](Machine& m, Value array, Int index, Value value) {
        checked(m, elements(m, array), index) = as_element(m, array, value);
      });
  registry.add(
      {"caml_floatarray_get", "caml_floatarray_unsafe_get"}, +[](Machine& m, Value array, Int index) {
        return floating::from_bits(checked(m, flat_elements(m, array), index).naked());
      });
  registry.add(
      {"caml_floatarray_set", "caml_floatarray_unsafe_set"},
      +[](Machine& m, Value array, Int index, double value) {
        checked(m, flat_elements(m, array), index) = raw(value);
      });
}

}  // namespace flambdascope::eval
