#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace flambdascope {

// The machine that a program is compiled for.
enum class Width : uint8_t { bits64, bits32, js };
inline constexpr std::array all_widths = {Width::bits64, Width::bits32, Width::js};

// As `--width` spells it.
constexpr auto width_name(Width width) -> std::string_view {
  return std::array{"64", "32", "js"}[static_cast<size_t>(width)];
}
constexpr auto word_bits(Width width) -> int { return width == Width::bits64 ? 64 : 32; }
// The bits of an OCaml `int`. JavaScript needs no tag bit.
constexpr auto int_bits(Width width) -> int { return width == Width::js ? 32 : word_bits(width) - 1; }

// `Sys.max_array_length`: the most words that a block can have.
constexpr auto most_block_words(Width width) -> int64_t {
  return (int64_t{1} << (width == Width::js ? 29 : word_bits(width) - 10)) - 1;
}

// What a register holds: an OCaml value, or a naked number that the collector must not look at.
// In arithmetic, `value` means a tagged integer. A region is a mark on the stack of local allocations.
enum class Kind : uint8_t { value, immediate, float64, int32, int64, nativeint, region };
inline constexpr uint32_t kind_count = 6;  // Of those that have constants, which a region has not.

// The bits of an integer of the given kind.
constexpr auto integer_bits(Kind kind, Width width) -> int {
  if (kind == Kind::int32) return 32;
  if (kind == Kind::int64) return 64;
  return kind == Kind::nativeint ? word_bits(width) : int_bits(width);
}

// Two's-complement wrap-around. An integer of any kind is held sign-extended to 64 bits.
constexpr auto wrap(uint64_t value, int bits) -> int64_t {
  const auto spare = static_cast<unsigned>(64 - bits);
  return static_cast<int64_t>(value << spare) >> spare;
}

}  // namespace flambdascope
