#pragma once

#include <span>
#include <string>
#include <vector>

#include "eval/counts.h"
#include "pipeline/cost.h"
#include "trace/view/phrase.h"

namespace flambdascope::ui {

// The costs of one source line, which are next to each other in `Recording::costs`.
struct CostLine {
  size_t first = 0;
  size_t end = 0;
  std::vector<Cost::Sort> sorts{};  // Each once, in order.
};
auto cost_lines(std::span<const Cost> costs) -> std::vector<CostLine>;

// Null if the run counted nothing on the cost's line.
auto tally_of(std::span<const eval::LineCounts> lines, const Cost& cost) -> const eval::Counts*;
// Such as "150,000 words, 2 calls (1 indirect), 9 bounds checks".
auto describe(const eval::Counts& tally) -> std::string;
// The one figure that the gutter has room for: the words, or else the largest count.
auto headline_of(const eval::Counts& tally) -> uint64_t;

auto with_commas(uint64_t count) -> std::string;
// At most four characters, rounded down: 999, 1.2k, 150k, 12M.
auto short_count(uint64_t count) -> std::string;

// What is in backquotes is set as code.
auto runs_of_reason(std::string_view reason) -> trace::Runs;

}  // namespace flambdascope::ui
