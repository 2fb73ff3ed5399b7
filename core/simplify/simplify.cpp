// A unit's toplevel goes through the same three phases as a function. Then its dead code goes, and what is
// known about its symbols is exported.
#include "simplify/simplify.h"

#include "backend/sink.h"
#include "simplify/lifting/dead_code.h"
#include "simplify/specialise/specialise.h"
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
    // A unit that was found always to raise never defines its module block.
    if (!live.has(unit.module_block)) s.types.symbols[unit.module_block] = {};
    TypeTransfer of_result(at_end, keeping_parameters);
    for (auto result = s.types.results.begin(); result != s.types.results.end(); ++result) {
      result.value() = live.has(result->first) ? of_result(result->second) : Type{};
    }
  });
}

// One pass over the toplevel. Its draft lasts until the next, or until the types are exported.
class ToplevelPass {
 public:
  ToplevelPass(Simplifier& s, const Unit& source)
      : s_(s),
        source_(source),
        first_var_(s.terms.next_id<Variable>()),
        renaming_(s.terms, source_.body),
        scope_(s, first_var_, renaming_(source_.body.return_cont), renaming_(source_.body.exn_cont)) {}

  auto run() -> Body {
    open_block(s_, nullptr,
               s_.recorder != nullptr ? s_.recorder->reopen_unit(source_, renaming_) : trace::ListId{});
    s_.repeats_toplevel ? start_again() : start();
    simplify_downwards(s_, Cursor{source_.body.expr, &renaming_, source_.definition_count});
    analyse_flow(s_);
    rebuild_upwards(s_);
    Body body{.return_cont = renaming_(source_.body.return_cont),
              .exn_cont = renaming_(source_.body.exn_cont),
              .expr = emit_terms(s_)};
    finish_body(s_.terms, body);
    return body;
  }

 private:
  void start() {
    if (s_.recorder != nullptr) {
      s_.recorder->open_nest(trace::Nest::Sort::unit,
                             s_.recorder->words.say("simplifying {0}", source_.name));
      s_.recorder->main_env = {&s_.env.typing.version,
                               [&s = s_](std::vector<trace::Fact>& facts) { s.env.list_facts(facts); }};
    }
    s_.step(Rule::start_simplify, s_.block->row, {}, [&](Phrasebook& words) {
      return words.say(
          "The simplifier starts on {0}. It goes down through the term gathering facts, then rebuilds it on "
          "the way up.",
          source_.name);
    });
    if (s_.recorder != nullptr && s_.options.traced_function) pause_tracing(s_);
    adopt_definitions(s_, source_);
  }

  void start_again() {
    s_.step(Rule::simplify_again, s_.block->row, {}, [&](Phrasebook& words) {
      return words.say("The toplevel of {0} has been rewritten, so it is simplified again.", source_.name);
    });
  }

  Simplifier& s_;
  Unit source_;
  VarId first_var_;
  Renaming renaming_;
  DraftScope scope_;
};

}  // namespace

auto simplify_unit(Terms& terms, Types& types, const Unit& raw, Gate& gate, const SimplifyOptions& options,
                   trace::Recorder* recorder) -> Unit {
  Simplifier s(terms, types, raw.name, gate, options, recorder);
  start_specialising(s, raw);
  const uint32_t start = s.typing().now();
  std::optional<ToplevelPass> pass(std::in_place, s, raw);
  Unit unit{.name = raw.name, .module_block = raw.module_block, .body = pass->run()};
  for (uint32_t round = 0; improve_body(s, {}, unit.body, round); ++round) {
    pass.reset();
    s.typing().hide_since(s.typing(), start);
    s.repeats_toplevel = true;
    unit.body = pass.emplace(s, unit).run();
  }

  const Reachability before_wrappers = remove_dead_code(s, unit.body);
  const auto after_wrappers =
      replace_by_wrappers(s, before_wrappers) ? std::optional(remove_dead_code(s, unit.body)) : std::nullopt;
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
  export_types(s, unit, after_wrappers ? *after_wrappers : before_wrappers);
  return unit;
}

}  // namespace flambdascope
