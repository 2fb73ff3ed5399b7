#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "target/width.h"

// How one program comes out under two configurations, the left and the right.
namespace flambdascope {

struct Compilation;

// A line of each result's Fexpr. A side that lacks the line has number 0.
struct DiffRow {
  std::string left{};
  std::string right{};
  uint32_t left_line = 0;
  uint32_t right_line = 0;
  bool differs = false;
};

// The same literal of the two results, where its values differ.
struct ConstantPair {
  int64_t left = 0;
  int64_t right = 0;
  uint32_t left_line = 0;
  Kind kind = Kind::value;
};

// A block or a closure in memory, from its header on. It has no cells on a side that does not build it.
struct LayoutPair {
  struct Cell {
    std::string label{};
    uint32_t bytes = 0;
  };
  std::string what{};
  std::vector<Cell> left{};
  std::vector<Cell> right{};
};

struct Comparison {
  struct Step {
    uint32_t index = 0;
    uint32_t line = 0;
    std::string title{};
    std::string function{};
    std::string sentence{};
  };
  struct Side {
    int64_t size = 0;
    uint32_t steps = 0;
    std::optional<Step> parting{};  // Both sides have one, unless their terms are alike at every step.
  };

  Side left{};
  Side right{};
  std::vector<DiffRow> rows{};
  // These two are empty unless the widths differ.
  std::vector<ConstantPair> constants{};
  std::vector<LayoutPair> layouts{};
  bool is_narrowed = false;  // A trace passed its memory limit, so only conversion and one function were
                             // searched for a parting.
};

// Both must have been traced. `function` is the one that a trace was narrowed to, if either was.
auto compare(const Compilation& left, const Compilation& right, std::string_view function = {}) -> Comparison;
// The right is another compiler's result, so it has no steps, and its names and sizes are its own.
auto compare_with_given(const Compilation& left, const Compilation& right) -> Comparison;

}  // namespace flambdascope
