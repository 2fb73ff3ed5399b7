#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <vector>

// What the benchmarks of the compiler and of the command line share.
namespace flambdascope {

inline auto median_of(int count, const std::function<double()>& measure) -> double {
  std::vector<double> samples;
  for (int i = 0; i < count; ++i) samples.push_back(measure());
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

// Prints figures, and remembers whether any missed its target.
class Report {
 public:
  static void figure(std::string_view what, double value, std::string_view unit,
                     std::string_view verdict = "") {
    fmt::print("{:<62}{:>9.3f} {}{}\n", what, value, unit, verdict);
    std::fflush(stdout);
  }
  void at_most(double target, std::string_view what, double value, std::string_view unit) {
    judge(value <= target, target, what, value, unit);
  }
  void at_least(double target, std::string_view what, double value, std::string_view unit) {
    judge(value >= target, target, what, value, unit);
  }
  auto status() const -> int { return has_missed_ ? 1 : 0; }

 private:
  void judge(bool is_met, double target, std::string_view what, double value, std::string_view unit) {
    figure(what, value, unit, fmt::format("   target {}: {}", target, is_met ? "ok" : "MISSED"));
    has_missed_ = has_missed_ || !is_met;
  }

  bool has_missed_ = false;
};

}  // namespace flambdascope
