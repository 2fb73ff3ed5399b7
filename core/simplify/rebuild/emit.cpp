// What the upward pass leaves becomes terms, or for a trial is only measured.
#include <ranges>

#include "simplify/rebuild/rebuilder.h"
#include "terms/cost_metrics.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

// A phantom's operands kept nothing alive, so it may speak only of constants and of variables that are still
// bound.
void check_phantoms(Simplifier& s) {
  const Body* body = s.context().function ? &s.terms[s.context().function].body : nullptr;
  tsl::robin_set<uint32_t, MixedHash> bound;
  const auto bind = [&](Range<VarId> params) {
    for (const VarId param : s.terms[params]) bound.insert(param.index);
  };
  if (body != nullptr) bind(body->params);
  for_each_rebuilt(s, s.draft->blocks.front(), [&](Block& block) {
    for (Item& item : block.rebuilt.reversed | std::views::reverse) {
      auto* phantom = std::get_if<LetPhantom>(&item.statement.form);
      const auto is_known = [&](Simple arg) {
        return arg.is_const() || (arg.is_var() && bound.contains(arg.bits()));
      };
      if (phantom != nullptr && !std::ranges::all_of(s.terms[phantom->args], is_known)) {
        *phantom = {phantom->var};
        s.redraw(item);
      }
      for_each_bound_name(s.terms, item.statement, [&](Simple name) { bound.insert(name.bits()); });
      if (const auto* let = std::get_if<LetCont>(&item.statement.form))
        std::ranges::for_each(s.terms[let->handlers], bind, &Handler::params);
    }
  });
}

}  // namespace

auto emit_terms(Simplifier& s) -> ExprId {
  Terms& terms = s.terms;
  if (s.options.phantom_lets) check_phantoms(s);
  const ExprId root = terms.add(Expr{});
  std::vector<Statement> statements;
  for_each_rebuilt(s, s.draft->blocks.front(), [&](const Block& block) {
    statements.clear();
    for (const auto& item : block.rebuilt.reversed | std::views::reverse) {
      statements.push_back(item.statement);
      const auto* let = std::get_if<LetCont>(&item.statement.form);
      if (let == nullptr) continue;
      for (Handler& handler : terms.edit(let->handlers))
        handler.body = s.labels[handler.cont]->handler.body = terms.add(Expr{});
    }
    terms[block.label != nullptr ? block.label->handler.body : root] = {
        terms.list(statements), block.rebuilt.terminator, block.rebuilt.origin};
  });
  return root;
}

auto size_of_rebuilt(Simplifier& s) -> int32_t {
  int64_t size = 0;
  for_each_rebuilt(s, s.draft->blocks.front(), [&](const Block& block) {
    size += size_of_terminator(s.terms, block.rebuilt.terminator);
    for (const Item& item : block.rebuilt.reversed) size += size_of_statement(s.terms, item.statement);
  });
  return static_cast<int32_t>(std::min<int64_t>(size, INT32_MAX));
}

}  // namespace flambdascope
