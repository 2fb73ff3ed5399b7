// A unit's toplevel goes through the same three phases as a function. Then its dead code goes, and what is
// known about its symbols is exported.
#include "simplify/simplify.h"

#include "backend/sink.h"
#include "simplify/lifting/dead_code.h"
#include "terms/body.h"
#include "terms/cost_metrics.h"
#include "terms/traverse.h"
#include "trace/closure_layouts.h"
#include "types/transfer.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

// The toplevel's rows stay as they are from here on.
void pause_tracing(Simplifier& s) {
  s.toggle_tracing();
  s.block->row = {};
}

void adopt_definitions(Simplifier& s, const Unit& raw) {
  std::vector<Statement> closures;
  for (const Statement& definition : s.terms[s.terms[raw.body.expr].statements].first(raw.definition_count)) {
    std::holds_alternative<LetClosures>(definition.form) ? closures.push_back(definition)
                                                         : s.definitions.adopt(definition);
    if (const auto* let = std::get_if<LetSymbol>(&definition.form))
      s.types.symbols[let->symbol] = s.types.of_data(s.terms, let->data);
  }
  // Only a later round has any.
  for (const Statement& definition : closures) simplify_static_closures(s, definition);
}

// Running the program assigns the same offsets over all its units, so here they are only for showing.
void assign_slot_offsets(Simplifier& s, const Unit& unit) {
  std::vector<trace::Fact> layouts;
  trace::VersionId version;
  if (s.recorder != nullptr) {
    layouts = closure_layouts(s.terms, s.recorder->words, slot_constraints_of(s.terms, {&unit, 1}),
                              Section::closure_layouts);
    for (const trace::Fact& fact : layouts) s.recorder->change(version, fact.section, fact.key, fact.value);
    s.recorder->upwards_env = {&version, [&](std::vector<trace::Fact>& facts) {
                                 std::ranges::copy(layouts, std::back_inserter(facts));
                               }};
  }
  s.record(Rule::assign_slot_offsets, {.is_minor = layouts.empty()},
           [&](Phrasebook& words) { return describe_slot_assignment(s.terms, words, layouts); });
  if (s.recorder != nullptr) s.recorder->upwards_env = {};
}

// Other units see no variable of this one, and nothing that was deleted.
void export_types(Simplifier& s, const Unit& unit, const Reachability& live) {
  const auto& returns = s.draft->return_label().uses;
  const TypingEnv at_end = returns.size() == 1 ? returns[0]->env.typing : TypingEnv(s.store.typing);
  const TypeTransfer::Rules rules{.has_symbol = [&](SymbolId symbol) { return live.has(symbol); },
                                  .has_code = [&](CodeId code) { return live.has(code); },
                                  .has_slot = [&](ValueSlotId slot) { return live.has(slot); }};
  TypeTransfer::Rules keeping_parameters = rules;
  keeping_parameters.replace = [](VarId param) { return Simple(param); };

  s.types.export_with([&] {
    TypeTransfer of_symbol(at_end, rules);
    for_each_expr(s.terms, unit.body.expr, [&](const Expr& expr) {
      for (const Statement& statement : s.terms[expr.statements]) {
        for_each_bound_name(s.terms, statement, [&](Simple name) {
          if (name.is_symbol()) s.types.symbols[name.symbol()] = of_symbol(s.types.symbols[name.symbol()]);
        });
      }
    });
    TypeTransfer of_result(at_end, keeping_parameters);
    for (auto result = s.types.results.begin(); result != s.types.results.end(); ++result) {
      result.value() = live.has(result->first) ? of_result(result->second) : Type{};
    }
  });
}

}  // namespace

auto simplify_unit(Terms& terms, Types& types, const Unit& raw, Gate& gate, const SimplifyOptions& options,
                   trace::Recorder* recorder) -> Unit {
  Simplifier s(terms, types, raw.name, gate, options, recorder);
  const VarId first_var = terms.next_id<Variable>();
  const Renaming renaming(terms, raw.body);
  Unit unit{.name = raw.name,
            .module_block = raw.module_block,
            .body = {.return_cont = renaming(raw.body.return_cont), .exn_cont = renaming(raw.body.exn_cont)}};
  trace::ListId rows;
  if (recorder != nullptr) {
    rows = recorder->reopen_unit(raw, renaming);
    recorder->open_nest(trace::Nest::Sort::unit, recorder->words.say("simplifying {0}", raw.name));
    recorder->main_env = {&s.env.typing.version,
                          [&](std::vector<trace::Fact>& facts) { s.env.list_facts(facts); }};
  }

  const DraftScope scope(s, first_var, unit.body.return_cont, unit.body.exn_cont);
  open_block(s, nullptr, rows);
  s.step(Rule::start_simplify, s.block->row, {}, [&](Phrasebook& words) {
    return words.say(
        "The simplifier starts on {0}. It goes down through the term gathering facts, then rebuilds it on "
        "the way up.",
        raw.name);
  });
  if (recorder != nullptr && options.traced_function) pause_tracing(s);
  adopt_definitions(s, raw);
  simplify_downwards(s, Cursor{raw.body.expr, &renaming, raw.definition_count});
  analyse_flow(s);
  rebuild_upwards(s);

  unit.body.expr = emit_terms(s);
  finish_body(terms, unit.body);
  const Reachability live = remove_dead_code(s, unit.body);
  if (options.is_last_round) sink_allocations(terms, s.definitions.all(), unit.body, gate, s.recorder);
  prepend_definitions(terms, unit, s.definitions.all());
  if (options.is_last_round) assign_slot_offsets(s, unit);
  s.step(Rule::finish_unit, {}, {}, [&](Phrasebook& words) {
    return words.say("{0} is simplified. Its size was {1} and is now {2}.", raw.name,
                     size_of_unit(terms, raw), size_of_unit(terms, unit));
  });
  if (recorder != nullptr) {
    recorder->close_nest();
    recorder->main_env = {};
  }
  export_types(s, unit, live);
  return unit;
}

}  // namespace flambdascope
