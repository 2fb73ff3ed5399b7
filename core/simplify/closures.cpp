// A set of closures is simplified wherever it is met, under new code ids, knowing what it captures there. So
// inlining a function that makes a closure specialises that closure's code.
#include <algorithm>

#include "simplify/lifting/lifting.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

// A stub is simplified once, knowing nothing of its closure, since it is meant to be inlined.
auto is_settled_stub(const Code& code) -> bool {
  return code.stub && code.verdict != InliningVerdict::undecided;
}

void make_new_versions(Simplifier& s, SetOfClosures& set) {
  set.functions = s.terms.list(s.terms[set.functions]);
  for (ClosureFunction& function : s.terms.edit(set.functions)) {
    Code code = s.terms[function.code];
    if (is_settled_stub(code)) continue;
    code.unit = s.unit;
    code.newer_version_of = function.code;
    code.body = {.params = code.body.params};
    code.verdict = InliningVerdict::undecided;
    function.code = s.terms.add(code);
  }
}

auto type_of_set(Simplifier& s, const SetOfClosures& set, std::span<const Simple> names) -> Closure {
  std::vector<CaptureType> captures;
  for (const Capture& capture : s.terms[set.captures]) captures.push_back({capture.slot, capture.value});
  std::ranges::sort(captures, {}, &CaptureType::slot);
  return {set.functions, 0, s.types.list(std::vector<Type>(names.begin(), names.end())),
          s.types.list(captures)};
}

void define_names(Simplifier& s, Closure closure, std::span<const Simple> names) {
  for (const Simple name : names) {
    const Type type = s.types.add(closure);
    name.is_var() ? s.typing().define(name.var(), type) : s.typing().define(name.symbol(), type);
    ++closure.position;
  }
}

// Puts `let f = $f` where each closure was allocated.
void bind_to_symbols(Simplifier& s, const Item& item, std::span<const Simple> variables,
                     std::span<const Simple> symbols, Rule rule) {
  ++s.draft->removed.allocations;
  trace::NodeId first_row;
  for (size_t i = 0; i < variables.size(); ++i) {
    s.typing().define(variables[i].var(), symbols[i]);
    const Statement alias{LetSimple{variables[i].var(), symbols[i]}, item.statement.origin};
    if (i > 0) {
      s.append_new(*s.block, alias);
      continue;
    }
    Item& first = s.append(alias, item.row);
    s.redraw(first);
    first_row = first.row;
  }
  s.step(rule, first_row, item.statement.origin, [&](Phrasebook& words) {
    const char* const why =
        rule == Rule::lift_at_toplevel
            ? "This code runs only once, so the closure for {0} can be the static {1}."
        : rule == Rule::lift_projections
            ? "{0} captures only what was loaded from symbols, so its closure is made once, as {1}."
            : "{0} captures no variable, so its closure is the static {1} and is never allocated.";
    return words.say(why, variables, symbols);
  });
}

// Gives the set's new names, which are symbols.
auto lift_closures(Simplifier& s, const Item& item, Rule rule) -> Range<Simple> {
  const auto& let = std::get<LetClosures>(item.statement.form);
  std::vector<Simple> symbols;
  for (const ClosureFunction& function : s.terms[s.terms[let.set].functions]) {
    symbols.emplace_back(s.terms.add(Symbol{s.terms[function.code].name, s.unit}));
  }
  const Range<Simple> names = s.terms.list(symbols);
  define_names(s, type_of_set(s, s.terms[let.set], symbols), symbols);
  if (rule != Rule::lift_closures) {
    const trace::NodeId next_row = std::exchange(s.block->row, item.row);
    place_with_variables(s, {LetClosures{let.set, names}, item.statement.origin});
    s.block->row = next_row;
  }
  bind_to_symbols(s, item, s.terms[let.names], symbols, rule);
  return names;
}

void keep_closures(Simplifier& s, const Item& written) {
  const auto& let = std::get<LetClosures>(written.statement.form);
  define_names(s, type_of_set(s, s.terms[let.set], s.terms[let.names]), s.terms[let.names]);
  Item& item = s.append(written.statement, written.row);
  s.redraw(item);
  s.step(Rule::keep_closures, item.row, item.statement.origin, [&](Phrasebook& words) {
    return words.say(
        "The closure for {0} is {1} here. Its code gets a new version, which may rely on what it captures.",
        let.names, is_allocated(s.terms, let) ? "allocated" : "filled in");
  });
}

void simplify_functions(Simplifier& s, std::span<const ClosureFunction> functions,
                        std::span<const Simple> names) {
  for (const ClosureFunction& function : functions) s.open_code.insert(function.code);
  for (size_t i = 0; i < functions.size(); ++i) {
    const Code& code = s.terms[functions[i].code];
    if (is_settled_stub(code)) continue;
    Type own = code.stub ? Type{} : names[i];
    // A heap closure's names are not in scope in its code, which finds its siblings from `my_closure`.
    if (names[i].is_var() && !code.stub) {
      Closure closure = std::get<Closure>(s.typing().head(own));
      closure.siblings = {};
      own = s.types.add(closure);
    }
    simplify_function(s, functions[i].code, own, names);
  }
  for (const ClosureFunction& function : functions) s.open_code.erase(function.code);
}

void define_closures(Simplifier& s, const Statement& definition) {
  const trace::NodeId row = s.definitions.add(definition);
  s.minor_step(Rule::define_closures, row, definition.origin, [&](Phrasebook& words) {
    return words.say("With its code finished, {0} joins the unit's static data.",
                     std::get<LetClosures>(definition.form).names);
  });
}

}  // namespace

void simplify_static_closures(Simplifier& s, const Statement& definition) {
  LetClosures let = std::get<LetClosures>(definition.form);
  if (s.recorder != nullptr) s.recorder->tree.remove(s.recorder->tree.row_binding(definition));
  let.set = s.terms.add(s.terms[let.set]);
  SetOfClosures& set = s.terms[let.set];
  make_new_versions(s, set);
  define_names(s, type_of_set(s, set, s.terms[let.names]), s.terms[let.names]);
  simplify_functions(s, s.terms[set.functions], s.terms[let.names]);
  define_closures(s, {let, definition.origin});
}

void simplify_closures(Simplifier& s, Item item) {
  const auto& let = std::get<LetClosures>(item.statement.form);
  SetOfClosures& set = s.terms[let.set];
  make_new_versions(s, set);

  std::vector<Simple> captured;
  for (const Capture& capture : s.terms[set.captures]) captured.push_back(capture.value);
  const auto lifting = is_allocated(s.terms, let)
                           ? choose_lifting(s, captured, Rule::lift_closures, static_cast<bool>(set.region))
                           : std::nullopt;
  if (lifting) set.region = {};
  const Range<Simple> names = lifting ? lift_closures(s, item, *lifting) : let.names;
  if (!lifting) keep_closures(s, item);

  simplify_functions(s, s.terms[set.functions], s.terms[names]);
  if (lifting == Rule::lift_closures)
    define_closures(s, {LetClosures{let.set, names}, item.statement.origin});
}

}  // namespace flambdascope
