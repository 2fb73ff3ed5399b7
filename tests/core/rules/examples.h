#pragma once

#include <span>
#include <string_view>

#include "support/programs.h"

namespace flambdascope {

// A program on which a rule fires, and one much like it on which it must not. docs/rules.md is made from
// these.
struct RuleExample {
  Rule rule;
  std::string_view fires;
  std::string_view quiet{};  // Empty for a rule that every program has.
  Level level = Level::o3;
  bool phantom_lets = false;

  auto options() const -> Options { return {.level = level, .phantom_lets = phantom_lets}; }
};

auto rule_examples() -> std::span<const RuleExample>;

// Only a dump can have regions.
inline auto read_example(std::string_view source) -> Program {
  return read_program(std::string(source), source.starts_with("(makeblock") ? "m.lambda" : "m.ml");
}

}  // namespace flambdascope
