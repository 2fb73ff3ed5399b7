#include "simplify/lifting/dead_code.h"

#include <algorithm>

#include "terms/body.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

auto reach_from(Simplifier& s, const Body& toplevel) -> Reachability {
  Reachability reached(s.terms, s.unit);
  for (const Statement& definition : s.definitions.all()) reached.add_definition(definition);
  reached.reach(toplevel.free_names);
  // What the toplevel defines as it runs is there whether or not anything mentions it.
  for_each_expr(s.terms, toplevel.expr, [&](const Expr& expr) {
    for (const Statement& statement : s.terms[expr.statements]) {
      for_each_bound_name(s.terms, statement, [&](Simple name) {
        if (name.is_symbol()) reached.reach(name.symbol());
      });
    }
  });
  while (reached.advance()) continue;
  return reached;
}

// A slot that no live code projects is never read: other units can only inline that code.
auto remove_unused_slots(Simplifier& s, const Reachability& reached, Item item, CodeId within) -> bool {
  const auto& let = std::get<LetClosures>(item.statement.form);
  SetOfClosures& set = s.terms[let.set];
  std::vector<Capture> kept;
  std::vector<ValueSlotId> unused;
  for (const Capture& capture : s.terms[set.captures])
    reached.has(capture.slot) ? kept.push_back(capture) : unused.push_back(capture.slot);
  if (unused.empty() || !s.gate.allow(Rule::remove_value_slots)) return false;

  set.captures = s.terms.list(kept);
  s.redraw(item);
  s.record(Rule::remove_value_slots, {.focus = item.row, .origin = item.statement.origin, .code = within},
           [&](Phrasebook& words) {
             return words.say(
                 "No code reads {0} from the closure for {1} any more, so it is not stored there.", unused,
                 let.names);
           });
  return true;
}

void remove_unused_slots(Simplifier& s, const Reachability& reached, Body& body, CodeId code) {
  bool has_changed = false;
  for (const Item& item : s.sets_in[code])
    has_changed = remove_unused_slots(s, reached, item, code) || has_changed;
  if (!has_changed) return;
  // OxCaml drops these slots only in its back end, so other units weigh the size that has them.
  const int32_t size = body.size;
  finish_body(s.terms, body);
  body.size = size;
}

}  // namespace

auto remove_dead_code(Simplifier& s, Body& toplevel) -> Reachability {
  const Reachability with_slots = reach_from(s, toplevel);
  for (const Statement& definition : s.definitions.all()) {
    if (!with_slots.has(definition)) continue;
    if (const auto* let = std::get_if<LetCode>(&definition.form)) {
      remove_unused_slots(s, with_slots, s.terms[let->code].body, let->code);
    } else if (std::holds_alternative<LetClosures>(definition.form)) {
      remove_unused_slots(
          s, with_slots,
          {definition, s.recorder != nullptr ? s.recorder->definition_of(definition) : trace::NodeId{}}, {});
    }
  }
  remove_unused_slots(s, with_slots, toplevel, {});

  // Some symbols were mentioned only by those slots.
  Reachability reached = reach_from(s, toplevel);
  const size_t before = s.definitions.all().size();
  s.definitions.remove_if([&](const Statement& definition) { return !reached.has(definition); });
  const auto removed = static_cast<int64_t>(before - s.definitions.all().size());
  if (removed > 0) {
    s.step(Rule::remove_dead_code, {}, {}, [&](Phrasebook& words) {
      return words.say("Nothing that the unit runs or exports leads to {0}, raw code among them, so they go.",
                       words.count(removed, "definition"));
    });
  }
  return reached;
}

}  // namespace flambdascope
