#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/model/recording.h"

namespace flambdascope::ui {

// Whether a text holds a word, whatever the case of its ASCII letters.
auto mentions(std::string_view text, std::string_view word) -> bool;
auto words_of(std::string_view text) -> std::vector<std::string>;

// Finds the steps that match a query, a batch at a time so that a long trace does not hold up drawing.
//
// Every word of the query must hold. `rule:`, `phase:` and `in:` take a name, or else part of one; `line:`
// takes a line of `file`, or FILE:LINE; any other word is looked for in the step's rule and sentence.
class StepSearch {
 public:
  StepSearch(const Recording& recording, std::string_view query, std::string_view file);

  void scan(uint32_t count);
  auto is_done() const -> bool { return next_.index == recording_->trace.steps.size(); }
  auto scanned() const -> uint32_t { return next_.index; }
  auto matches() const -> const std::vector<trace::StepId>& { return matches_; }
  // What is wrong with the query, if anything.
  auto complaint() const -> const std::string& { return complaint_; }

 private:
  void require(std::string_view word, std::string_view file);
  void require_rule(std::string_view name);
  void require_phase(std::string_view name);
  void require_function(std::string_view name);
  void require_line(std::string_view place, std::string_view file);
  auto is_on_line(const trace::Step& step) const -> bool;
  auto is_match(const trace::Step& step) const -> bool;

  const Recording* recording_;
  RuleSet rules_;
  std::optional<std::vector<bool>> functions_;
  std::optional<std::vector<bool>> places_;
  std::vector<std::string> words_;
  std::string complaint_;
  trace::StepId next_{0};
  std::vector<trace::StepId> matches_;
};

// A way to finish a query's last word.
struct Completion {
  std::string query;
  std::string word;
  std::string note;
};
// Empty once that word is whole.
auto completions(const Recording& recording, std::string_view query) -> std::vector<Completion>;

// Nothing unless all of the text is a number.
auto number_in(std::string_view text) -> std::optional<uint32_t>;

}  // namespace flambdascope::ui
