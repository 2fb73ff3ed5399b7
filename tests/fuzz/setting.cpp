#include "fuzz/setting.h"

#include <fmt/format.h>

#include "fuzz/random.h"
#include "simplify/inlining/parameters.h"

namespace flambdascope::fuzz {
namespace {

// These sizes put most calls on trial, and the threshold then decides which trials are kept.
void tune(Options& options, Random random) {
  options.rounds = 1 + random.below(3);
  options.phantom_lets = random.percent(50);
  for (const InliningParameterInfo& parameter : all_inlining_parameters()) {
    std::optional<double>& value = options.inlining_parameters.emplace_back();
    if (parameter.member == &InliningParameters::max_depth) value = random.below(5);
    if (parameter.member == &InliningParameters::small_function_size) value = random.below(40);
    if (parameter.member == &InliningParameters::large_function_size) value = 40 + random.below(600);
    if (parameter.member == &InliningParameters::threshold) value = random.below(200);
  }
}

}  // namespace

auto options_of(const Setting& setting) -> Options {
  Options options{.width = setting.width,
                  .level = setting.level,
                  .rewrite_limit = setting.rewrite_limit,
                  .trace = setting.trace};
  if (setting.disabled) options.disabled.set(static_cast<size_t>(*setting.disabled));
  if (setting.enabled) options.enabled.set(static_cast<size_t>(*setting.enabled));
  if (setting.tuning) tune(options, Random(*setting.tuning));
  return options;
}

auto flags_for(const Options& options) -> std::string {
  std::string flags = fmt::format("--width {} -O{}", width_name(options.width), level_name(options.level));
  for (const RuleInfo& info : all_rules()) {
    if (options.disabled[static_cast<size_t>(info.rule)]) flags += fmt::format(" --disable {}", info.name);
    if (options.enabled[static_cast<size_t>(info.rule)]) flags += fmt::format(" --enable {}", info.name);
  }
  if (options.rewrite_limit) flags += fmt::format(" --limit-rewrites {}", *options.rewrite_limit);
  for (size_t at = 0; at < options.inlining_parameters.size(); ++at) {
    const std::optional<double> value = options.inlining_parameters[at];
    if (value) flags += fmt::format(" --inline-{} {}", all_inlining_parameters()[at].name, *value);
  }
  if (options.rounds > 1) flags += fmt::format(" --rounds {}", options.rounds);
  return flags + (options.phantom_lets ? " --phantom-lets" : "");
}

}  // namespace flambdascope::fuzz
