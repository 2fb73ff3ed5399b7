#pragma once

#include <bit>
#include <cstdint>

#include "target/width.h"

// Two's-complement arithmetic on integers of `bits` bits, held sign-extended to 64 bits.
// The folder and the evaluator both compute with these.
namespace flambdascope::integer {

constexpr auto as_unsigned(int64_t value, int bits = 64) -> uint64_t {
  return static_cast<uint64_t>(value) & (~uint64_t{0} >> static_cast<unsigned>(64 - bits));
}
constexpr auto max_value(int bits) -> int64_t { return static_cast<int64_t>(as_unsigned(-1, bits - 1)); }
constexpr auto min_value(int bits) -> int64_t { return -max_value(bits) - 1; }

constexpr auto add(int64_t a, int64_t b, int bits) -> int64_t {
  return wrap(as_unsigned(a) + as_unsigned(b), bits);
}
constexpr auto sub(int64_t a, int64_t b, int bits) -> int64_t {
  return wrap(as_unsigned(a) - as_unsigned(b), bits);
}
constexpr auto mul(int64_t a, int64_t b, int bits) -> int64_t {
  return wrap(as_unsigned(a) * as_unsigned(b), bits);
}
// The divisor is not 0. The least integer divided by -1 is itself.
constexpr auto div(int64_t a, int64_t b, int bits) -> int64_t { return b == -1 ? sub(0, a, bits) : a / b; }
constexpr auto mod(int64_t a, int64_t b) -> int64_t { return b == -1 ? 0 : a % b; }

// A shift is specified for counts below this, the size of the register that holds the integer.
constexpr auto shift_limit(int bits) -> int64_t { return bits > 32 ? 64 : 32; }
// Of any other count, x86-64 and JavaScript keep the low bits.
constexpr auto shift_count(int64_t count, int bits) -> unsigned {
  return static_cast<unsigned>(count & (shift_limit(bits) - 1));
}
constexpr auto lsl(int64_t a, int64_t count, int bits) -> int64_t {
  return wrap(as_unsigned(a) << shift_count(count, bits), bits);
}
constexpr auto lsr(int64_t a, int64_t count, int bits) -> int64_t {
  return wrap(as_unsigned(a, bits) >> shift_count(count, bits), bits);
}
constexpr auto asr(int64_t a, int64_t count, int bits) -> int64_t { return a >> shift_count(count, bits); }

// Sign extension keeps the unsigned order, so the size does not matter.
constexpr auto compare(int64_t a, int64_t b, bool is_unsigned) -> int {
  if (a == b) return 0;
  return (is_unsigned ? as_unsigned(a) < as_unsigned(b) : a < b) ? -1 : 1;
}

// An `int` has its low two bytes swapped, and the rest cleared.
constexpr auto byte_swap(int64_t a, Kind kind, Width width) -> int64_t {
  const uint64_t swapped = std::byteswap(as_unsigned(a));
  if (kind == Kind::value || kind == Kind::immediate) return static_cast<int64_t>(swapped >> 48U);
  return static_cast<int64_t>(swapped) >> (64 - integer_bits(kind, width));
}

}  // namespace flambdascope::integer
