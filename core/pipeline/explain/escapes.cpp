#include "pipeline/explain/escapes.h"

#include <algorithm>

namespace flambdascope::explaining {

Escapes::Escapes(const Survey& survey) {
  std::vector<const Use*> escapes;
  std::vector<const Use*> exports;
  std::vector<const Use*> parameter_reads;
  std::vector<const Use*> reads;
  for (const Use& use : survey.uses) {
    if (use.goes_on()) {
      sources_[use.holder.bits()].push_back(&use);
    } else if (use.sort == Use::Sort::read) {
      const Binding* binding = survey.binding_of(use.value);
      (binding != nullptr && binding->handler != nullptr ? parameter_reads : reads).push_back(&use);
    } else {
      (use.sort == Use::Sort::exported ? exports : escapes).push_back(&use);
    }
  }
  std::ranges::stable_sort(escapes, {}, &Use::sort);
  // A weaker reason is given only to values that have no stronger one, however far away.
  for (const auto* ends : {&escapes, &exports, &parameter_reads, &reads}) spread(*ends);
}

void Escapes::spread(const std::vector<const Use*>& ends) {
  std::vector<Way> reached;
  const auto reach = [&](Way way) {
    if (ways_.try_emplace(way.first->value.bits(), way).second) reached.push_back(way);
  };
  for (const Use* end : ends) reach({end, end});
  for (size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const Way way = reached[next];
    const auto sources = sources_.find(way.first->value.bits());
    if (sources == sources_.end()) continue;
    for (const Use* source : sources->second) reach({source, way.last});
  }
}

auto Escapes::way_of(Simple value) const -> Way {
  const auto found = ways_.find(value.bits());
  return found == ways_.end() ? Way{} : found->second;
}

}  // namespace flambdascope::explaining
