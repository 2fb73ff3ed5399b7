#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "target/width.h"
#include "trace/rules.h"

namespace flambdascope {

struct Options {
  Width width = Width::bits64;
  Level level = Level::o3;
  // These two apply to the given units. The library is always simplified whole.
  RuleSet disabled{};
  std::optional<uint64_t> rewrite_limit{};
  bool trace = false;
  // So do these. The first is by position in `all_inlining_parameters`; what it leaves out is the level's.
  std::vector<std::optional<double>> inlining_parameters{};
  uint32_t rounds = 1;
  bool phantom_lets = false;
  RuleSet enabled{};  // Rules of a higher level that are on all the same.

  static constexpr uint32_t most_rounds = 10;
};

}  // namespace flambdascope
