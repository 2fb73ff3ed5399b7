#include "pipeline/run.h"

#include "terms/traverse.h"

namespace flambdascope {
namespace {

// The files that a unit was written in, as opposed to those that code was inlined from.
void add_files(const Terms& terms, const Unit& raw, std::vector<StringId>& files) {
  const auto add = [&](Origin origin) {
    if (!origin.span || origin.inlining) return;
    if (std::ranges::find(files, terms[origin.span].file) == files.end())
      files.push_back(terms[origin.span].file);
  };
  for_each_expr(terms, raw.body.expr, [&](const Expr& expr) {
    add(expr.origin);
    for (const Statement& statement : terms[expr.statements]) add(statement.origin);
  });
}

}  // namespace

auto users_files(const Compilation& compilation) -> std::vector<StringId> {
  std::vector<StringId> files;
  for (const CompiledUnit& unit : compilation.units) add_files(compilation.terms, unit.raw, files);
  return files;
}

auto run_program(const Compilation& compilation, RunStage stage, const eval::RunOptions& options)
    -> eval::RunResult {
  const Terms& terms = compilation.terms;
  eval::LinkedProgram program{.units = compilation.library, .files = users_files(compilation)};
  const bool has_exit = !program.units.empty() && terms[program.units.back().name] == "Std_exit";
  if (has_exit) program.units.pop_back();
  program.first_counted = size_of(program.units);
  for (const CompiledUnit& unit : compilation.units) {
    program.units.push_back(stage == RunStage::raw ? unit.raw : unit.simplified);
  }
  program.first_uncounted = size_of(program.units);
  if (has_exit) program.units.push_back(compilation.library.back());
  return eval::evaluate(terms, program, options);
}

}  // namespace flambdascope
