#include "terms/body.h"

#include <algorithm>
#include <vector>

#include "terms/cost_metrics.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

// Sizes count nested code each time that it is copied, so they can grow exponentially.
constexpr int64_t size_ceiling = 1 << 24;

template <class T>
auto as_set(Terms& terms, std::vector<T>& elements) -> Range<T> {
  std::ranges::sort(elements);
  elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
  return terms.list(elements);
}

template <class T>
auto numbered(Terms& terms, const std::vector<T>& binders) -> Range<T> {
  for (uint32_t local = 0; const T binder : binders) terms[binder].local = local++;
  return terms.list(binders);
}

class Census {
 public:
  Census(Terms& terms, const Body& body) : terms_(terms), continuations_{body.return_cont, body.exn_cont} {
    bind(body.params);
    if (body.my_closure) variables_.push_back(body.my_closure);
  }

  void count(const Expr& expr) {
    for (const Statement& statement : terms_[expr.statements]) count(statement);
    for_each_operand(terms_, expr.terminator, [this](Simple operand) { mention(operand); });
    if (const auto* apply = std::get_if<Apply>(&expr.terminator); apply != nullptr && apply->code) {
      code_.push_back(apply->code);
    }
    size_ += size_of_terminator(terms_, expr.terminator);
  }

  void write_to(Body& body) {
    body.variables = numbered(terms_, variables_);
    body.continuations = numbered(terms_, continuations_);
    body.free_names = {as_set(terms_, symbols_), as_set(terms_, code_), as_set(terms_, projected_slots_)};
    body.size = static_cast<int32_t>(std::min(size_, size_ceiling));
  }

 private:
  void count(const Statement& statement) {
    size_ += size_of_statement(terms_, statement);
    for_each_operand(terms_, statement, [this](Simple operand) { mention(operand); });
    for_each_bound_name(terms_, statement, [this](Simple name) {
      if (name.is_var()) variables_.push_back(name.var());
    });
    if (const auto* let = std::get_if<LetPrimitive>(&statement.form)) {
      if (let->primitive.op == Op::project_value_slot) projected_slots_.push_back({let->primitive.index});
    } else if (const auto* closures = std::get_if<LetClosures>(&statement.form)) {
      for (const auto& function : terms_[terms_[closures->set].functions]) code_.push_back(function.code);
    } else if (const auto* conts = std::get_if<LetCont>(&statement.form)) {
      for (const Handler& handler : terms_[conts->handlers]) {
        continuations_.push_back(handler.cont);
        bind(handler.params);
      }
    }
  }

  void bind(Range<VarId> params) { std::ranges::copy(terms_[params], std::back_inserter(variables_)); }
  void mention(Simple operand) {
    if (operand.is_symbol()) symbols_.push_back(operand.symbol());
  }

  Terms& terms_;
  std::vector<VarId> variables_;
  std::vector<ContId> continuations_;
  std::vector<SymbolId> symbols_;
  std::vector<CodeId> code_;
  std::vector<ValueSlotId> projected_slots_;
  int64_t size_ = 0;
};

}  // namespace

void finish_body(Terms& terms, Body& body) {
  Census census(terms, body);
  for_each_expr(terms, body.expr, [&](const Expr& expr) { census.count(expr); });
  census.write_to(body);
}

void finish_body_keeping_size(Terms& terms, Body& body) {
  const int32_t size = body.size;
  finish_body(terms, body);
  body.size = size;
}

void prepend_definitions(Terms& terms, Unit& unit, std::span<const Statement> definitions) {
  Expr& toplevel = terms[unit.body.expr];
  std::vector<Statement> statements(definitions.begin(), definitions.end());
  std::ranges::copy(terms[toplevel.statements], std::back_inserter(statements));
  toplevel.statements = terms.list(statements);
  unit.definition_count = size_of(definitions);
  finish_body(terms, unit.body);
}

}  // namespace flambdascope
