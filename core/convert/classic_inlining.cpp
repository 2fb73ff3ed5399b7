// Inlining in classic mode. An inlined body is copied in as it is, and not simplified.
#include "convert/classic.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

// Writes a copy of the callee's body at the current point.
class Substitution {
 public:
  Substitution(Converter& to, const Apply& apply, CodeId callee)
      : to_(to),
        terms_(to.terms()),
        renaming_(terms_, terms_[callee].body,
                  InlinedAt::call(apply, terms_.add(Inlining{callee, to.origin}))) {
    const Body& body = renaming_.body();
    substitutes_[renaming_(body.my_closure)] = apply.callee;
    for (uint32_t i = 0; i < body.params.size; ++i)
      substitutes_[renaming_(terms_[body.params][i])] = terms_[apply.args][i];
  }

  void write() {
    for (ExprId id = renaming_.body().expr; id; id = next_handler()) {
      const Expr& expr = terms_[id];
      to_.count_inlined_statements(expr.statements.size + 1);
      for (const Statement& statement : terms_[expr.statements]) write(renaming_(statement));
      Terminator terminator = renaming_(expr.terminator);
      map_operands(terms_, terminator, [this](Simple operand) { return substitute(operand); });
      to_.body().builder.terminate(terminator, renaming_(expr.origin));
    }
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
  const Simple result =
      to.call(apply, destination, [&](const Apply& call) { Substitution(to, call, callee).write(); });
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

auto inline_classically(Converter& to, const Apply& apply, CodeId callee, const Destination& destination)
    -> Simple {
  const Code& code = to.terms()[callee];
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
