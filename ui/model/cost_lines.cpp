#include "ui/model/cost_lines.h"

#include <algorithm>
#include <tuple>

namespace flambdascope::ui {

auto cost_lines(std::span<const Cost> costs) -> std::vector<CostLine> {
  std::vector<CostLine> lines;
  for (size_t index = 0; index < costs.size(); ++index) {
    const Cost& cost = costs[index];
    if (index == 0 || costs[index - 1].extent.line != cost.extent.line || costs[index - 1].file != cost.file)
      lines.push_back({.first = index});
    CostLine& line = lines.back();
    line.end = index + 1;
    if (line.sorts.empty() || line.sorts.back() != cost.sort) line.sorts.push_back(cost.sort);
  }
  return lines;
}

auto tally_of(std::span<const eval::LineCounts> lines, const Cost& cost) -> const eval::Counts* {
  const auto place_of = [](const eval::LineCounts& line) { return std::tie(line.file, line.line); };
  const auto place = std::tie(cost.file, cost.extent.line);
  const auto found = std::ranges::lower_bound(lines, place, {}, place_of);
  return found != lines.end() && place_of(*found) == place ? &found->counts : nullptr;
}

auto describe(const eval::Counts& tally) -> std::string {
  std::string text;
  for (const eval::CounterInfo& counter : eval::all_counters) {
    const uint64_t count = tally.*counter.member;
    if (count == 0) continue;
    if (counter.member == &eval::Counts::indirect_calls) {
      text += " (" + with_commas(count) + " indirect)";
    } else {
      text += (text.empty() ? "" : ", ") + with_commas(count) + " " + counter.noun + (count == 1 ? "" : "s");
    }
  }
  return text;
}

auto headline_of(const eval::Counts& tally) -> uint64_t {
  if (tally.words > 0) return tally.words;
  return std::max({tally.calls, tally.c_calls, tally.poly_compares, tally.bounds_checks, tally.stack_words});
}

auto with_commas(uint64_t count) -> std::string {
  std::string digits = std::to_string(count);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

auto short_count(uint64_t count) -> std::string {
  std::string digits = std::to_string(count);
  const size_t thousands = (digits.size() - 1) / 3;
  if (thousands == 0) return digits;
  const size_t whole = digits.size() - 3 * thousands;
  std::string text = digits.substr(0, whole);
  if (whole == 1) text += {'.', digits[1]};
  return text + "kMGTPE"[thousands - 1];
}

auto runs_of_reason(std::string_view reason) -> trace::Runs {
  trace::Runs runs;
  for (bool is_code = false; !reason.empty(); is_code = !is_code) {
    const size_t end = std::min(reason.find('`'), reason.size());
    if (end > 0)
      runs.push_back({std::string(reason.substr(0, end)), is_code ? trace::Ink::symbol : trace::Ink::prose});
    reason.remove_prefix(std::min(end + 1, reason.size()));
  }
  return runs;
}

}  // namespace flambdascope::ui
