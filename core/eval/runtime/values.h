#pragma once

#include <initializer_list>

#include "eval/machine.h"

// How the runtime makes and inspects values. What it makes is counted, and what it inspects is checked.
namespace flambdascope::eval {

// The caller fills every field. With no fields, it is the atom of its tag.
auto allocate(Machine& machine, uint32_t form, uint64_t size) -> Value;
auto make_block(Machine& machine, uint32_t tag, std::initializer_list<Value> fields) -> Value;
auto make_filled(Machine& machine, uint32_t form, uint64_t size, Value field) -> Value;
auto make_copy(Machine& machine, uint32_t form, std::span<const Value> fields) -> Value;
// Every byte is 0.
auto make_bytes(Machine& machine, uint64_t length) -> Value;
auto make_string(Machine& machine, std::string_view text) -> Value;
auto make_float(Machine& machine, double number) -> Value;
// A value of any kind of number. An integer is wrapped to its kind.
auto box(Machine& machine, Kind kind, int64_t bits) -> Value;

auto unbox(Machine& machine, Kind kind, Value value) -> int64_t;
auto int_of(Machine& machine, Value value) -> int64_t;
auto float_of(Machine& machine, Value value) -> double;
auto bytes_of(Machine& machine, Value value) -> std::span<char>;
auto text_of(Machine& machine, Value value) -> std::string_view;
// The fields of a block that the program could have made itself, of which there must be at least `least`.
auto fields_of(Machine& machine, Value value, uint32_t least = 0) -> std::span<Value>;
// The fields of a custom or abstract block.
auto payload_of(Machine& machine, Value value, uint32_t form, std::string_view expected) -> std::span<Value>;
auto list_elements(Machine& machine, Value list) -> std::vector<Value>;

// The method of this label in a class's table, which is not empty; or `no_value`.
auto find_public_method(std::span<const Value> table, Value label) -> Value;

// A stretch that OCaml's runtime takes on trust, since the Stdlib has checked it.
void check_stretch(Machine& machine, size_t size, int64_t start, int64_t count);
template <class T>
auto stretch(Machine& machine, std::span<T> whole, int64_t start, int64_t count) -> std::span<T> {
  check_stretch(machine, whole.size(), start, count);
  return whole.subspan(static_cast<size_t>(start), static_cast<size_t>(count));
}

[[noreturn]] void raise_constant(Machine& machine, std::string_view predefined_exception);
[[noreturn]] void raise_with(Machine& machine, std::string_view predefined_exception,
                             std::string_view message);
[[noreturn]] void fail(Machine& machine, std::string_view message);
[[noreturn]] void invalid_argument(Machine& machine, std::string_view message);
[[noreturn]] void index_out_of_bounds(Machine& machine);

}  // namespace flambdascope::eval
