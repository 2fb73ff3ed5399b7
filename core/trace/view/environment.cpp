#include "trace/view/environment.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <utility>

#include "trace/phrases.h"

namespace flambdascope::trace {
namespace {

auto key_of(const Change& change) -> uint64_t {
  return pair_key(static_cast<uint32_t>(change.section), change.key.bits());
}

auto versions_at(const Trace& trace, StepId step) -> std::array<VersionId, 2> {
  if (!step) return {};
  return {trace.steps[step.index].main_env, trace.steps[step.index].upwards_env};
}

// The empty environment is the oldest, and a parent is older than its children.
auto age_rank(VersionId version) -> uint32_t { return version.index + 1; }

// Equal phrases need not be one atom.
auto same_value(const Trace& trace, Atom left, Atom right) -> bool {
  constexpr int budget = 256;  // Larger values count as different.
  std::vector<std::pair<Atom, Atom>> pending{{left, right}};
  for (int compared = 0; !pending.empty(); ++compared) {
    const auto [a, b] = pending.back();
    pending.pop_back();
    if (a == b) continue;
    if (compared > budget || a.form() != Atom::Form::phrase || b.form() != Atom::Form::phrase) return false;
    const Phrase first = phrase_at(trace, a);
    const Phrase second = phrase_at(trace, b);
    if (first.pattern != second.pattern || first.atoms.size() != second.atoms.size()) return false;
    for (size_t i = 0; i < first.atoms.size(); ++i) {
      pending.emplace_back(Atom::from_bits(first.atoms[i]), Atom::from_bits(second.atoms[i]));
    }
  }
  return true;
}

}  // namespace

// One walk over the tree of versions, keeping the newest change of each key on the way down.
auto index_changes(const Trace& trace) -> ChangeIndex {
  const auto change = [&](VersionId version) -> const Change& { return trace.changes[version.index]; };
  ChangeIndex replaced(trace.changes.size());
  std::vector<VersionId> first_child(trace.changes.size() + 1);
  std::vector<VersionId> sibling(trace.changes.size());
  for (uint32_t i = 0; i < size_of(trace.changes); ++i) {
    sibling[i] = std::exchange(first_child[age_rank(trace.changes[i].parent)], VersionId{i});
  }
  tsl::robin_map<uint64_t, VersionId, MixedHash> newest;
  for (VersionId at = first_child[0]; at;) {
    replaced[at.index] = std::exchange(newest[key_of(change(at))], at);
    VersionId next = first_child[age_rank(at)];
    for (; at && !next; at = change(at).parent) {
      newest[key_of(change(at))] = replaced[at.index];
      next = sibling[at.index];
    }
    at = next;
  }
  return replaced;
}

auto EnvironmentHistory::facts(VersionId version) const -> std::vector<VersionId> {
  std::vector<bool> is_replaced(age_rank(version));
  std::vector<std::vector<VersionId>> sections(all_sections().size());
  for (VersionId at = version; at; at = change(at).parent) {
    if (const auto older = replaced_[at.index]) is_replaced[older.index] = true;
    if (!is_replaced[at.index] && change(at).value)
      sections[std::to_underlying(change(at).section)].push_back(at);
  }
  std::vector<VersionId> result;
  for (const auto& section : sections) result.insert(result.end(), section.rbegin(), section.rend());
  return result;
}

auto EnvironmentHistory::facts_at(StepId step) const -> std::vector<VersionId> {
  const auto [main, upwards] = versions_at(trace_, step);
  auto result = facts(main);
  std::ranges::copy(facts(upwards), std::back_inserter(result));
  return result;
}

auto EnvironmentHistory::diff(VersionId from, VersionId to) const -> std::vector<FactChange> {
  // Climb to the common ancestor. On each side the first change met is the one in force, and the last one
  // met of all tells what the ancestor held.
  struct Ends {
    FactChange newest{};
    VersionId shared{};
  };
  tsl::robin_map<uint64_t, Ends, MixedHash> keys;
  while (from != to) {
    const bool is_from = age_rank(from) > age_rank(to);
    VersionId& at = is_from ? from : to;
    Ends& ends = keys[key_of(change(at))];
    VersionId& newest = is_from ? ends.newest.before : ends.newest.after;
    if (!newest) newest = at;
    ends.shared = replaced_[at.index];
    at = change(at).parent;
  }

  std::vector<FactChange> result;
  for (const auto& [key, ends] : keys) {
    const auto in_force = [this, shared = ends.shared](VersionId newest) {
      const VersionId fact = newest ? newest : shared;
      return fact && change(fact).value ? fact : VersionId{};
    };
    const FactChange fact{in_force(ends.newest.before), in_force(ends.newest.after)};
    const bool is_same = fact.before && fact.after
                             ? same_value(trace_, change(fact.before).value, change(fact.after).value)
                             : !fact.latest();
    if (!is_same) result.push_back(fact);
  }
  std::ranges::sort(result, {}, [&](const FactChange& fact) {
    return pair_key(std::to_underlying(change(fact.latest()).section), fact.latest().index);
  });
  return result;
}

auto EnvironmentHistory::diff(StepId from, StepId to) const -> std::vector<FactChange> {
  const auto before = versions_at(trace_, from);
  const auto after = versions_at(trace_, to);
  auto result = diff(before[0], after[0]);
  std::ranges::copy(diff(before[1], after[1]), std::back_inserter(result));
  return result;
}

auto EnvironmentHistory::reasons(StepId step) const -> std::vector<VersionId> {
  std::vector<VersionId> result;
  for (const Atom key : trace_.steps[step.index].because) {
    if (!key) continue;
    VersionId fact = find(step, key);
    if (!fact) fact = find(step_before(step), key);
    if (fact && std::ranges::find(result, fact) == result.end()) result.push_back(fact);
  }
  return result;
}

// A key may be in several sections. The upwards environment comes first, and then the table's order.
auto EnvironmentHistory::find(StepId step, Atom key) const -> VersionId {
  const auto [main, upwards] = versions_at(trace_, step);
  for (const VersionId version : {upwards, main}) {
    std::vector<VersionId> newest(all_sections().size());
    for (VersionId at = version; at; at = change(at).parent) {
      VersionId& slot = newest[std::to_underlying(change(at).section)];
      if (change(at).key == key && !slot) slot = at;
    }
    for (const VersionId fact : newest) {
      if (fact && change(fact).value) return fact;
    }
  }
  return {};
}

}  // namespace flambdascope::trace
