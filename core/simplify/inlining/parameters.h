#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "trace/rules.h"

namespace flambdascope {

// The numbers that inlining decisions weigh.
struct InliningParameters {
  double max_depth = 0;
  double call_cost = 0;
  double branch_cost = 0;
  double allocation_cost = 0;
  double primitive_cost = 0;
  double indirect_call_cost = 0;
  double polymorphic_compare_cost = 0;
  double small_function_size = 0;
  double large_function_size = 0;
  double small_functor_size = 0;
  double large_functor_size = 0;
  double threshold = 0;

  // An ordinary inlining adds 10 to a call's depth, so that annotated ones, which add 1, can go further.
  static constexpr int depth_per_inlining = 10;
  auto depth_limit() const -> double { return depth_per_inlining * (max_depth + 1) - 1; }
};

// OxCaml's, for each level.
auto default_inlining_parameters(Level level) -> InliningParameters;

struct InliningParameterInfo {
  std::string_view name;  // As the command line spells it, after `--inline-`.
  double InliningParameters::* member;
  std::string_view explanation;
};
auto all_inlining_parameters() -> std::span<const InliningParameterInfo>;

}  // namespace flambdascope
