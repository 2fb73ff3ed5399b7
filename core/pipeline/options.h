#pragma once

#include <cstdint>
#include <optional>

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
};

}  // namespace flambdascope
