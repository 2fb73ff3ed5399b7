#include "support/files.h"
#include "terms/cost_metrics.h"
#include "ui/cli/job.h"
#include "ui/cli/json.h"

namespace flambdascope::cli {

void write_stats(const Arguments& arguments, const Compilation& compilation, const eval::Counts* run) {
  if (!arguments.stats_file) return;
  const Timings& ms = compilation.timings;
  int64_t raw = 0;
  int64_t simplified = 0;
  for (const CompiledUnit& unit : compilation.units) {
    raw += size_of_unit(compilation.terms, unit.raw);
    simplified += size_of_unit(compilation.terms, unit.simplified);
  }

  Json stats = {{"ms",
                 {{"frontend", ms.frontend},
                  {"read", ms.read},
                  {"convert", ms.convert},
                  {"simplify", ms.simplify},
                  {"libraries", ms.libraries}}},
                {"size", {{"raw", raw}, {"simplified", simplified}}},
                {"rules", Json::object()}};
  for (const RuleInfo& rule : all_rules()) {
    const uint64_t firings = compilation.firings[static_cast<size_t>(rule.rule)];
    if (firings > 0) stats["rules"][std::string(rule.name)] = firings;
  }
  if (run != nullptr) {
    for (const eval::CounterInfo& counter : eval::all_counters)
      stats["run"][counter.key] = run->*counter.member;
  }
  write_file(*arguments.stats_file, json_text(stats, 2));
}

}  // namespace flambdascope::cli
