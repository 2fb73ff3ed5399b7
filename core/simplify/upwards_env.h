#pragma once

#include <vector>

#include "simplify/draft.h"

namespace flambdascope {

// How the arguments of a use become those of the rebuilt handler.
struct ApplyContRewrite {
  enum class Fate : uint8_t {
    kept,
    dropped,
    dummy,  // The parameter must stay, but nothing reads it.
  };
  std::vector<Fate> fates{};  // For each of the label's parameters, extra ones included.
  Range<VarId> params{};      // The handler's, now.
};

enum class ContinuationInEnv : uint8_t {
  unknown,  // Its handler has not been rebuilt.
  non_inlinable,
  non_inlinable_bare_jump,  // It has no parameters and only raises or pops, so a switch arm can do that
                            // itself.
  invalid,
  shortcut,
  linearly_used_inlinable,
  function_return_or_exn,
};

// What the upward pass knows about continuations. It is written when a handler has been rebuilt, and read
// when the jumps, switches and calls in its scope are. Each function and each trial has its own.
class UpwardsEnv {
 public:
  UpwardsEnv(Draft& draft, trace::Recorder* recorder);
  UpwardsEnv(const UpwardsEnv&) = delete;
  auto operator=(const UpwardsEnv&) -> UpwardsEnv& = delete;
  ~UpwardsEnv();

  void add_continuation(const Label& label, ContinuationInEnv sort);
  auto find_continuation(const Label& label) const -> ContinuationInEnv {
    return entries_[label.position].sort;
  }
  // The jump that a shortcut or a bare jump stands for.
  static auto find_continuation_shortcut(const Label& label) -> const Jump& {
    return std::get<Jump>(label.block->rebuilt.terminator);
  }

  void add_apply_cont_rewrite(const Label& label, ApplyContRewrite rewrite);
  // The label must have one already.
  void replace_apply_cont_rewrite(const Label& label, ApplyContRewrite rewrite);
  auto find_apply_cont_rewrite(const Label& label) const -> const ApplyContRewrite& {
    return entries_[label.position].rewrite;
  }

  // Its binder has been passed.
  void remove(const Label& label);

 private:
  struct Entry {
    ContinuationInEnv sort = ContinuationInEnv::unknown;
    ApplyContRewrite rewrite{};
  };

  auto continuation_fact(const Label& label) const -> trace::Fact;
  auto rewrite_fact(const Label& label) const -> trace::Fact;
  void record(const trace::Fact& fact) { recorder_->change(version_, fact.section, fact.key, fact.value); }

  Draft& draft_;
  trace::Recorder* recorder_;
  std::vector<Entry> entries_;  // By label.
  trace::VersionId version_{};
};

}  // namespace flambdascope
