#include "pipeline/fexpr_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "fexpr/reader.h"
#include "pipeline/timed.h"
#include "simplify/inlining/verdict.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

// The simplifier turns a direct call of code that it has yet to weigh into a call of the closure. Where there
// is no closure, or it would take the arguments in another way, the code must count as finished.
void settle_called_code(Terms& terms, const Unit& unit) {
  const auto is_value = [&](Simple arg) { return terms.kind_of(arg) == Kind::value; };
  const InliningParameters parameters = default_inlining_parameters(Level::o3);
  std::vector<ExprId> bodies{unit.body.expr};
  for (const Statement& definition : terms[terms[unit.body.expr].statements]) {
    if (const auto* let = std::get_if<LetCode>(&definition.form))
      bodies.push_back(terms[let->code].body.expr);
  }
  for (const ExprId body : bodies) {
    for_each_expr(terms, body, [&](const Expr& expr) {
      const auto* apply = std::get_if<Apply>(&expr.terminator);
      if (apply == nullptr || !apply->code || terms[apply->code].verdict != InliningVerdict::undecided)
        return;
      Code& code = terms[apply->code];
      if (!apply->callee || code.tupled || !code.body.returns.empty() ||
          !std::ranges::all_of(terms[apply->args], is_value))
        code.verdict = decide_at_definition(code, parameters);
    });
  }
}

auto make_raw(const fexpr::Source& source, Terms& terms, trace::Recorder* recorder) -> Unit {
  const Unit unit = fexpr::build_unit(terms, source);
  settle_called_code(terms, unit);
  if (recorder == nullptr) return unit;
  recorder->show_unit(unit);
  recorder->open_nest(trace::Nest::Sort::unit, recorder->words.say("reading {0}", unit.name));
  recorder->step(
      Rule::finish_conversion,
      {.sentence = recorder->words.say(
           "{0} is written as Fexpr, so there is nothing to convert. This is its raw term.", unit.name)});
  recorder->close_nest();
  return unit;
}

auto unit_of(const fexpr::Source& source, bool is_foreign) -> Program::Unit {
  Program::Unit unit{.make_raw = [source](Terms& terms, trace::Recorder* recorder) {
    return make_raw(source, terms, recorder);
  }};
  unit.lambda.name = source.name;
  unit.lambda.file = source.file;
  unit.lambda.imports = source.imports;
  unit.lambda.is_foreign = is_foreign;
  return unit;
}

}  // namespace

auto is_fexpr(const SourceFile& file) -> bool { return extension_of(file.name) == ".fl"; }

void add_fexpr_units(std::span<const SourceFile> files, Program& program) {
  std::set<std::string> others;
  for (const Program::Unit& unit : program.units) others.insert(unit.lambda.name);
  std::set<std::string> names;
  for (const SourceFile& file : files) {
    if (!is_fexpr(file)) continue;
    const auto read = [&] { return fexpr::read_sources(file.text, file.name, unit_name_of(file.name)); };
    for (const fexpr::Source& source : timed(program.timings.read, read)) {
      if (!names.insert(source.name).second)
        throw InputError({.file = file.name,
                          .message = fmt::format("An earlier file also defines the unit {}.", source.name)});
      const bool is_result = !others.empty() && (source.is_oxcamls || others.contains(source.name));
      const auto is_given = [&](const std::string& name) {
        return others.contains(name) || names.contains(name);
      };
      const bool is_foreign =
          source.is_oxcamls || (!source.links_stdlib && !std::ranges::all_of(source.imports, is_given));
      (is_result ? program.results : program.units).push_back(unit_of(source, is_foreign));
      if (!is_result) program.width = source.width;
    }
  }
}

}  // namespace flambdascope
