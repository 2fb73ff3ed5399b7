#include "eval/runtime/values.h"

#include <fmt/format.h>

#include <cstring>

#include "target/floating.h"

namespace flambdascope::eval {

auto allocate(Machine& machine, uint32_t form, uint64_t size) -> Value {
  if (size == 0) return machine.image.atom(tags::is_structured(form) ? form : 0);
  machine.heap.require_room(size);
  machine.spend(size / 16);
  machine.image.sites[machine.charged_site].paid.words += 1 + native_fields(form, size, machine.width);
  return machine.heap.allocate(Header::of(form, static_cast<uint32_t>(size)));
}

auto make_copy(Machine& machine, uint32_t form, std::span<const Value> fields) -> Value {
  const Value block = allocate(machine, form, fields.size());
  std::ranges::copy(fields, block.fields());
  return block;
}

auto make_block(Machine& machine, uint32_t tag, std::initializer_list<Value> fields) -> Value {
  return make_copy(machine, tag, fields);
}

auto make_filled(Machine& machine, uint32_t form, uint64_t size, Value field) -> Value {
  const Value block = allocate(machine, form, size);
  std::ranges::fill(block.all_fields(), field);
  return block;
}

auto make_bytes(Machine& machine, uint64_t length) -> Value {
  const Value bytes = allocate(machine, Header::form(tags::string, length % 8), length / 8 + 1);
  std::memset(bytes.fields(), 0, bytes.all_fields().size_bytes());
  return bytes;
}

auto make_string(Machine& machine, std::string_view text) -> Value {
  const Value string = make_bytes(machine, text.size());
  std::ranges::copy(text, string.bytes().begin());
  return string;
}

auto make_float(Machine& machine, double number) -> Value {
  return box(machine, Kind::float64, floating::to_bits(number));
}

auto box(Machine& machine, Kind kind, int64_t bits) -> Value {
  if (kind != Kind::float64) bits = wrap(static_cast<uint64_t>(bits), integer_bits(kind, machine.width));
  if (kind == Kind::value || kind == Kind::immediate) return Value::of_int(bits);
  return make_filled(machine, boxed_form(kind), 1, Value::of_naked(bits));
}

auto unbox(Machine& machine, Kind kind, Value value) -> int64_t {
  if (kind == Kind::value || kind == Kind::immediate) return int_of(machine, value);
  if (!value.has_form(boxed_form(kind)))
    machine.misuse(value, kind == Kind::float64 ? "a float" : "a boxed integer");
  return value[0].naked();
}

auto int_of(Machine& machine, Value value) -> int64_t {
  if (value.is_block()) machine.misuse(value, "an integer");
  return value.untagged();
}

auto float_of(Machine& machine, Value value) -> double {
  return floating::from_bits(unbox(machine, Kind::float64, value));
}

auto bytes_of(Machine& machine, Value value) -> std::span<char> {
  if (!value.has_tag(tags::string)) machine.misuse(value, "a string");
  return value.bytes();
}

auto text_of(Machine& machine, Value value) -> std::string_view {
  const std::span<char> bytes = bytes_of(machine, value);
  return {bytes.data(), bytes.size()};
}

auto fields_of(Machine& machine, Value value, uint32_t least) -> std::span<Value> {
  if (value.is_int() || !tags::is_structured(value.tag()) || value.size() < least) {
    machine.misuse(value, least == 0 ? "a block" : fmt::format("a block that has index {}", least - 1));
  }
  return value.all_fields();
}

auto payload_of(Machine& machine, Value value, uint32_t form, std::string_view expected) -> std::span<Value> {
  if (!value.has_form(form)) machine.misuse(value, expected);
  return value.all_fields();
}

auto list_elements(Machine& machine, Value list) -> std::vector<Value> {
  std::vector<Value> elements;
  for (; list.is_block(); list = list[1]) {
    elements.push_back(fields_of(machine, list, 2)[0]);
    machine.heap.require_room(elements.size());  // The list may be cyclic.
  }
  return elements;
}

void check_stretch(Machine& machine, size_t size, int64_t start, int64_t count) {
  if (start < 0 || count < 0 || count > static_cast<int64_t>(size) - start) {
    throw Stop{Ending::fault,
               fmt::format("The program used {} elements from index {} of something of length {}.", count,
                           start, size)};
  }
  machine.spend(static_cast<uint64_t>(count) / 32);
}

void raise_constant(Machine& machine, std::string_view predefined_exception) {
  throw Raised{machine.image.predefined_exception(predefined_exception)};
}

void raise_with(Machine& machine, std::string_view predefined_exception, std::string_view message) {
  const Value constructor = machine.image.predefined_exception(predefined_exception);
  throw Raised{make_block(machine, 0, {constructor, make_string(machine, message)})};
}

void fail(Machine& machine, std::string_view message) { raise_with(machine, "Failure", message); }
void invalid_argument(Machine& machine, std::string_view message) {
  raise_with(machine, "Invalid_argument", message);
}
void index_out_of_bounds(Machine& machine) { invalid_argument(machine, "index out of bounds"); }

}  // namespace flambdascope::eval
