#include "pipeline/explain/library_work.h"

#include <algorithm>
#include <utility>

#include "eval/costs.h"
#include "terms/traverse.h"

namespace flambdascope::explaining {
namespace {

// In calls. A comparison that is further in is the library's own business, and not of the caller's values.
constexpr uint32_t farthest_comparison = 1;

auto ends_by_raising(const Body& body, const Expr& expr) -> bool {
  const auto* jump = std::get_if<Jump>(&expr.terminator);
  return jump != nullptr && (jump->is_raise() || jump->target == body.exn_cont);
}

// Being stored in a static block, such as a functor's result, is not enough to be called.
auto lets_go(const Use& use) -> bool {
  if (use.goes_on()) return use.holder.is_var();
  return use.sort != Use::Sort::called && use.sort < Use::Sort::compared;
}

}  // namespace

LibraryWork::LibraryWork(const Survey& survey) : survey_(survey) {
  for (const Call& call : survey.calls) {
    if (call.apply->kind == CallKind::direct) enter(call.site, call.apply->code, true);
  }
  for (const Use& use : survey.uses) {
    if (lets_go(use)) enter_closures(use.site, use.value);
  }
}

void LibraryWork::enter(const Site& site, CodeId code, bool is_call) {
  if (survey_.is_library(code) && survey_.is_own(site))
    entries_.push_back({site, code, is_call, sorts_from(code)});
}

void LibraryWork::enter_closures(const Site& site, Simple value) {
  const Binding* binding = survey_.binding_of(value);
  if (binding == nullptr || binding->closures == nullptr) return;
  const Terms& terms = survey_.terms;
  const auto names = terms[binding->closures->names];
  const auto position = static_cast<size_t>(std::ranges::find(names, value) - names.begin());
  enter(value.is_var() ? binding->site : site, terms[terms[binding->closures->set].functions][position].code,
        false);
}

auto LibraryWork::facts_of(CodeId code) const -> Facts {
  const Terms& terms = survey_.terms;
  const Body& body = terms[code].body;
  Facts facts;
  if (!body.expr) return facts;
  // The user's code that was inlined into a copy is explained on its own lines.
  const auto note = [&](Cost::Sort sort, Origin origin) {
    if (!survey_.is_own({code, origin})) facts.sorts.set(std::to_underlying(sort));
  };
  for_each_expr(terms, body.expr, [&](const Expr& expr) {
    if (ends_by_raising(body, expr)) return;
    for (const Statement& statement : terms[expr.statements]) {
      if (const auto* let = std::get_if<LetPrimitive>(&statement.form);
          let != nullptr && allocates(let->primitive.op))
        note(let->primitive.op == Op::box_number ? Cost::Sort::box : Cost::Sort::allocation,
             statement.origin);
      if (const auto* let = std::get_if<LetClosures>(&statement.form)) {
        note(Cost::Sort::allocation, statement.origin);
        for (const ClosureFunction& function : terms[terms[let->set].functions])
          facts.reached.push_back(function.code);
      }
    }
    if (const auto* apply = std::get_if<Apply>(&expr.terminator)) {
      if (apply->kind == CallKind::direct) facts.reached.push_back(apply->code);
      if (eval::is_polymorphic_comparison(terms, *apply)) note(Cost::Sort::poly_compare, expr.origin);
    }
  });
  std::erase_if(facts.reached, [&](CodeId other) { return !survey_.is_library(other); });
  return facts;
}

auto LibraryWork::sorts_from(CodeId root) -> Sorts {
  if (const auto known = roots_.find(root); known != roots_.end()) return known->second;
  Sorts sorts;
  tsl::robin_set<CodeId> seen{root};
  std::vector<std::pair<CodeId, uint32_t>> reached{{root, 0}};
  for (size_t next = 0; next < reached.size(); ++next) {
    const auto [code, distance] = reached[next];
    if (!bodies_.contains(code)) bodies_.emplace(code, facts_of(code));
    const Facts& facts = bodies_.at(code);
    Sorts found = facts.sorts;
    if (distance > farthest_comparison) found.reset(std::to_underlying(Cost::Sort::poly_compare));
    sorts |= found;
    for (const CodeId callee : facts.reached) {
      if (seen.insert(callee).second) reached.emplace_back(callee, distance + 1);
    }
  }
  return roots_[root] = sorts;
}

}  // namespace flambdascope::explaining
