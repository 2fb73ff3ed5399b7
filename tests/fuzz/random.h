#pragma once

#include <cstdint>
#include <iterator>

namespace flambdascope::fuzz {

// SplitMix64. The standard library's distributions differ between platforms, and a seed must not.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  auto below(uint64_t bound) -> uint32_t { return static_cast<uint32_t>(next() % bound); }
  auto percent(uint32_t chance) -> bool { return below(100) < chance; }
  auto pick(const auto& items) -> const auto& { return items[below(std::size(items))]; }

  // The items must not all weigh nothing.
  auto pick(const auto& items, auto weight_of) -> const auto& {
    uint32_t total = 0;
    for (const auto& item : items) total += weight_of(item);
    auto item = std::begin(items);
    for (uint32_t left = below(total); left >= weight_of(*item); ++item) left -= weight_of(*item);
    return *item;
  }

 private:
  auto next() -> uint64_t {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  uint64_t state_;
};

}  // namespace flambdascope::fuzz
