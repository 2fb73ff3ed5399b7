#pragma once

#include <string>

#include "pipeline/cost.h"
#include "pipeline/explain/escapes.h"

namespace flambdascope::explaining {

// Words, and the step that shows them to be so, if one does.
struct Reason {
  std::string text{};
  trace::StepId step{};
};

// Says why one term stays, in the user's names. Each answer is a sentence without its capital and full stop.
class Reasons {
 public:
  // Places are named only where they are not on the line of `here`.
  Reasons(const Survey& survey, const Escapes& escapes, SpanId here)
      : survey_(survey), terms_(survey.terms), escapes_(escapes), here_(here) {}

  auto allocation(Simple value) const -> Reason;
  auto call(const Call& call) const -> Reason;
  auto indirect_call(const Call& call) const -> Reason;
  auto comparison(const Call& call) const -> Reason;
  auto bounds_check(const LetPrimitive& test) const -> Reason;
  static auto c_calls(const std::vector<std::string>& names, bool may_allocate) -> Reason;
  // `names` are of the library functions that one line calls, or else makes.
  static auto library_work(Cost::Sort sort, const std::vector<std::string>& names, bool is_call) -> Reason;

  auto function_name(CodeId code) const -> std::string;
  // Nothing in the program can run the function's own body: it is there for other units.
  auto is_only_exported(CodeId code) const -> bool;

 private:
  auto name_or(Simple value, std::string_view otherwise) const -> std::string;
  auto where(SpanId span) const -> std::string;
  auto where(const Site& site) const -> std::string { return where(survey_.charge(site).span); }
  auto loop_name(const Binding& parameter) const -> std::string;
  auto holder_name(Simple holder) const -> std::string;
  auto captures_of(const LetClosures& let) const -> std::string;
  auto closure_name(const LetClosures& let) const -> std::string;

  auto refusal(const Call& call) const -> std::string;
  auto unknown_callee(Simple callee) const -> std::string;
  auto callee(const Call& call) const -> Reason;
  auto standing(CodeId code, bool may_follow) const -> Reason;
  auto source(Simple value) const -> Reason;
  auto fate(Simple value, bool may_follow) const -> Reason;
  auto ending(const Use& use, bool may_follow) const -> Reason;
  auto kept_whole(Simple parameter, bool is_number) const -> Reason;

  const Survey& survey_;
  const Terms& terms_;
  const Escapes& escapes_;
  SpanId here_;
};

}  // namespace flambdascope::explaining
