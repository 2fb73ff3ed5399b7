#include "trace/gate.h"

namespace flambdascope {

Gate::Gate(Level level, const RuleSet& disabled, std::optional<uint64_t> limit)
    : level_(level), limit_(limit.value_or(UINT64_MAX)), firings_(all_rules().size()) {
  for (const RuleInfo& info : all_rules()) {
    const auto index = static_cast<size_t>(info.rule);
    optional_[index] = info.optional;
    enabled_[index] =
        info.first_level <= level && level <= info.last_level && !(info.optional && disabled[index]);
  }
}

}  // namespace flambdascope
