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
  std::string reason{};    // A sentence, with the user's names in backquotes.
  trace::StepId step{};    // The one that decided it. Nothing if the trace was narrowed to another function.
  std::string function{};  // The one that it is in: what to narrow a trace to, to see that step.
  // It is in a library function that this line makes, so a run counts it on the line that calls that.
  bool is_counted_elsewhere = false;
};

constexpr auto cost_name(Cost::Sort sort) -> std::string_view {
  return std::array{
      "allocation", "box", "indirect_call", "call", "poly_compare", "bounds_check"}[static_cast<size_t>(
      sort)];
}

}  // namespace flambdascope
