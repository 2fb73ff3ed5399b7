#pragma once

#include <string>

#include "pipeline/options.h"

namespace flambdascope::ui {

// Such as "32-bit, -O3, threshold 20, cse off".
auto describe(const Options& options) -> std::string;

// An integer as a register holds it, highest bit first.
struct Bits {
  std::string digits;
  bool has_tag = false;  // The last digit is the tag.
};
auto bits_of(int64_t value, Kind kind, Width width) -> Bits;

}  // namespace flambdascope::ui
