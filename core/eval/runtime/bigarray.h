#pragma once

#include <vector>

#include "eval/runtime/values.h"

namespace flambdascope::eval {

// A bigarray, read out of its block. Several may be views of one store of bytes.
struct Bigarray {
  static constexpr uint32_t form = Header::form(tags::custom, Payload::bigarray);

  // As `Bigarray.kind` numbers them.
  enum class Element : uint8_t {
    float32,
    float64,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    int64,
    int_,
    nativeint,
    complex32,
    complex64,
    char_,
    float16,
  };

  Bigarray(Machine& machine, Value value);
  // A new one, of zeros.
  Bigarray(Machine& machine, Element kind, bool is_fortran, std::vector<int64_t> dims);
  auto to_value(Machine& machine) const -> Value;

  // A complex element is two scalars. A float scalar is given as the bits of a double.
  auto is_complex() const -> bool { return kind == Element::complex32 || kind == Element::complex64; }
  auto holds_floats() const -> bool;
  auto scalar_size() const -> size_t;
  auto element_size() const -> size_t { return scalar_size() * (is_complex() ? 2 : 1); }
  auto element_count() const -> size_t;
  auto scalar_count() const -> size_t { return element_count() * (is_complex() ? 2 : 1); }
  auto scalar(size_t index) const -> int64_t;
  void set_scalar(size_t index, int64_t bits) const;
  auto bytes() const -> std::span<char> {
    return {store.address<char>() + offset, element_count() * element_size()};
  }

  Value store = unit;
  size_t offset = 0;  // In bytes.
  Element kind = Element::float64;
  bool is_fortran = false;
  Width width = Width::bits64;
  std::vector<int64_t> dims;
};

}  // namespace flambdascope::eval
