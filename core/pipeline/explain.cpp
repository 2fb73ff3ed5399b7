#include "pipeline/explain.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <tuple>

#include "pipeline/explain/reasons.h"

namespace flambdascope {
namespace {

using namespace explaining;
using Sort = Cost::Sort;

auto sort_of(const Terms& terms, const Apply& apply) -> Sort {
  constexpr auto comparisons =
      std::to_array<std::string_view>({"caml_compare", "caml_equal", "caml_notequal", "caml_lessthan",
                                       "caml_lessequal", "caml_greaterthan", "caml_greaterequal"});
  switch (apply.kind) {
    case CallKind::known_arity:
    case CallKind::unknown_arity:
    case CallKind::public_method:
    case CallKind::self_method:
      return Sort::indirect_call;
    case CallKind::external:
      return std::ranges::count(comparisons, terms[terms[apply.external].name]) > 0 && apply.args.size == 2
                 ? Sort::poly_compare
                 : Sort::call;
    default:
      return Sort::call;
  }
}

// The only other unsigned comparison is a match's range test, which has a constant on the left and no length
// on the right.
auto is_bounds_check(const Survey& survey, const LetPrimitive& test) -> bool {
  if (test.primitive.op != Op::int_lt || !test.primitive.is_unsigned) return false;
  const auto args = survey.terms[test.args];
  if (!args[0].is_const()) return true;
  const Binding* bound = survey.binding_of(args[1]);
  const Op op = bound != nullptr && bound->primitive != nullptr ? bound->primitive->primitive.op : Op::opaque;
  return op == Op::array_length || test.primitive.kind != Kind::value;
}

class Collector {
 public:
  Collector(const Compilation& compilation, const Options& options)
      : survey_(compilation, options), escapes_(survey_) {}

  auto collect() && -> std::vector<Cost> {
    for (const Simple value : survey_.allocations) {
      const Binding& binding = *survey_.binding_of(value);
      const bool is_box = binding.primitive != nullptr && binding.primitive->primitive.op == Op::box_number;
      add(is_box ? Sort::box : Sort::allocation, binding.site, &Reasons::allocation, value);
    }
    for (const Call& call : survey_.calls) {
      const Sort sort = sort_of(survey_.terms, *call.apply);
      add(sort, call.site,
          sort == Sort::call            ? &Reasons::call
          : sort == Sort::indirect_call ? &Reasons::indirect_call
                                        : &Reasons::comparison,
          call);
    }
    for (const Simple scrutinee : survey_.scrutinees) {
      const Binding* test = survey_.binding_of(scrutinee);
      if (test != nullptr && test->primitive != nullptr && is_bounds_check(survey_, *test->primitive))
        add(Sort::bounds_check, test->site, &Reasons::bounds_check, *test->primitive);
    }
    // The copy of an inlined function that stays for other units matters only where no other copy costs the
    // same.
    std::set<std::tuple<std::string, uint32_t, uint32_t, Sort>> charged;
    const auto place_of = [](const Cost& cost) {
      return std::tuple(cost.file, cost.extent.line, cost.extent.column, cost.sort);
    };
    for (const Cost& cost : costs_) charged.insert(place_of(cost));
    std::ranges::copy_if(exported_costs_, std::back_inserter(costs_),
                         [&](const Cost& cost) { return !charged.contains(place_of(cost)); });
    return std::move(costs_);
  }

 private:
  template <class Why, class Term>
  void add(Sort sort, const Site& site, Why why, const Term& term) {
    const Charge charge = survey_.charge(site);
    const Reasons reasons(survey_, escapes_, charge.span);
    Reason reason = (reasons.*why)(term);
    if (charge.library_function) {
      reason.text.insert(0, "in " + reasons.function_name(charge.library_function) +
                                (charge.is_in_copy ? ", specialised here, " : ", inlined here, "));
    }
    reason.text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(reason.text[0])));
    Cost& cost = (reasons.is_only_exported(site.owner) ? exported_costs_ : costs_)
                     .emplace_back(Cost{.sort = sort,
                                        .reason = reason.text + ".",
                                        .step = reason.step ? reason.step : site.step,
                                        .is_counted_elsewhere = charge.is_in_copy});
    if (!charge.span) return;
    cost.file = survey_.terms[survey_.terms[charge.span].file];
    cost.extent = survey_.terms[charge.span].extent;
  }

  Survey survey_;
  Escapes escapes_;
  std::vector<Cost> costs_;
  std::vector<Cost> exported_costs_;
};

}  // namespace

auto explain(const Compilation& compilation, const Options& options) -> std::vector<Cost> {
  if (compilation.trace.steps.empty()) return {};
  std::vector<Cost> costs = Collector(compilation, options).collect();
  // Inlining makes many copies of a term, and most stay for the same reason.
  const auto saying = [](const Cost& cost) {
    return std::tie(cost.file, cost.extent.line, cost.sort, cost.reason);
  };
  std::ranges::stable_sort(costs, {}, saying);
  costs.erase(std::ranges::unique(costs, {}, saying).begin(), costs.end());
  return costs;
}

}  // namespace flambdascope
