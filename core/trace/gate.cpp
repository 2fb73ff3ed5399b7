#include "trace/gate.h"

namespace flambdascope {

Gate::Gate(Level level, const RuleSet& disabled, std::optional<uint64_t> limit, const RuleSet& enabled)
    : level_(level), limit_(limit.value_or(UINT64_MAX)), firings_(all_rules().size()) {
  for (const RuleInfo& info : all_rules()) {
    const auto index = static_cast<size_t>(info.rule);
    optional_[index] = info.optional;
    const bool is_of_level = info.first_level <= level && level <= info.last_level;
    enabled_[index] =
        (is_of_level || (enabled[index] && level != Level::classic)) && !(info.optional && disabled[index]);
  }
}

}  // namespace flambdascope
