#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "simplify/inlining/parameters.h"

namespace flambdascope {

// How one round of the simplifier runs, besides which rules are on.
struct SimplifyOptions {
  InliningParameters inlining{};
  bool phantom_lets = false;
  uint32_t round = 0;
  bool is_last_round = true;
  // If this is given, only the functions of this name are traced.
  std::optional<std::string_view> traced_function{};
  // Is called now and then, and may throw to give up.
  std::function<void()> checkpoint{};
};

}  // namespace flambdascope
