#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace flambdascope {

// An index into the store of `Tag`s. A default id names nothing and tests false.
template <class Tag>
struct Id {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t index = none;

  constexpr explicit operator bool() const { return index != none; }
  constexpr auto operator<=>(const Id&) const = default;
};

// A run of consecutive elements in the pool of `T`s.
template <class T>
struct Range {
  uint32_t first = 0;
  uint32_t size = 0;

  constexpr auto empty() const -> bool { return size == 0; }
};

// Sizes are 32-bit throughout, so that native and wasm builds lay data out alike.
template <class Container>
constexpr auto size_of(const Container& container) -> uint32_t {
  return static_cast<uint32_t>(std::size(container));
}

// Spreads the bits of a key. The hash tables index by low bits, and ids differ mostly in few of them.
constexpr auto mix_bits(uint64_t key) -> uint64_t {
  key *= 0x9e3779b97f4a7c15U;
  return key ^ (key >> 32U);
}

struct MixedHash {
  auto operator()(uint64_t key) const -> size_t { return static_cast<size_t>(mix_bits(key)); }
};

constexpr auto pair_key(uint32_t high, uint32_t low) -> uint64_t { return (uint64_t{high} << 32U) | low; }

}  // namespace flambdascope

template <class Tag>
struct std::hash<flambdascope::Id<Tag>> {
  auto operator()(flambdascope::Id<Tag> id) const -> size_t { return flambdascope::MixedHash{}(id.index); }
};
