#pragma once

#include <span>
#include <string_view>

#include "trace/rules.h"

namespace flambdascope {

// A program on which a rule fires, and one much like it on which it must not. docs/rules.md is made from these.
struct RuleExample {
  Rule rule;
  std::string_view fires;
  std::string_view quiet{};  // Empty for a rule that every program has.
  Level level = Level::o3;
};

auto rule_examples() -> std::span<const RuleExample>;

}  // namespace flambdascope
