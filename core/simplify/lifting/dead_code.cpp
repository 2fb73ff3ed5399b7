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

auto row_of(Simplifier& s, const Statement& statement) -> trace::NodeId {
  return s.recorder != nullptr ? s.recorder->tree.row_binding(statement) : trace::NodeId{};
}

// A slot that no live code projects is never read: other units can only inline that code.
auto remove_unused_slots(Simplifier& s, const Reachability& reached, const Statement& statement,
                         CodeId within) -> bool {
  const auto* let = std::get_if<LetClosures>(&statement.form);
  if (let == nullptr) return false;
  SetOfClosures& set = s.terms[let->set];
  std::vector<Capture> kept;
  std::vector<ValueSlotId> unused;
  for (const Capture& capture : s.terms[set.captures])
    reached.has(capture.slot) ? kept.push_back(capture) : unused.push_back(capture.slot);
  if (unused.empty() || !s.gate.allow(Rule::remove_value_slots)) return false;

  set.captures = s.terms.list(kept);
  Item item{statement, row_of(s, statement)};
  s.redraw(item);
  s.record(Rule::remove_value_slots, {.focus = item.row, .origin = statement.origin, .code = within},
           [&](Phrasebook& words) {
             return words.say(
                 "No code reads {0} from the closure for {1} any more, so it is not stored there.", unused,
                 let->names);
           });
  return true;
}

// What was computed or allocated only to be stored in those slots.
auto find_unused_lets(Simplifier& s, const Body& body, CodeId code) -> tsl::robin_set<VarId> {
  std::vector<uint32_t> uses(body.variables.size);
  const auto count = [&](const auto& term, int32_t change) {
    for_each_operand(s.terms, term, [&](Simple operand) {
      if (operand.is_var()) uses[s.terms[operand.var()].local] += static_cast<uint32_t>(change);
    });
  };
  std::vector<Statement> statements;
  for_each_expr(s.terms, body.expr, [&](const Expr& expr) {
    count(expr.terminator, 1);
    for (const Statement& statement : s.terms[expr.statements]) {
      // What a phantom speaks of must stay bound.
      const auto* phantom = std::get_if<LetPhantom>(&statement.form);
      count(phantom != nullptr ? Statement{LetPrimitive{.args = phantom->args}} : statement, 1);
      statements.push_back(statement);
    }
  });

  tsl::robin_set<VarId> unused;
  for (const Statement& statement : statements | std::views::reverse) {
    const auto is_used = [&](VarId var) { return uses[s.terms[var].local] > 0; };
    if (!is_removable(s.terms, statement, is_used) || !s.gate.allow(Rule::remove_binding)) continue;
    count(statement, -1);
    for_each_bound_name(s.terms, statement, [&](Simple name) { unused.insert(name.var()); });
    const trace::NodeId row = row_of(s, statement);
    if (s.recorder != nullptr) s.recorder->tree.remove(row);
    s.record(Rule::remove_binding, {.focus = row, .origin = statement.origin, .code = code},
             [&](Phrasebook& words) {
               return words.say("{0} was needed only for a slot that has gone, so it goes too.",
                                s.recorder->tree[row].subject);
             });
  }
  return unused;
}

void delete_lets(Terms& terms, const Body& body, const tsl::robin_set<VarId>& unused) {
  const auto is_unused = [&](const Statement& statement) {
    bool found = false;
    for_each_bound_name(terms, statement, [&](Simple name) {
      found = found || (name.is_var() && unused.contains(name.var()));
    });
    return found;
  };
  const auto prune = [&](ExprId id) {
    Range<Statement>& statements = terms[id].statements;
    statements.size -= size_of(std::ranges::remove_if(terms.edit(statements), is_unused));
  };
  prune(body.expr);
  for_each_expr(terms, body.expr, [&](const Expr& expr) {
    for (const Statement& statement : terms[expr.statements]) {
      if (const auto* let = std::get_if<LetCont>(&statement.form))
        std::ranges::for_each(terms[let->handlers], prune, &Handler::body);
    }
  });
}

void remove_unused_slots(Simplifier& s, const Reachability& reached, Body& body, CodeId code) {
  bool has_changed = false;
  for_each_expr(s.terms, body.expr, [&](const Expr& expr) {
    for (const Statement& statement : s.terms[expr.statements])
      has_changed = remove_unused_slots(s, reached, statement, code) || has_changed;
  });
  if (!has_changed) return;
  delete_lets(s.terms, body, find_unused_lets(s, body, code));
  finish_body_keeping_size(s.terms, body);
}

}  // namespace

auto remove_dead_code(Simplifier& s, Body& toplevel) -> Reachability {
  const Reachability with_slots = reach_from(s, toplevel);
  for (const Statement& definition : s.definitions.all()) {
    if (!with_slots.has(definition)) continue;
    if (const auto* let = std::get_if<LetCode>(&definition.form)) {
      remove_unused_slots(s, with_slots, s.terms[let->code].body, let->code);
    }
    remove_unused_slots(s, with_slots, definition, {});
  }
  remove_unused_slots(s, with_slots, toplevel, {});

  // Some symbols were mentioned only by those slots.
  Reachability reached = reach_from(s, toplevel);
  const size_t before = s.definitions.all().size();
  s.definitions.remove_if([&](const Statement& definition) { return !reached.has(definition); });
  const auto removed = static_cast<int64_t>(before - s.definitions.all().size());
  if (removed > 0) {
    s.step(Rule::remove_dead_code, {}, {}, [&](Phrasebook& words) {
      return words.say("Only what the unit runs or exports is kept, which deletes {0}, such as raw code.",
                       words.count(removed, "definition"));
    });
  }
  return reached;
}

}  // namespace flambdascope
