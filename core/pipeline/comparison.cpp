#include "pipeline/comparison.h"

#include "compare/diff.h"
#include "compare/layouts.h"
#include "compare/parting.h"
#include "fexpr/printer.h"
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

// The line that names the width is no difference between results.
auto text_to_compare(const Compilation& compilation) -> std::string {
  std::string text;
  for (const CompiledUnit& unit : compilation.units) {
    const std::string part = print_unit(compilation.terms, unit.simplified);
    text.append(text.empty() ? "" : "\n").append(part, part.starts_with("width ") ? part.find('\n') + 1 : 0);
  }
  return text;
}

}  // namespace

auto result_text(const Compilation& compilation) -> std::string {
  std::string text;
  for (const CompiledUnit& unit : compilation.units)
    text.append(text.empty() ? "" : "\n").append(print_unit(compilation.terms, unit.simplified));
  return text;
}

auto compare(const Compilation& left, const Compilation& right) -> Comparison {
  Comparison comparison{side_of(left), side_of(right),
                        diff_up_to_renaming(text_to_compare(left), text_to_compare(right))};
  comparison.is_narrowed = left.narrowing || right.narrowing;
  if (const auto parting = comparison.is_narrowed ? std::nullopt : first_parting(left.trace, right.trace)) {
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
