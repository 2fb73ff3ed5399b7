#pragma once

#include "simplify/simplifier.h"

namespace flambdascope {

// How deep in inlined code a call is.
inline auto depth_of(const Simplifier& s, const Apply& apply) -> uint32_t {
  return apply.inlining_depth + s.context().inlining_depth;
}

// Decides about a direct call, with a step that says why, and gives the body to go on with if it is inlined.
auto try_to_inline(Simplifier& s, Apply& apply) -> std::optional<Cursor>;

}  // namespace flambdascope
