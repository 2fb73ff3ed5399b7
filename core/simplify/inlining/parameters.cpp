#include "simplify/inlining/parameters.h"

#include <array>

namespace flambdascope {

auto default_inlining_parameters(Level level) -> InliningParameters {
  const bool is_high = level >= Level::o2;
  const double scale = is_high ? 3 : 1;
  return {.max_depth = level >= Level::o3 ? 6 : scale,
          .call_cost = 0.625 * scale,
          .branch_cost = 0.625 * scale,
          .allocation_cost = 0.875 * scale,
          .primitive_cost = 0.375 * scale,
          .indirect_call_cost = 0.5 * scale,
          .polymorphic_compare_cost = 1.25 * scale,
          .small_function_size = is_high ? 100.0 : 10.0,
          .large_function_size = is_high ? 500.0 : 10.0,
          .small_functor_size = is_high ? 100.0 : 10.0,
          .large_functor_size = is_high ? 7.5e8 : 2e6,
          .threshold = is_high ? 100.0 : 10.0};
}

auto all_inlining_parameters() -> std::span<const InliningParameterInfo> {
  using P = InliningParameters;
  static constexpr auto table = std::to_array<InliningParameterInfo>({
      {"max-depth", &P::max_depth, "How many inlined calls may nest."},
      {"threshold", &P::threshold, "A trial is kept if its size less its benefit is at most this."},
      {"small-function-size", &P::small_function_size, "A function of at most this size is always inlined."},
      {"large-function-size", &P::large_function_size, "A function of at least this size is never inlined."},
      {"small-functor-size", &P::small_functor_size, "A functor of at most this size is always inlined."},
      {"large-functor-size", &P::large_functor_size, "A functor of at least this size is never inlined."},
      {"call-cost", &P::call_cost, "The benefit of removing a call."},
      {"branch-cost", &P::branch_cost, "The benefit of removing a switch."},
      {"alloc-cost", &P::allocation_cost, "The benefit of removing an allocation."},
      {"prim-cost", &P::primitive_cost, "The benefit of removing any other primitive."},
      {"indirect-cost", &P::indirect_call_cost, "The benefit of making a call direct."},
      {"poly-compare-cost", &P::polymorphic_compare_cost,
       "The benefit of specialising a polymorphic comparison."},
  });
  return table;
}

}  // namespace flambdascope
