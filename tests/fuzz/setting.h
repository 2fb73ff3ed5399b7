#pragma once

#include <string>

#include "pipeline/options.h"

namespace flambdascope::fuzz {

// One way to compile a program. It has no pointers, so that it can cross from one process to another.
struct Setting {
  Width width = Width::bits64;
  Level level = Level::o3;
  std::optional<Rule> disabled{};
  std::optional<Rule> enabled{};
  std::optional<uint64_t> rewrite_limit{};
  std::optional<uint64_t> tuning{};  // A seed for the inlining parameters, the rounds and phantom lets.
  bool trace = false;
};

auto options_of(const Setting& setting) -> Options;
// The command line's flags.
auto flags_for(const Options& options) -> std::string;

}  // namespace flambdascope::fuzz
