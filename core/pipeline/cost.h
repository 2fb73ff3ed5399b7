#pragma once

#include <array>
#include <string>
#include <string_view>

#include "trace/trace.h"

namespace flambdascope {

// Something that the optimised program still does when it runs, charged to a place in the user's files.
struct Cost {
  enum class Sort : uint8_t { allocation, box, indirect_call, call, poly_compare, bounds_check };
  static constexpr size_t sort_count = 6;

  Sort sort = Sort::allocation;
  std::string file{};
  Extent extent{};
  std::string reason{};  // A sentence, with the user's names in backquotes.
  trace::StepId step{};  // The one that decided it. Nothing if the trace was narrowed.
  // It is in a copy of a library function, so a run counts it on the library's line and not on this one.
  bool is_counted_elsewhere = false;
};

constexpr auto cost_name(Cost::Sort sort) -> std::string_view {
  return std::array{
      "allocation", "box", "indirect_call", "call", "poly_compare", "bounds_check"}[static_cast<size_t>(
      sort)];
}

// What one line did in a run.
struct LineTally {
  std::string file{};
  uint32_t line = 0;
  uint64_t words = 0;
  uint64_t calls = 0;
  uint64_t indirect_calls = 0;
};

}  // namespace flambdascope
