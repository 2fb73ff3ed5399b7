#pragma once

#include "simplify/inlining/parameters.h"

namespace flambdascope {

// How one round of the simplifier runs, besides which rules are on.
struct SimplifyOptions {
  InliningParameters inlining{};
  bool phantom_lets = false;
  uint32_t round = 0;
  bool is_last_round = true;
};

}  // namespace flambdascope
