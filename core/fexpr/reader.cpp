#include "fexpr/reader.h"

#include <fmt/format.h>

#include <set>

#include "fexpr/bodies.h"
#include "fexpr/parser.h"
#include "fexpr/tokens.h"
#include "terms/body.h"
#include "terms/traverse.h"
#include "terms/verifier.h"

namespace flambdascope::fexpr {
namespace {

auto is_module_name(std::string_view name) -> bool {
  return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && std::ranges::all_of(name, is_word_character);
}

auto name_of(const syntax::Unit& unit, const std::string& default_name) -> std::string {
  constexpr std::string_view prefix = "caml";
  // A unit that always raises has no module block, but its other symbols start with that block's name.
  std::string symbol = unit.result != nullptr && unit.result->unit.empty() ? unit.result->text : "";
  if (symbol.empty() && !unit.symbols.empty())
    symbol = unit.symbols[0]->text.substr(0, unit.symbols[0]->text.find("__"));
  return symbol.starts_with(prefix) && is_module_name(symbol.substr(prefix.size()))
             ? symbol.substr(prefix.size())
             : default_name;
}

// The units in `$Unit.symbol`, and in `Unit.name` as the name of code or a slot.
auto imports_of(std::span<const Lexeme> lexemes, const std::string& own) -> std::vector<std::string> {
  std::set<std::string> units;
  for (const Lexeme& lexeme : lexemes) {
    const size_t dot = lexeme.sort == Lexeme::Sort::quoted_word ? lexeme.text.find('.') : std::string::npos;
    const std::string unit = dot != std::string::npos ? lexeme.text.substr(0, dot) : lexeme.unit;
    if (is_module_name(unit) && unit != own) units.insert(unit);
  }
  return {units.begin(), units.end()};
}

auto linkage_for(const Terms& terms, const Source& source, const syntax::Unit& unit) -> Linkage {
  Linkage linkage(terms);
  if (unit.fingerprint == nullptr) return linkage;
  for (const std::string& name : source.imports) linkage.add_unit(name);
  if (linkage.fingerprint() == unit.fingerprint->text) return linkage;
  throw OtherStdlib(
      {.file = source.file,
       .extent = unit.fingerprint->extent,
       .message =
           "This unit names the insides of other units, which are not as they were when it was printed.\n"
           "Hint: Print it again with this release, and with --stage raw if the program has several units."});
}

auto closed_over(const Terms& terms, const Body& body) -> std::vector<CodeId> {
  std::vector<CodeId> code;
  for_each_expr(terms, body.expr, [&](const Expr& expr) {
    for (const Statement& statement : terms[expr.statements]) {
      if (const auto* let = std::get_if<LetClosures>(&statement.form))
        std::ranges::transform(terms[terms[let->set].functions], std::back_inserter(code),
                               &ClosureFunction::code);
    }
  });
  return code;
}

// A function's size counts the code of the closures that it makes, so those are finished first.
void finish_functions(const Reading& reading, CodeId first) {
  enum class State : uint8_t { waiting, open, finished };
  Terms& terms = reading.terms;
  const auto& functions = reading.source.functions;
  std::vector<State> states(functions.size());
  std::vector<std::pair<uint32_t, bool>> pending;
  for (uint32_t index = 0; index < functions.size(); ++index) pending.emplace_back(index, false);
  while (!pending.empty()) {
    const auto [index, is_leaving] = pending.back();
    pending.pop_back();
    Code& code = terms[CodeId{first.index + index}];
    if (is_leaving) {
      finish_body(terms, code.body);
      code.body.size = functions[index].size.value_or(code.body.size);
      states[index] = State::finished;
    } else if (states[index] == State::open) {
      reading.cursor.fail(*functions[index].name,
                          "This code makes a closure of itself. It can use the one that it is given");
    } else if (states[index] == State::waiting) {
      states[index] = State::open;
      pending.emplace_back(index, true);
      for (const CodeId inner : closed_over(terms, code.body)) {
        code.defines_functions = true;
        if (inner >= first) pending.emplace_back(inner.index - first.index, false);
      }
    }
  }
}

auto mentions_closure(const Terms& terms, const Body& body) -> bool {
  bool found = false;
  const auto look = [&](Simple operand) { found = found || operand == body.my_closure; };
  for_each_expr(terms, body.expr, [&](const Expr& expr) {
    for (const Statement& statement : terms[expr.statements]) for_each_operand(terms, statement, look);
    for_each_operand(terms, expr.terminator, look);
  });
  return found;
}

// The verifier leaves this to the simplifier, which is the only other maker of such calls.
void check_callees(const Terms& terms, const Body& body) {
  for_each_expr(terms, body.expr, [&](const Expr& expr) {
    const auto* apply = std::get_if<Apply>(&expr.terminator);
    if (apply == nullptr || !apply->code || apply->callee || !terms[apply->code].reads_closure) return;
    throw InputError(diagnostic_at(
        terms, expr.origin.span,
        fmt::format("{} reads its closure, so this call must give it one", terms[terms[apply->code].name])));
  });
}

}  // namespace

auto read_sources(std::string_view text, const std::string& file, const std::string& default_name)
    -> std::vector<Source> {
  const auto lexemes = std::make_shared<const std::vector<Lexeme>>(lex(text, file));
  std::vector<Source> sources;
  Cursor cursor(*lexemes, file, 0);
  std::optional<Terms> scratch;
  std::set<std::string> names;
  if (cursor.at(Lexeme::Sort::end)) {
    // An empty file is an empty unit, as in OCaml.
    return read_sources("let $m = Block 0 () in cont done ($m)", file, default_name);
  }
  while (!cursor.at(Lexeme::Sort::end)) {
    const Lexeme& first = cursor.peek();
    Source source{.file = file, .width = parse_width(cursor), .lexemes = lexemes, .start = cursor.position};
    if (!scratch || scratch->width() != source.width) scratch.emplace(source.width);
    const syntax::Unit unit = parse_unit(cursor, *scratch);
    source.name = name_of(unit, default_name);
    source.is_oxcamls = unit.is_oxcamls;
    source.links_stdlib = unit.stdlib != nullptr;
    source.imports =
        imports_of(std::span(*lexemes).subspan(source.start, cursor.position - source.start), source.name);
    if (!names.insert(source.name).second)
      cursor.fail(first, "The unit " + source.name + " has ended before this, and a file has it only once");
    sources.push_back(std::move(source));
  }
  return sources;
}

auto build_unit(Terms& terms, const Source& source) -> Unit {
  if (terms.width() != source.width) {
    throw InputError({.file = source.file,
                      .message = fmt::format(
                          "This Fexpr is for width {}, and not {}.\nHint: Its first line can say `width {}`.",
                          width_name(source.width), width_name(terms.width()), width_name(terms.width()))});
  }
  Cursor cursor(*source.lexemes, source.file, source.start);
  const syntax::Unit parsed = parse_unit(cursor, terms);
  const Linkage linkage = linkage_for(terms, source, parsed);
  Unit unit{.name = terms.intern(source.name), .module_block = terms.module_block(source.name)};
  const CodeId first = terms.next_id<Code>();
  Statics statics(cursor, terms, parsed, unit, linkage);
  const Reading reading{cursor, terms, parsed, statics};

  for (CodeId id = first; const syntax::Function& function : parsed.functions) {
    Code& code = terms[CodeId{id.index++}];
    code.body = build_function(reading, function);
    code.reads_closure = mentions_closure(terms, code.body);
  }
  std::vector<Statement> definitions;
  unit.body = build_toplevel(reading, definitions);
  finish_functions(reading, first);
  prepend_definitions(terms, unit, definitions);

  for (CodeId id = first; id < terms.next_id<Code>(); ++id.index) check_callees(terms, terms[id].body);
  check_callees(terms, unit.body);
  if (const auto problems = verify(terms, unit); !problems.empty()) throw InputError(problems.front());
  return unit;
}

}  // namespace flambdascope::fexpr
