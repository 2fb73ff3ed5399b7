#include "terms/renaming.h"

#include <vector>

#include "support/overloaded.h"

namespace flambdascope {
namespace {

// Functions that each only call the one before would otherwise make chains as long as the program.
constexpr size_t most_inner_links = 24;

// The innermost part of the chain `inner`, continued by `outer`.
auto join_chains(Terms& terms, InliningId inner, InliningId outer) -> InliningId {
  std::vector<InliningId> links;
  for (; inner && links.size() < most_inner_links; inner = terms[inner].call.inlining) links.push_back(inner);
  for (; !links.empty(); links.pop_back()) {
    const Inlining& link = terms[links.back()];
    outer = terms.add(Inlining{link.callee, {link.call.span, outer}});
  }
  return outer;
}

}  // namespace

Renaming::Renaming(Terms& terms, const Body& body, const InlinedAt& call)
    : terms_(&terms),
      body_(&body),
      call_(call),
      first_var_(terms.next_id<Variable>()),
      first_cont_(terms.next_id<Continuation>()) {
  for (const VarId var : terms[body.variables]) terms.add(terms[var]);
  for (const ContId cont : terms[body.continuations]) terms.add(terms[cont]);
}

auto Renaming::operator()(ContId cont) const -> ContId {
  if (!cont) return cont;
  if (is_inlined() && cont == body_->return_cont) return call_.return_cont;
  if (is_inlined() && cont == body_->exn_cont) return call_.exn_cont;
  return {first_cont_.index + (*terms_)[cont].local};
}

auto Renaming::operator()(Origin origin) const -> Origin {
  if (!is_inlined()) return origin;
  if (!origin.inlining) return {origin.span, call_.inlining};
  if (origin.inlining != last_inner_) {
    last_inner_ = origin.inlining;
    last_joined_ = join_chains(*terms_, origin.inlining, call_.inlining);
  }
  return {origin.span, last_joined_};
}

auto Renaming::operator()(const Statement& statement) const -> Statement {
  const Renaming& rename = *this;
  Statement renamed{statement.form, rename(statement.origin)};
  match(
      renamed.form, [&](LetSimple& let) { let = {rename(let.var), rename(let.value)}; },
      [&](LetPrimitive& let) {
        let.var = rename(let.var);
        let.args = rename(let.args);
        let.region = rename(let.region);
      },
      [&](LetPhantom& let) { let = {rename(let.var), let.primitive, rename(let.args)}; },
      [&](LetClosures& let) {
        SetOfClosures set = (*terms_)[let.set];
        set.captures = terms_->list((*terms_)[set.captures]);
        for (Capture& capture : terms_->edit(set.captures)) capture.value = rename(capture.value);
        set.region = rename(set.region);
        let = {terms_->add(set), rename(let.names)};
      },
      [&](LetSymbol& let) { let.data.fields = rename(let.data.fields); }, [](LetCode&) {},
      [&](LetCont& let) {
        let.handlers = terms_->list((*terms_)[let.handlers]);
        for (Handler& handler : terms_->edit(let.handlers)) {
          handler.cont = rename(handler.cont);
          handler.params = rename(handler.params);
        }
      });
  // A call that passes no region leaves the body to allocate where its new function does.
  if (const auto* let = std::get_if<LetPrimitive>(&renamed.form);
      let != nullptr && let->primitive.op == Op::my_region) {
    if (const Simple passed = let->primitive.ghost ? call_.ghost_region : call_.region)
      renamed.form = LetSimple{let->var, passed};
  }
  return renamed;
}

auto Renaming::operator()(const Terminator& terminator) const -> Terminator {
  const Renaming& names = *this;
  return match(
      terminator, [](const Invalid& invalid) -> Terminator { return invalid; },
      [&](const Jump& jump) -> Terminator { return rename(jump); },
      [&](const Switch& term) -> Terminator {
        const auto arms = terms_->list((*terms_)[term.arms]);
        for (Arm& arm : terms_->edit(arms)) arm.jump = rename(arm.jump);
        return Switch{names(term.scrutinee), arms};
      },
      [&](Apply apply) -> Terminator {
        apply.callee = names(apply.callee);
        apply.args = names(apply.args);
        apply.exn_args = with_exn_args(names(apply.exn_args), apply.exn_cont);
        apply.region = names(apply.region);
        apply.ghost_region = names(apply.ghost_region);
        apply.return_cont = names(apply.return_cont);
        apply.exn_cont = names(apply.exn_cont);
        return apply;
      });
}

auto Renaming::rename(const Jump& jump) const -> Jump {
  const Renaming& names = *this;
  return {names(jump.target),
          with_exn_args(names(jump.args), jump.target),
          {jump.trap.action, jump.trap.raise_kind, names(jump.trap.handler)}};
}

// What the inlined body raises out of itself goes to the caller's handler, which may take more arguments.
auto Renaming::with_exn_args(Range<Simple> args, ContId target) const -> Range<Simple> {
  if (target != body_->exn_cont || call_.exn_args.empty()) return args;
  std::vector<Simple> all((*terms_)[args].begin(), (*terms_)[args].end());
  std::ranges::copy((*terms_)[call_.exn_args], std::back_inserter(all));
  return terms_->list(all);
}

}  // namespace flambdascope
