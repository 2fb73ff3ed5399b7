#include "simplify/upwards_env.h"

namespace flambdascope {

using trace::Atom;
using trace::Fact;

UpwardsEnv::UpwardsEnv(Draft& draft, trace::Recorder* recorder)
    : draft_(draft), recorder_(recorder), entries_(draft.labels.size()) {
  if (recorder != nullptr) {
    const auto list_facts = [this](std::vector<Fact>& facts) {
      for (size_t i = 0; i < entries_.size(); ++i) {
        for (const Fact& fact : {continuation_fact(draft_.labels[i]), rewrite_fact(draft_.labels[i])}) {
          if (fact.value) facts.push_back(fact);
        }
      }
    };
    recorder->upwards_env = {&version_, list_facts};
  }
  add_continuation(draft.return_label(), ContinuationInEnv::function_return_or_exn);
  add_continuation(draft.exception_label(), ContinuationInEnv::function_return_or_exn);
}

UpwardsEnv::~UpwardsEnv() {
  if (recorder_ != nullptr) recorder_->upwards_env = {};
}

void UpwardsEnv::add_continuation(const Label& label, ContinuationInEnv sort) {
  entries_[label.position].sort = sort;
  if (recorder_ != nullptr) record(continuation_fact(label));
}

void UpwardsEnv::add_apply_cont_rewrite(const Label& label, ApplyContRewrite rewrite) {
  entries_[label.position].rewrite = std::move(rewrite);
  if (recorder_ == nullptr) return;
  if (const Fact fact = rewrite_fact(label); fact.value) record(fact);
}

void UpwardsEnv::replace_apply_cont_rewrite(const Label& label, ApplyContRewrite rewrite) {
  ensure(entries_[label.position].sort != ContinuationInEnv::unknown,
         "only a rewrite that is there can be replaced");
  if (recorder_ != nullptr && rewrite_fact(label).value)
    record({Section::apply_cont_rewrites, rewrite_fact(label).key, {}});
  add_apply_cont_rewrite(label, std::move(rewrite));
}

void UpwardsEnv::remove(const Label& label) {
  if (recorder_ != nullptr) {
    for (const Fact& fact : {continuation_fact(label), rewrite_fact(label)}) {
      if (fact.value) record({fact.section, fact.key, {}});
    }
  }
  entries_[label.position] = {};
}

auto UpwardsEnv::continuation_fact(const Label& label) const -> Fact {
  trace::Phrasebook& words = recorder_->words;
  const Entry& entry = entries_[label.position];
  Atom value;
  switch (entry.sort) {
    case ContinuationInEnv::unknown:
      return {};
    case ContinuationInEnv::non_inlinable:
      value = words.say("non-inlinable, with {0}", words.count(entry.rewrite.params.size, "parameter"));
      break;
    case ContinuationInEnv::non_inlinable_bare_jump:
      value = words.say("non-inlinable, but only a jump to {0}", find_continuation_shortcut(label).target);
      break;
    case ContinuationInEnv::invalid:
      value = words.say("invalid");
      break;
    case ContinuationInEnv::shortcut:
      value = words.say("shortcut to {0} ({1})", find_continuation_shortcut(label).target,
                        find_continuation_shortcut(label).args);
      break;
    case ContinuationInEnv::linearly_used_inlinable:
      value = words.say("linearly used, to be inlined");
      break;
    case ContinuationInEnv::function_return_or_exn:
      value = words.say(label.position == 0 ? "the return continuation" : "the exception continuation");
      break;
  }
  return {Section::continuations, words.atom(label.handler.cont), value};
}

auto UpwardsEnv::rewrite_fact(const Label& label) const -> Fact {
  using Fate = ApplyContRewrite::Fate;
  const auto& fates = entries_[label.position].rewrite.fates;
  std::vector<VarId> dropped;
  std::vector<VarId> added;
  for (size_t i = 0; i < fates.size(); ++i) {
    const bool is_extra = i >= label.handler.params.size;
    if (is_extra == (fates[i] == Fate::kept)) (is_extra ? added : dropped).push_back(label.params[i]);
  }
  if (dropped.empty() && added.empty()) return {};
  trace::Phrasebook& words = recorder_->words;
  const char* const wording = added.empty() ? "drop {0}" : dropped.empty() ? "add {1}" : "drop {0}; add {1}";
  return {Section::apply_cont_rewrites, words.atom(label.handler.cont), words.say(wording, dropped, added)};
}

}  // namespace flambdascope
