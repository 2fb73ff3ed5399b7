#include "pipeline/explain.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "eval/costs.h"
#include "pipeline/explain/library_work.h"
#include "pipeline/explain/reasons.h"

namespace flambdascope {
namespace {

using namespace explaining;
using Sort = Cost::Sort;

auto sort_of(const Terms& terms, const Apply& apply) -> Sort {
  switch (apply.kind) {
    case CallKind::known_arity:
    case CallKind::unknown_arity:
    case CallKind::public_method:
    case CallKind::self_method:
      return Sort::indirect_call;
    case CallKind::external:
      return eval::is_polymorphic_comparison(terms, apply) ? Sort::poly_compare : Sort::call;
    default:
      return Sort::call;
  }
}

auto is_bounds_check(const Survey& survey, const LetPrimitive& test) -> bool {
  return eval::is_bounds_check(survey.terms, test, [&](Simple operand) {
    const Binding* bound = survey.binding_of(operand);
    return bound != nullptr && bound->primitive != nullptr &&
           bound->primitive->primitive.op == Op::array_length;
  });
}

class Collector {
 public:
  Collector(const Compilation& compilation, const Options& options)
      : survey_(compilation, options), escapes_(survey_), library_(survey_) {}

  auto collect() && -> std::vector<Cost> {
    for (const Simple value : survey_.allocations) {
      const Binding& binding = *survey_.binding_of(value);
      const bool is_box = binding.primitive != nullptr && binding.primitive->primitive.op == Op::box_number;
      add(is_box ? Sort::box : Sort::allocation, binding.site, &Reasons::allocation, value);
    }
    for (const Call& call : survey_.calls) {
      const Sort sort = sort_of(survey_.terms, *call.apply);
      if (sort == Sort::call && call.apply->kind == CallKind::external) {
        note_c_call(call);
        continue;
      }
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
    std::set<std::tuple<std::string, std::array<uint32_t, 4>, Sort>> charged;
    const auto place_of = [](const Cost& cost) {
      const auto [line, column, end_line, end_column] = cost.extent;
      return std::tuple(cost.file, std::array{line, column, end_line, end_column}, cost.sort);
    };
    for (const Cost& cost : costs_) charged.insert(place_of(cost));
    std::ranges::copy_if(exported_costs_, std::back_inserter(costs_),
                         [&](const Cost& cost) { return !charged.contains(place_of(cost)); });
    // Each of these stands for several places, so it is always kept.
    exported_costs_.clear();
    for (const auto& [key, group] : c_calls_)
      add_in_library(Sort::call, group.site, Reasons::c_calls(group.names, group.may_allocate));
    add_library_work();
    std::ranges::move(exported_costs_, std::back_inserter(costs_));
    return std::move(costs_);
  }

 private:
  // Terms of one line that share a sentence.
  struct Group {
    Site site{};
    std::vector<std::string> names{};
    bool may_allocate = false;

    void add(const std::string& name) {
      if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
  };
  using Line = std::pair<StringId, uint32_t>;

  auto line_of(const Site& site) const -> Line {
    const SpanId span = survey_.charge(site).span;
    return span ? Line(survey_.terms[span].file, survey_.terms[span].extent.line) : Line();
  }
  auto is_listed(const Site& site) const -> bool {
    return survey_.is_own(site) && library_.can_run(site.owner);
  }

  template <class Why, class Term>
  void add(Sort sort, const Site& site, Why why, const Term& term) {
    if (is_listed(site)) add_in_library(sort, site, (reasons_at(site).*why)(term));
  }

  // Names the library function that the term was inlined from, if there is one.
  void add_in_library(Sort sort, const Site& site, Reason reason) {
    if (const CodeId function = survey_.charge(site).library_function) {
      const std::string name = reasons_at(site).function_name(function);
      if (!reason.text.starts_with(name)) reason.text.insert(0, "in " + name + ", inlined here, ");
    }
    add(sort, site, std::move(reason));
  }

  void note_c_call(const Call& call) {
    if (!is_listed(call.site)) return;
    const External& external = survey_.terms[call.apply->external];
    const std::pair key(line_of(call.site), survey_.charge(call.site).library_function);
    Group& group = c_calls_.try_emplace(key, Group{call.site}).first->second;
    group.add("`" + std::string(survey_.terms[external.name]) + "`");
    group.may_allocate = group.may_allocate || !external.noalloc;
  }

  auto add(Sort sort, const Site& site, Reason reason) -> Cost& {
    const Terms& terms = survey_.terms;
    reason.text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(reason.text[0])));
    Cost& cost =
        (reasons_at(site).is_only_exported(site.owner) ? exported_costs_ : costs_)
            .emplace_back(Cost{.sort = sort,
                               .reason = reason.text + ".",
                               .step = reason.step ? reason.step : site.step,
                               .function = std::string(site.owner ? terms[terms[site.owner].name] : "")});
    if (const SpanId span = survey_.charge(site).span) {
      cost.file = terms[terms[span].file];
      cost.extent = terms[span].extent;
    }
    return cost;
  }

  // One sentence for each line and sort of cost, however many functions it stands for.
  void add_library_work() {
    std::map<std::tuple<Line, Sort, bool>, Group> groups;
    for (const LibraryWork::Entry& entry : library_.entries()) {
      if (!library_.can_run(entry.site.owner)) continue;
      const Charge charge = survey_.charge(entry.site);
      const std::string name =
          reasons_at(entry.site)
              .function_name(charge.library_function ? charge.library_function : entry.code);
      for (const Sort sort : {Sort::allocation, Sort::box, Sort::poly_compare}) {
        const auto has = [&](Sort other) { return entry.sorts[std::to_underlying(other)]; };
        if (!has(sort) || (sort == Sort::box && has(Sort::allocation))) continue;
        groups.try_emplace({line_of(entry.site), sort, entry.is_call}, Group{entry.site})
            .first->second.add(name);
      }
    }
    for (const auto& [key, group] : groups) {
      const auto [line, sort, is_call] = key;
      add(sort, group.site, Reasons::library_work(sort, group.names, is_call)).is_counted_elsewhere =
          !is_call;
    }
  }

  auto reasons_at(const Site& site) const -> Reasons {
    return {survey_, escapes_, survey_.charge(site).span};
  }

  Survey survey_;
  Escapes escapes_;
  LibraryWork library_;
  std::map<std::pair<Line, CodeId>, Group> c_calls_;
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
