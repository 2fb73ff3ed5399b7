#include "pipeline/comparison.h"

#include "fexpr/printer.h"
#include "pipeline/compare/diff.h"
#include "pipeline/compare/layouts.h"
#include "pipeline/compare/parting.h"
#include "pipeline/compiler.h"
#include "terms/cost_metrics.h"
#include "trace/view/phrase.h"

namespace flambdascope {
namespace {

auto side_of(const Compilation& compilation) -> Comparison::Side {
  Comparison::Side side{.steps = size_of(compilation.trace.steps)};
  for (const CompiledUnit& unit : compilation.units)
    side.size += size_of_unit(compilation.terms, unit.simplified);
  return side;
}

auto account_of(const trace::Trace& trace, trace::StepId id) -> Comparison::Step {
  const trace::Step& step = trace.steps[id.index];
  return {
      .index = id.index,
      .line = step.place ? trace.places[step.place.index].extent.line : 0,
      .title = std::string(info_of(step.rule).title),
      .function = std::string(step.function ? text_of(trace, trace.functions[step.function.index].name) : ""),
      .sentence = text_of(trace, step.sentence, trace::Detail::plain)};
}

// The lines that name the width and the library are no difference between results.
auto text_to_compare(const Compilation& compilation) -> std::string {
  std::string text;
  for (const CompiledUnit& unit : compilation.units) {
    std::string part = print_unit(compilation.terms, unit.simplified);
    while (part.starts_with("width ") || part.starts_with("stdlib")) part.erase(0, part.find('\n') + 1);
    text += text.empty() ? part : "\n" + part;
  }
  return text;
}

}  // namespace

auto compare_with_given(const Compilation& left, const Compilation& right) -> Comparison {
  return {side_of(left), side_of(right),
          diff_up_to_renaming(text_to_compare(left), text_to_compare(right), Authors::two)};
}

auto compare(const Compilation& left, const Compilation& right, std::string_view function) -> Comparison {
  Comparison comparison{side_of(left), side_of(right),
                        diff_up_to_renaming(text_to_compare(left), text_to_compare(right))};
  comparison.is_narrowed = left.narrowing || right.narrowing;
  const auto only = comparison.is_narrowed ? std::optional(function) : std::nullopt;
  if (const auto parting = first_parting(left.trace, right.trace, only)) {
    comparison.left.parting = account_of(left.trace, parting->first);
    comparison.right.parting = account_of(right.trace, parting->second);
  }
  if (left.terms.width() != right.terms.width()) {
    comparison.constants = differing_constants(comparison.rows);
    comparison.layouts = paired_layouts(left, right);
  }
  return comparison;
}

}  // namespace flambdascope
