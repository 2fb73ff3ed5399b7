#include "terms/cost_metrics.h"

#include "terms/traverse.h"

namespace flambdascope {
namespace {

constexpr int32_t allocation_size = 5;
constexpr int32_t switch_arm_size = 5;

auto size_of_allocation(const Terms& terms, const SetOfClosures& set) -> int32_t {
  auto size = allocation_size + static_cast<int32_t>(set.captures.size);
  for (const ClosureFunction& function : terms[set.functions]) {
    size += terms[function.code].body.params.size > 1 ? 3 : 2;
  }
  return size;
}

auto size_of_code_in(const Terms& terms, const Statement& statement) -> int32_t {
  int32_t size = 0;
  if (const auto* let = std::get_if<LetClosures>(&statement.form);
      let != nullptr && is_allocated(terms, *let)) {
    for (const ClosureFunction& function : terms[terms[let->set].functions]) {
      size += terms[function.code].body.size;
    }
  }
  return size;
}

auto size_of_call(const Terms& terms, const Apply& apply) -> int32_t {
  switch (apply.kind) {
    case CallKind::direct:
      return 4;
    case CallKind::external:
      return terms[apply.external].noalloc ? 4 : 10;
    case CallKind::public_method:
    case CallKind::self_method:
      return 8;
    case CallKind::known_arity:
    case CallKind::unknown_arity:
      return 6;
    default:
      return 4;
  }
}

}  // namespace

auto CostMetrics::operator+=(const CostMetrics& other) -> CostMetrics& {
  size += other.size;
  calls += other.calls;
  allocations += other.allocations;
  primitives += other.primitives;
  branches += other.branches;
  indirect_calls += other.indirect_calls;
  polymorphic_comparisons += other.polymorphic_comparisons;
  return *this;
}

auto size_of_statement(const Terms& terms, const Statement& statement) -> int32_t {
  return match(
      statement.form, [](const LetSimple& let) { return let.value.is_const() ? 1 : 0; },
      [&](const LetPrimitive& let) { return primitive_size(let.primitive, let.args.size, terms.width()); },
      [&](const LetClosures& let) {
        return is_allocated(terms, let)
                   ? size_of_allocation(terms, terms[let.set]) + size_of_code_in(terms, statement)
                   : 0;
      },
      [](const LetSymbol&) { return 0; }, [](const LetCode&) { return 0; }, [](const LetCont&) { return 0; },
      [](const LetPhantom&) { return 0; });
}

auto size_of_terminator(const Terms& terms, const Terminator& terminator) -> int32_t {
  return match(
      terminator, [](const Invalid&) { return 0; },
      [](const Jump& jump) {
        if (jump.trap.action == Trap::Action::none) return 1;
        return jump.trap.action == Trap::Action::push ? 5 : 3;
      },
      [](const Switch& term) { return switch_arm_size * static_cast<int32_t>(term.arms.size); },
      [&](const Apply& apply) { return size_of_call(terms, apply); });
}

auto removal_of(const Statement& statement) -> CostMetrics {
  if (const auto* let = std::get_if<LetPrimitive>(&statement.form)) {
    if (effects_of(let->primitive) == Effects::generative) return {.allocations = 1};
    return {.primitives = 1};
  }
  return {.allocations = std::holds_alternative<LetClosures>(statement.form) ? 1 : 0};
}

auto size_of_unit(const Terms& terms, const Unit& unit) -> int64_t {
  int64_t size = 0;
  for (std::vector<ExprId> bodies{unit.body.expr}; !bodies.empty();) {
    const ExprId body = bodies.back();
    bodies.pop_back();
    for_each_expr(terms, body, [&](const Expr& expr) {
      size += size_of_terminator(terms, expr.terminator);
      for (const Statement& statement : terms[expr.statements]) {
        size += size_of_statement(terms, statement) - size_of_code_in(terms, statement);
        if (const auto* let = std::get_if<LetCode>(&statement.form))
          bodies.push_back(terms[let->code].body.expr);
      }
    });
  }
  return size;
}

}  // namespace flambdascope
