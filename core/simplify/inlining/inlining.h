#pragma once

#include "simplify/simplifier.h"

namespace flambdascope {

// How deep in inlined code a call is.
inline auto depth_of(const Simplifier& s, const Apply& apply) -> uint32_t {
  return apply.inlining_depth + s.context().inlining_depth;
}

// The context for a body that is inlined here and adds this much to the depth.
auto context_inside(Simplifier& s, const Apply& apply, uint32_t added_depth) -> Context;
// Inlines a call on trial, and gives what would be left of it.
auto measure_inlining(Simplifier& s, const Apply& apply, const Context& context) -> CostMetrics;
// Inlines it for good, with a step that says why.
auto inline_call(Simplifier& s, const Apply& apply, const Context& context, Rule rule, trace::Atom why)
    -> Cursor;

// Decides about a direct call, with a step that says why, and gives the body to go on with if it is inlined.
auto try_to_inline(Simplifier& s, Apply& apply) -> std::optional<Cursor>;

}  // namespace flambdascope
