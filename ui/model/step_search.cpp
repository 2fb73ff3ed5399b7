#include "ui/model/step_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <utility>

#include "trace/view/phrase.h"

namespace flambdascope::ui {
namespace {

constexpr std::array phases = {Phase::convert, Phase::down, Phase::flow, Phase::up};

auto lower(char c) -> char { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

auto after(std::string_view word, std::string_view prefix) -> std::optional<std::string_view> {
  return word.starts_with(prefix) ? std::optional(word.substr(prefix.size())) : std::nullopt;
}

auto is_like(const RuleInfo& rule, std::string_view part) -> bool {
  return mentions(rule.name, part) || mentions(rule.title, part);
}

// Every word that can follow the keyword that `word` starts with, or else the keywords.
auto offers_for(const Recording& recording, std::string_view word) -> std::vector<Completion> {
  std::vector<Completion> offers;
  const auto offer = [&](std::string whole, std::string note) {
    offers.push_back({{}, std::move(whole), std::move(note)});
  };
  if (const auto rule_part = after(word, "rule:")) {
    for (const RuleInfo& rule : all_rules()) {
      const uint32_t count = recording.steps_by_rule[std::to_underlying(rule.rule)];
      if (count > 0 && is_like(rule, *rule_part))
        offer(fmt::format("rule:{}", rule.name), fmt::format("{}  ×{}", rule.title, count));
    }
  } else if (const auto phase_part = after(word, "phase:")) {
    for (const Phase phase : phases) {
      if (mentions(phase_name(phase), *phase_part)) offer(fmt::format("phase:{}", phase_name(phase)), "");
    }
  } else if (const auto function_part = after(word, "in:")) {
    std::set<std::string_view> offered;
    for (const auto family : recording.families) {
      const auto name = recording.name_of(family);
      if (mentions(name, *function_part) && !mentions(name, " ") && offered.insert(name).second)
        offer(fmt::format("in:{}", name), "");
    }
  }
  return offers;
}

}  // namespace

auto mentions(std::string_view text, std::string_view word) -> bool {
  return word.empty() || !std::ranges::search(text, word, {}, lower, lower).empty();
}

auto words_of(std::string_view text) -> std::vector<std::string> {
  std::vector<std::string> words;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(" \t\n"), text.size());
    if (end > 0) words.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

auto number_in(std::string_view text) -> std::optional<uint32_t> {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

StepSearch::StepSearch(const Recording& recording, std::string_view query, std::string_view file)
    : recording_(&recording) {
  rules_.set();
  const auto words = words_of(query);
  const auto number = words.size() == 1 ? number_in(words[0]) : std::nullopt;
  if (number && *number < recording.trace.steps.size()) {
    matches_.push_back({*number});
  } else if (number) {
    complaint_ = fmt::format("The last step is {}.", recording.trace.steps.size() - 1);
  } else {
    for (const std::string& word : words) require(word, file);
  }
  if (words.empty() || number || !complaint_.empty()) next_ = {size_of(recording.trace.steps)};
}

void StepSearch::require(std::string_view word, std::string_view file) {
  if (const auto name = after(word, "rule:")) return require_rule(*name);
  if (const auto name = after(word, "phase:")) return require_phase(*name);
  if (const auto name = after(word, "in:")) return require_function(*name);
  if (const auto place = after(word, "line:")) return require_line(*place, file);
  words_.emplace_back(word);
}

void StepSearch::require_rule(std::string_view name) {
  const auto exact = find_rule(name);
  RuleSet named;
  for (const RuleInfo& rule : all_rules())
    named[std::to_underlying(rule.rule)] = exact ? rule.rule == *exact : is_like(rule, name);
  if (named.none()) complaint_ = fmt::format("No rule is called {}.", name);
  rules_ &= named;
}

void StepSearch::require_phase(std::string_view name) {
  RuleSet named;
  for (const RuleInfo& rule : all_rules())
    named[std::to_underlying(rule.rule)] = mentions(phase_name(rule.phase), name);
  if (named.none()) complaint_ = "The phases are convert, down, flow and up.";
  rules_ &= named;
}

void StepSearch::require_function(std::string_view name) {
  const bool is_exact = std::ranges::any_of(
      recording_->families, [&](trace::FunctionId family) { return recording_->name_of(family) == name; });
  if (!functions_) functions_.emplace(recording_->trace.functions.size(), true);
  bool is_known = false;
  for (uint32_t index = 0; index < functions_->size(); ++index) {
    const auto own = recording_->name_of({index});
    const bool is_named = is_exact ? own == name : mentions(own, name);
    is_known = is_known || is_named;
    if (!is_named) (*functions_)[index] = false;
  }
  if (!is_known) complaint_ = fmt::format("No function is called {}.", name);
}

void StepSearch::require_line(std::string_view place, std::string_view file) {
  if (const size_t colon = place.rfind(':'); colon != std::string_view::npos) {
    file = place.substr(0, colon);
    place.remove_prefix(colon + 1);
  }
  const auto line = number_in(place);
  if (!line) {
    complaint_ = "Give a line number, as in line:12 or line:list.ml:40.";
    return;
  }
  if (!places_) places_.emplace(recording_->trace.places.size(), true);
  for (trace::PlaceId id{0}; id.index < places_->size(); ++id.index) {
    if ((*recording_)[id].extent.line != *line || recording_->file_of(id) != file)
      (*places_)[id.index] = false;
  }
}

// Code that was inlined belongs to the line of its call as well.
auto StepSearch::is_on_line(const trace::Step& step) const -> bool {
  const auto is_wanted = [&](trace::PlaceId place) { return place && (*places_)[place.index]; };
  for (auto id = step.inlined; id; id = recording_->trace.inlined[id.index].outer) {
    if (is_wanted(recording_->trace.inlined[id.index].call)) return true;
  }
  return is_wanted(step.place);
}

auto StepSearch::is_match(const trace::Step& step) const -> bool {
  if (!rules_[std::to_underlying(step.rule)]) return false;
  if (functions_ && !(step.function && (*functions_)[step.function.index])) return false;
  if (places_ && !is_on_line(step)) return false;
  if (words_.empty()) return true;
  const std::string sentence = trace::text_of(recording_->trace, step.sentence, trace::Detail::plain);
  return std::ranges::all_of(words_, [&](const std::string& word) {
    return mentions(sentence, word) || is_like(info_of(step.rule), word);
  });
}

void StepSearch::scan(uint32_t count) {
  for (; count > 0 && !is_done(); --count, ++next_.index) {
    if (is_match((*recording_)[next_])) matches_.push_back(next_);
  }
}

auto completions(const Recording& recording, std::string_view query) -> std::vector<Completion> {
  if (words_of(query).empty()) {
    return {{"rule:", "rule:", "The steps of one rule"},
            {"line:", "line:", "The steps about a source line"},
            {"in:", "in:", "The steps in one function"},
            {"phase:", "phase:", "The steps of one phase"}};
  }
  const size_t start = query.rfind(' ') + 1;
  const auto word = query.substr(start);
  auto offers = offers_for(recording, word);
  if (std::ranges::find(offers, word, &Completion::word) != offers.end()) return {};
  std::ranges::stable_partition(offers,
                                [&](const Completion& offer) { return offer.word.starts_with(word); });
  for (Completion& offer : offers) offer.query = std::string(query.substr(0, start)) + offer.word + " ";
  return offers;
}

}  // namespace flambdascope::ui
