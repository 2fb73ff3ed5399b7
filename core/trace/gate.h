#pragma once

#include <optional>
#include <vector>

#include "trace/rules.h"

namespace flambdascope {

// Every optional rule asks here before it fires. That one question gives `--disable`, `--limit-rewrites`,
// bisection and the firing counts.
class Gate {
 public:
  explicit Gate(Level level, const RuleSet& disabled = {}, std::optional<uint64_t> limit = {},
                const RuleSet& enabled = {});

  auto level() const -> Level { return level_; }
  // Whether the rule is on at all. Asking is no firing.
  auto enables(Rule rule) const -> bool { return enabled_[static_cast<size_t>(rule)]; }

  // The rule must fire if the answer is yes.
  auto allow(Rule rule) -> bool {
    if (!enables(rule) || rewrites_ == limit_) return false;
    ++rewrites_;
    ++firings_[static_cast<size_t>(rule)];
    return true;
  }
  // An optional rule was counted when it was allowed.
  void count_unless_optional(Rule rule) {
    firings_[static_cast<size_t>(rule)] += optional_[static_cast<size_t>(rule)] ? 0 : 1;
  }

  auto rewrites() const -> uint64_t { return rewrites_; }
  auto firings() const -> const std::vector<uint64_t>& { return firings_; }

 private:
  Level level_;
  RuleSet enabled_;
  RuleSet optional_;
  uint64_t limit_;
  uint64_t rewrites_ = 0;
  std::vector<uint64_t> firings_;
};

}  // namespace flambdascope
