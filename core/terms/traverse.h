#pragma once

#include <ranges>
#include <vector>

#include "support/overloaded.h"
#include "terms/terms.h"

// The loops over terms that many passes share.
namespace flambdascope {

inline auto is_phantom(const Statement& statement) -> bool {
  return std::holds_alternative<LetPhantom>(statement.form);
}
// As opposed to static.
inline auto is_allocated(const Terms& terms, const LetClosures& let) -> bool {
  return terms[let.names].front().is_var();
}

// Visits `root` and each handler body within it, a binder always before what it binds. It does not enter
// the code of closures.
template <class Visit>
void for_each_expr(const Terms& terms, ExprId root, Visit visit) {
  for (std::vector<ExprId> pending{root}; !pending.empty();) {
    const Expr& expr = terms[pending.back()];
    pending.pop_back();
    visit(expr);
    for (const Statement& statement : terms[expr.statements]) {
      if (const auto* let = std::get_if<LetCont>(&statement.form)) {
        for (const Handler& handler : terms[let->handlers] | std::views::reverse)
          pending.push_back(handler.body);
      }
    }
  }
}

// Visits the operands of the statement itself, and not those in its handlers or code.
template <class Visit>
void for_each_operand(const Terms& terms, const Statement& statement, Visit visit) {
  match(
      statement.form, [&](const LetSimple& let) { visit(let.value); },
      [&](const LetPrimitive& let) {
        std::ranges::for_each(terms[let.args], visit);
        if (let.region) visit(let.region);
      },
      [&](const LetClosures& let) {
        for (const Capture& capture : terms[terms[let.set].captures]) visit(capture.value);
        if (terms[let.set].region) visit(terms[let.set].region);
      },
      [&](const LetSymbol& let) { std::ranges::for_each(terms[let.data.fields], visit); },
      [](const LetCode&) {}, [](const LetCont&) {}, [](const LetPhantom&) {});
}

template <class Visit>
void for_each_operand(const Terms& terms, const Terminator& terminator, Visit visit) {
  match(
      terminator, [](const Invalid&) {},
      [&](const Jump& jump) { std::ranges::for_each(terms[jump.args], visit); },
      [&](const Switch& term) {
        visit(term.scrutinee);
        for (const Arm& arm : terms[term.arms]) std::ranges::for_each(terms[arm.jump.args], visit);
      },
      [&](const Apply& apply) {
        if (apply.callee) visit(apply.callee);
        std::ranges::for_each(terms[apply.args], visit);
        std::ranges::for_each(terms[apply.exn_args], visit);
        if (apply.region) visit(apply.region);
        if (apply.ghost_region) visit(apply.ghost_region);
      });
}

// Replaces each operand by what `map` gives for it. The term's lists must be the caller's own.
template <class Map>
void map_operands(Terms& terms, Statement& statement, Map map) {
  const auto map_all = [&](Range<Simple> operands) {
    for (Simple& operand : terms.edit(operands)) operand = map(operand);
  };
  match(
      statement.form, [&](LetSimple& let) { let.value = map(let.value); },
      [&](LetPrimitive& let) {
        map_all(let.args);
        if (let.region) let.region = map(let.region);
      },
      [&](LetClosures& let) {
        SetOfClosures& set = terms[let.set];
        for (Capture& capture : terms.edit(set.captures)) capture.value = map(capture.value);
        if (set.region) set.region = map(set.region);
      },
      [&](LetSymbol& let) { map_all(let.data.fields); }, [](LetCode&) {}, [](LetCont&) {},
      [&](LetPhantom& let) { map_all(let.args); });
}

template <class Map>
void map_operands(Terms& terms, Terminator& terminator, Map map) {
  const auto map_all = [&](Range<Simple> operands) {
    for (Simple& operand : terms.edit(operands)) operand = map(operand);
  };
  match(
      terminator, [](Invalid&) {}, [&](Jump& jump) { map_all(jump.args); },
      [&](Switch& term) {
        term.scrutinee = map(term.scrutinee);
        for (const Arm& arm : terms[term.arms]) map_all(arm.jump.args);
      },
      [&](Apply& apply) {
        if (apply.callee) apply.callee = map(apply.callee);
        map_all(apply.args);
        map_all(apply.exn_args);
        if (apply.region) apply.region = map(apply.region);
        if (apply.ghost_region) apply.ghost_region = map(apply.ghost_region);
      });
}

// Visits the variables or symbols that a let binds. A continuation's parameters are its handler's.
template <class Visit>
void for_each_bound_name(const Terms& terms, const Statement& statement, Visit visit) {
  match(
      statement.form, [&](const LetSimple& let) { visit(Simple(let.var)); },
      [&](const LetPrimitive& let) { visit(Simple(let.var)); },
      [&](const LetClosures& let) { std::ranges::for_each(terms[let.names], visit); },
      [&](const LetSymbol& let) { visit(Simple(let.symbol)); }, [](const LetCode&) {}, [](const LetCont&) {},
      [&](const LetPhantom& let) { visit(Simple(let.var)); });
}

// Whether a let can be deleted: it has no effect that shows, and binds only variables that are not used.
template <class IsUsed>
auto is_removable(const Terms& terms, const Statement& statement, IsUsed is_used) -> bool {
  const auto* let = std::get_if<LetPrimitive>(&statement.form);
  bool is_needed = std::holds_alternative<LetCont>(statement.form) || is_phantom(statement) ||
                   (let != nullptr && effects_of(let->primitive) == Effects::arbitrary);
  for_each_bound_name(terms, statement,
                      [&](Simple name) { is_needed = is_needed || !name.is_var() || is_used(name.var()); });
  return !is_needed;
}

// Visits each mention of a continuation, as a target or in a trap action.
template <class Visit>
void for_each_continuation(const Terms& terms, const Terminator& terminator, Visit visit) {
  const auto in_jump = [&](const Jump& jump) {
    visit(jump.target);
    if (jump.trap.handler) visit(jump.trap.handler);
  };
  match(
      terminator, [](const Invalid&) {}, in_jump,
      [&](const Switch& term) {
        for (const Arm& arm : terms[term.arms]) in_jump(arm.jump);
      },
      [&](const Apply& apply) {
        visit(apply.return_cont);
        visit(apply.exn_cont);
      });
}

}  // namespace flambdascope
