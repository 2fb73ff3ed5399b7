#pragma once

#include "terms/terms.h"

namespace flambdascope {

// What a body's two continuations and its caller's regions are when it is inlined at a call.
struct InlinedAt {
  ContId return_cont{};
  ContId exn_cont{};
  Range<Simple> exn_args{};
  InliningId inlining{};
  Simple region{};
  Simple ghost_region{};

  static auto call(const Apply& apply, InliningId inlining) -> InlinedAt {
    return {apply.return_cont, apply.exn_cont, apply.exn_args, inlining, apply.region, apply.ghost_region};
  }
};

// One opening of a body: a fresh name for everything that it binds. The body is not copied. A pass renames
// each statement as it comes to it, and gets lists of its own, which it may edit.
class Renaming {
 public:
  Renaming(Terms& terms, const Body& body, const InlinedAt& call = {});

  auto operator()(VarId var) const -> VarId { return {first_var_.index + (*terms_)[var].local}; }
  auto operator()(Simple simple) const -> Simple { return simple.is_var() ? (*this)(simple.var()) : simple; }
  auto operator()(ContId cont) const -> ContId;
  auto operator()(Origin origin) const -> Origin;
  template <class Name>
  auto operator()(Range<Name> names) const -> Range<Name> {
    const auto renamed = terms_->list((*terms_)[names]);
    for (Name& name : terms_->edit(renamed)) name = (*this)(name);
    return renamed;
  }
  // Handlers keep their bodies, which are renamed in their turn.
  auto operator()(const Statement& statement) const -> Statement;
  auto operator()(const Terminator& terminator) const -> Terminator;

  auto body() const -> const Body& { return *body_; }
  auto is_inlined() const -> bool { return static_cast<bool>(call_.inlining); }

 private:
  auto rename(const Jump& jump) const -> Jump;
  auto with_exn_args(Range<Simple> args, ContId target) const -> Range<Simple>;

  Terms* terms_;
  const Body* body_;
  InlinedAt call_;
  VarId first_var_;
  ContId first_cont_;
  // Neighbouring statements mostly come from the same inlined call.
  mutable InliningId last_inner_{};
  mutable InliningId last_joined_{};
};

}  // namespace flambdascope
