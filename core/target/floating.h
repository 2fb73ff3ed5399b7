#pragma once

#include <bit>
#include <cstdint>

#include "target/integer.h"

// IEEE 754 doubles. Where the standard leaves a choice (which NaN comes out, and what a conversion out of
// range gives), these do what x86-64 does on every host, so native and wasm builds agree to the bit.
namespace flambdascope::floating {

constexpr auto from_bits(int64_t bits) -> double { return std::bit_cast<double>(bits); }
constexpr auto to_bits(double value) -> int64_t { return std::bit_cast<int64_t>(value); }
constexpr auto is_nan(double value) -> bool { return value != value; }

inline constexpr int64_t sign_bit = INT64_MIN;
inline constexpr int64_t quiet_bit = int64_t{1} << 51U;
inline constexpr int64_t default_nan = -quiet_bit;

// A NaN result is the first NaN operand made quiet, or else the default NaN.
constexpr auto settled(double result, double a, double b) -> double {
  if (!is_nan(result)) [[likely]] {
    return result;
  }
  if (is_nan(a)) return from_bits(to_bits(a) | quiet_bit);
  return from_bits(is_nan(b) ? to_bits(b) | quiet_bit : default_nan);
}

constexpr auto add(double a, double b) -> double { return settled(a + b, a, b); }
constexpr auto sub(double a, double b) -> double { return settled(a - b, a, b); }
constexpr auto mul(double a, double b) -> double { return settled(a * b, a, b); }
constexpr auto div(double a, double b) -> double { return settled(a / b, a, b); }
constexpr auto abs(double a) -> double { return from_bits(to_bits(a) & ~sign_bit); }
constexpr auto neg(double a) -> double { return from_bits(to_bits(a) ^ sign_bit); }

// The total order of `compare`: a NaN equals itself and is below every other float.
constexpr auto compare(double a, double b) -> int {
  return int{a > b} - int{a < b} + int{is_nan(b)} - int{is_nan(a)};
}

// Rounds towards zero. A float that the converting register cannot hold gives that register's least
// integer. JavaScript reduces modulo 2^32 instead, as a 64-bit conversion does.
constexpr auto truncate(double value, Kind kind, Width width) -> int64_t {
  const int bits = integer_bits(kind, width);
  const int register_bits = bits > 32 || width == Width::js ? 64 : 32;
  const auto least = static_cast<double>(integer::min_value(register_bits));
  const bool fits = value >= least && value < -least;
  return wrap(integer::as_unsigned(fits ? static_cast<int64_t>(value) : integer::min_value(register_bits)),
              bits);
}

// Between any two kinds of number. A float is held as its bits.
constexpr auto convert(int64_t number, Kind from, Kind to, Width width) -> int64_t {
  if (from == to) return number;
  if (from == Kind::float64) return truncate(from_bits(number), to, width);
  if (to == Kind::float64) return to_bits(static_cast<double>(number));
  return wrap(integer::as_unsigned(number), integer_bits(to, width));
}

}  // namespace flambdascope::floating
