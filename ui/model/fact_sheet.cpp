#include "ui/model/fact_sheet.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "ui/model/step_search.h"

namespace flambdascope::ui {

auto fact_sheet(const Recording& recording, trace::StepId from, trace::StepId to)
    -> std::vector<FactSection> {
  std::vector<FactSection> sheet;
  for (const SectionInfo& info : all_sections()) sheet.push_back({info.section});
  const auto section_of = [&](trace::VersionId fact) -> FactSection& {
    return sheet[std::to_underlying(recording[fact].section)];
  };

  std::vector<bool> is_changed(recording.trace.changes.size());
  for (const trace::FactChange& change : recording.history.diff(from, to)) {
    section_of(change.latest()).changed.push_back(change);
    is_changed[change.latest().index] = true;
  }
  const auto facts = recording.history.facts_at(to);
  for (const trace::VersionId fact : facts | std::views::reverse) {
    if (!is_changed[fact.index]) section_of(fact).unchanged.push_back(fact);
  }

  const bool is_converting = recording.phase_of(to) == Phase::convert;
  std::erase_if(sheet, [&](const FactSection& section) {
    return (section.changed.empty() && section.unchanged.empty()) ||
           (info_of(section.section).env == Env::acc) != is_converting;
  });
  const auto rank = [&](const FactSection& section) {
    const bool has_news =
        std::ranges::any_of(section.changed, [](const auto& change) { return bool{change.after}; });
    const bool is_own = (info_of(section.section).env == Env::up) == (recording.phase_of(to) == Phase::up);
    return std::tuple(!is_own, !has_news, section.changed.empty());
  };
  std::ranges::stable_sort(sheet, {}, rank);
  for (FactSection& section : sheet) {
    std::ranges::stable_partition(section.changed, [](const auto& change) { return bool{change.after}; });
  }
  return sheet;
}

FactFilter::FactFilter(std::string_view text, trace::Detail detail)
    : words_(words_of(text)), detail_(detail) {}

auto FactFilter::matches(const Recording& recording, trace::VersionId fact) -> bool {
  std::optional<bool>& verdict = verdicts_[fact.index];
  if (verdict) return *verdict;
  const std::string text = trace::text_of(fact_runs(recording, fact, detail_));
  const auto title = info_of(recording[fact].section).title;
  // A short word is a name, and would be found in most titles.
  return verdict.emplace(std::ranges::all_of(words_, [&](const std::string& word) {
    return mentions(text, word) || (word.size() > 3 && mentions(title, word));
  }));
}

void FactFilter::apply(const Recording& recording, std::vector<FactSection>& sheet) {
  if (empty()) return;
  verdicts_.resize(recording.trace.changes.size());
  for (FactSection& section : sheet) {
    std::erase_if(section.changed, [&](const auto& change) { return !matches(recording, change.latest()); });
    std::erase_if(section.unchanged, [&](trace::VersionId fact) { return !matches(recording, fact); });
  }
  std::erase_if(
      sheet, [](const FactSection& section) { return section.changed.empty() && section.unchanged.empty(); });
}

auto fact_runs(const Recording& recording, trace::VersionId fact, trace::Detail detail) -> trace::Runs {
  const trace::Change& change = recording[fact];
  auto runs = trace::runs_of(recording.trace, change.key, detail);
  const auto value = trace::runs_of(recording.trace, change.value, detail);
  if (!runs.empty() && !value.empty()) {
    // An alias reads "x = y", and needs no other link.
    const auto link = value.front().text.starts_with("= ") ? "" : info_of(change.section).link;
    runs.push_back({link.empty() ? " " : " " + std::string(link) + " ", trace::Ink::punctuation});
  }
  runs.insert(runs.end(), value.begin(), value.end());
  return runs;
}

}  // namespace flambdascope::ui
