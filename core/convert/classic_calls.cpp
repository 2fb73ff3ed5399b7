// Classic mode's treatment of calls to known code. An inlined body is copied in as it is, and not simplified.
#include "convert/classic.h"
#include "terms/partial_application.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

auto apply_partially(Converter& to, const Apply& apply, CodeId callee, const Destination& destination)
    -> Simple {
  Terms& terms = to.terms();
  const SetId set = make_partial_application(terms, to.unit_name, apply, callee, to.origin);
  const ClosureFunction stub = terms[terms[set].functions].front();
  if (to.recorder != nullptr) to.recorder->show_function(stub.code);
  to.acc.declare({LetCode{stub.code}, to.origin});

  const Simple closure =
      terms[set].captures.empty() ? Simple(to.acc.new_short_symbol()) : to.new_variable(destination);
  const trace::NodeId row = bind_closures(to, {set, terms.list({closure})});
  approximate_closure(to, closure, stub);
  to.deliver(closure, destination);
  to.step_at(Rule::classic_partial_application, row, [&](Phrasebook& words) {
    return words.say("{0} takes {1} and is given {2}, so this makes a closure that waits for the rest.",
                     callee, words.count(terms[callee].body.params.size, "argument"), apply.args.size);
  });
  return closure;
}

auto over_apply(Converter& to, const Apply& apply, CodeId callee, const Destination& destination) -> Simple {
  const uint32_t arity = to.terms()[callee].body.params.size;
  to.step(Rule::classic_over_application, [&](Phrasebook& words) {
    return words.say(
        "{0} takes {1} and is given {2}, so it is called first and its result is given the rest.", callee,
        words.count(arity, "argument"), apply.args.size);
  });
  const auto args = to.terms()[apply.args];
  Apply full = apply;
  full.args = to.terms().list(args.first(arity));
  const Simple function = convert_call(to, full, {});
  if (!to.reachable()) return function;
  return convert_call(to, {.callee = function, .args = to.terms().list(args.subspan(arity))}, destination);
}

// Whether the body returns at one place only, by a plain jump outside any loop.
auto returns_once(const Terms& terms, const Body& body) -> bool {
  uint32_t returns = 0;
  bool is_plain = true;
  for_each_expr(terms, body.expr, [&](const Expr& expr) {
    for (const Statement& statement : terms[expr.statements]) {
      const auto* let = std::get_if<LetCont>(&statement.form);
      is_plain = is_plain && (let == nullptr || !let->recursive);
    }
    const auto* jump = std::get_if<Jump>(&expr.terminator);
    for_each_continuation(terms, expr.terminator, [&](ContId cont) {
      if (cont != body.return_cont) return;
      ++returns;
      is_plain = is_plain && jump != nullptr && !jump->trap.handler;
    });
  });
  return returns == 1 && is_plain;
}

// Writes a copy of the callee's body at the current point.
class Substitution {
 public:
  Substitution(Converter& to, const Apply& apply, CodeId callee)
      : to_(to),
        terms_(to.terms()),
        renaming_(
            terms_, terms_[callee].body,
            {apply.return_cont, apply.exn_cont, apply.exn_args, terms_.add(Inlining{callee, to.origin})}) {
    const Body& body = renaming_.body();
    substitutes_[renaming_(body.my_closure)] = apply.callee;
    for (uint32_t i = 0; i < body.params.size; ++i)
      substitutes_[renaming_(terms_[body.params][i])] = terms_[apply.args][i];
  }

  // A jump to `caught` is not written. The point is left there instead, and the jump's argument is given.
  auto write(ContId caught = {}) -> Simple {
    Simple result;
    ContId resume;
    for (ExprId id = renaming_.body().expr; id; id = next_handler()) {
      const Expr& expr = terms_[id];
      for (const Statement& statement : terms_[expr.statements]) write(renaming_(statement));
      Terminator terminator = renaming_(expr.terminator);
      map_operands(terms_, terminator, [this](Simple operand) { return substitute(operand); });
      if (const auto* jump = std::get_if<Jump>(&terminator); jump != nullptr && jump->target == caught) {
        result = terms_[jump->args].front();
        resume = to_.bind("next", Entries::one);
        terminator = to_.jump_to(resume);
      }
      to_.body().builder.terminate(terminator, renaming_(expr.origin));
    }
    if (resume) to_.enter(resume);
    return result ? result : to_.unit_value();
  }

 private:
  auto substitute(Simple operand) const -> Simple {
    const auto found = operand.is_var() ? substitutes_.find(operand.var()) : substitutes_.end();
    return found == substitutes_.end() ? operand : found->second;
  }

  void write(Statement statement) {
    map_operands(terms_, statement, [this](Simple operand) { return substitute(operand); });
    if (const auto* conts = std::get_if<LetCont>(&statement.form)) {
      std::ranges::copy(terms_[conts->handlers], std::back_inserter(pending_));
      return to_.body().builder.bind(conts->handlers, conts->recursive, statement.origin);
    }
    if (const auto* let = std::get_if<LetPrimitive>(&statement.form)) {
      if (const Simple content = cancel_boxing(to_, let->primitive, terms_[let->args])) {
        substitutes_[let->var] = content;
        return;
      }
      approximate_box(to_, let->var, let->primitive, terms_[let->args]);
    }
    to_.body().builder.append(statement);
  }

  auto next_handler() -> ExprId {
    while (!pending_.empty()) {
      const Handler handler = pending_.back();
      pending_.pop_back();
      if (to_.body().builder.enter(handler.cont)) return handler.body;
    }
    return {};
  }

  Converter& to_;
  Terms& terms_;
  Renaming renaming_;
  tsl::robin_map<VarId, Simple> substitutes_;
  std::vector<Handler> pending_;
};

void record_decision(Converter& to, CodeId callee, bool is_inlined) {
  if (to.recorder == nullptr) return;
  to.recorder->add(trace::Decision{.callee = {to.recorder->words.atom(callee).index()},
                                   .size = to.terms()[callee].body.size,
                                   .threshold = classic_inlining_threshold,
                                   .is_inlined = is_inlined});
}

auto inline_call(Converter& to, const Apply& apply, CodeId callee, const Destination& destination) -> Simple {
  Simple result;
  if (returns_once(to.terms(), to.terms()[callee].body)) {
    // What follows is put where the body returns, so a box made there can still be undone.
    Apply call = to.with_exception_handler(apply);
    call.return_cont = to.new_continuation("return");
    result = to.deliver(Substitution(to, call, callee).write(call.return_cont), destination);
  } else {
    result = to.call(apply, destination, [&](const Apply& call) { Substitution(to, call, callee).write(); });
  }
  record_decision(to, callee, true);
  to.step(Rule::classic_inline, [&](Phrasebook& words) {
    return words.say("{0} has size {1} and is known here, so its body is copied in place of the call.",
                     callee, to.terms()[callee].body.size);
  });
  return result;
}

// Why the call is not to be inlined, if it is not. The words take the callee, its size and the threshold.
auto refusal(const Converter& to, const Apply& apply, const Code& code) -> const char* {
  using Mode = InlineAttribute::Mode;
  if (apply.inlined.mode == Mode::never) return "{0} is not inlined: the call says [@inlined never].";
  if (!code.body.expr) return "{0} is not inlined: its body is still being converted.";
  if (code.inline_attribute.mode == Mode::never) return "{0} is not inlined: it is marked [@inline never].";
  if (code.verdict == InliningVerdict::never_attribute) return "{0} is not inlined: it defines a function.";
  // Another unit's verdict was the simplifier's, so its size is weighed afresh.
  const bool is_wanted = code.unit == to.unit_name ? code.verdict != InliningVerdict::too_large
                                                   : code.inline_attribute.mode == Mode::always ||
                                                         code.body.size <= classic_inlining_threshold;
  return is_wanted ? nullptr : "{0} is not inlined: its size, {1}, is over {2}.";
}

}  // namespace

auto call_classically(Converter& to, const Apply& apply, CodeId callee, const Destination& destination)
    -> Simple {
  const Code& code = to.terms()[callee];
  if (apply.args.size < code.body.params.size) {
    return to.gate.allow(Rule::classic_partial_application) ? apply_partially(to, apply, callee, destination)
                                                            : Simple{};
  }
  if (apply.args.size > code.body.params.size) {
    return to.gate.allow(Rule::classic_over_application) ? over_apply(to, apply, callee, destination)
                                                         : Simple{};
  }
  if (const char* reason = refusal(to, apply, code)) {
    record_decision(to, callee, false);
    to.step(Rule::classic_keep_call, [&](Phrasebook& words) {
      return words.say(reason, callee, code.body.size, classic_inlining_threshold);
    });
    return {};
  }
  return to.gate.allow(Rule::classic_inline) ? inline_call(to, apply, callee, destination) : Simple{};
}

}  // namespace flambdascope
