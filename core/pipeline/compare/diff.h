#pragma once

#include <span>
#include <string_view>

#include "pipeline/comparison.h"

namespace flambdascope {

// Two compilers name things differently, and have their own measures of size and their own notes on inlining.
enum class Authors : uint8_t { one, two };

// Sets two Fexpr texts side by side. Lines that differ only in indentation, or by a consistent renaming, are
// alike.
auto diff_up_to_renaming(std::string_view left, std::string_view right, Authors authors = Authors::one)
    -> std::vector<DiffRow>;

// Each pair of values once.
auto differing_constants(std::span<const DiffRow> rows) -> std::vector<ConstantPair>;

}  // namespace flambdascope
