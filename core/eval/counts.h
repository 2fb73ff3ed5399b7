#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace flambdascope::eval {

// The work that a run did.
struct Counts {
  uint64_t words = 0;           // Allocated on the heap, with headers, as native OCaml lays them out.
  uint64_t calls = 0;           // Of OCaml functions and methods, direct or not.
  uint64_t indirect_calls = 0;  // Those of `calls` whose code is not known.
  uint64_t c_calls = 0;         // Of externals, other than the comparisons.
  uint64_t poly_compares = 0;
  uint64_t bounds_checks = 0;
  uint64_t stack_words = 0;  // Allocated in regions.

  auto operator+=(const Counts& other) -> Counts&;
  auto operator==(const Counts&) const -> bool = default;
};

using Counter = uint64_t Counts::*;

struct CounterInfo {
  Counter member;
  const char* key;   // In JSON.
  const char* noun;  // For one.
};

inline constexpr auto all_counters = std::to_array<CounterInfo>({
    {&Counts::words, "words", "word"},
    {&Counts::calls, "calls", "call"},
    {&Counts::indirect_calls, "indirect_calls", "indirect call"},
    {&Counts::c_calls, "c_calls", "C call"},
    {&Counts::poly_compares, "poly_compares", "polymorphic comparison"},
    {&Counts::bounds_checks, "bounds_checks", "bounds check"},
    {&Counts::stack_words, "stack_words", "stack word"},
});

inline auto Counts::operator+=(const Counts& other) -> Counts& {
  for (const CounterInfo& counter : all_counters) this->*counter.member += other.*counter.member;
  return *this;
}

struct LineCounts {
  std::string file{};  // Empty, with line 0, for code that has no place.
  uint32_t line = 0;
  Counts counts{};
};

}  // namespace flambdascope::eval
