// The upward pass: every block from the last to the first, and in each the lets that are still needed.
//
//   let x = a + 1 in jump k (a)    becomes    jump k (a)
#include <ranges>

#include "simplify/flow/flow.h"
#include "simplify/rebuild/rebuilder.h"
#include "terms/cost_metrics.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

// A binding that flow analysis found live may have lost its last use since, as when a switch became a jump.
auto has_lost_its_uses(Simplifier& s, const Statement& statement) -> bool {
  return is_removable(s.terms, statement, [&](VarId var) { return s.variables[var].occurrences > 0; }) &&
         (std::holds_alternative<LetSimple>(statement.form) || s.gate.allow(removal_rule(statement)));
}

// What a debugger could still work out for a source variable whose binding is to go.
auto as_phantom(Terms& terms, const Statement& statement) -> std::optional<LetPhantom> {
  LetPhantom phantom;
  if (const auto* alias = std::get_if<LetSimple>(&statement.form)) {
    phantom = {.var = alias->var, .args = terms.list({alias->value})};
  } else if (const auto* let = std::get_if<LetPrimitive>(&statement.form)) {
    phantom = has_coeffects(let->primitive) ? LetPhantom{let->var}
                                            : LetPhantom{let->var, let->primitive, let->args};
  }
  return phantom.var && terms[phantom.var].user_visible ? std::optional(phantom) : std::nullopt;
}

void note_empty_region(Simplifier& s, const Item& item) {
  const auto& let = std::get<LetPrimitive>(item.statement.form);
  const bool is_end = ends_region(let.primitive.op);
  s.record(Rule::remove_region,
           {.focus = item.row, .origin = item.statement.origin, .is_minor = let.primitive.ghost},
           [&](Phrasebook& words) {
             return words.say(is_end ? "Nothing is allocated in {0}, so there is nothing to free here."
                                     : "Nothing is allocated in {0}, so it need not begin.",
                              is_end ? s.terms[let.args].front() : Simple(let.var));
           });
}

void remove_binding(Simplifier& s, Block& block, Item item) {
  s.draft->removed += removal_of(item.statement);
  if (const auto phantom = s.generates_phantom_lets() ? as_phantom(s.terms, item.statement) : std::nullopt) {
    item.statement.form = *phantom;
    s.redraw(item);
    block.rebuilt.reversed.push_back(item);
    return s.step(Rule::keep_phantom, item.row, item.statement.origin, [&](Phrasebook& words) {
      return words.say(
          "Nothing uses {0} any more, but the source names it, so it stays for the debugger at no cost.",
          phantom->var);
    });
  }
  if (s.recorder != nullptr) s.recorder->tree.remove(item.row);
  const bool is_alias = std::holds_alternative<LetSimple>(item.statement.form);
  if (removal_rule(item.statement) == Rule::remove_region) return note_empty_region(s, item);
  s.step(is_alias ? Rule::remove_alias : Rule::remove_binding, item.row, item.statement.origin,
         [&](Phrasebook& words) {
           const char* const sentence =
               is_alias ? "{0} has been replaced wherever it was used, so its binding goes."
               : removal_of(item.statement).allocations > 0
                   ? "Nothing uses {0} any more, so it is never allocated."
                   : "Nothing uses {0} any more and it has no effect, so it goes.";
           return words.say(sentence, s.recorder->tree[item.row].subject);
         });
}

void rebuild_let(Rebuilder& up, Block& block, Item item) {
  Simplifier& s = up.s;
  if (item.liveness == Liveness::dead ||
      (item.liveness == Liveness::live && has_lost_its_uses(s, item.statement))) {
    return remove_binding(s, block, item);
  }
  Simple replaced;
  if (s.draft->has_substitutes) {
    map_operands(s.terms, item.statement, [&](Simple operand) {
      if (s.resolve(operand) != operand) replaced = operand;
      return s.resolve(operand);
    });
  }
  if (replaced) {
    s.redraw(item);
    s.step(Rule::rewrite_use, item.row, item.statement.origin, [&](Phrasebook& words) {
      return words.say("Flow analysis found that {0} is {1}, which takes its place.", replaced,
                       s.resolve(replaced));
    });
  }
  up.prepend(block, item);
}

void rebuild_block(Rebuilder& up, Block& block) {
  match(
      Terminator(block.terminator), [&](const Invalid& invalid) { up.terminate(block, invalid, false); },
      [&](const Jump& jump) { rebuild_jump(up, block, jump); },
      [&](const Switch& term) { rebuild_switch(up, block, term); },
      [&](const Apply& apply) { rebuild_apply(up, block, apply); });
  for (const Item& item : block.items | std::views::reverse) {
    std::holds_alternative<LetCont>(item.statement.form) ? rebuild_let_cont(up, block, item)
                                                         : rebuild_let(up, block, item);
  }
  if (block.label != nullptr) finish_handler(up, *block.label);
}

}  // namespace

void rebuild_upwards(Simplifier& s) {
  Draft& draft = *s.draft;
  Rebuilder up(s);
  const Block& last = draft.blocks.back();
  s.step(Rule::add_exits, last.row, last.origin, [&](Phrasebook& words) {
    return words.say(
        "The upward pass starts from the end. {0} and {1} lead outside, so what they take cannot change.",
        draft.return_label().handler.cont, draft.exception_label().handler.cont);
  });
  for (Block& block : draft.blocks) {
    if (block.label != nullptr && block.label->recursive) prepare_loop(up, *block.label);
  }
  // Wrappers are added at the end as this goes, and come rebuilt.
  for (size_t i = draft.blocks.size(); i-- > 0;) rebuild_block(up, draft.blocks[i]);
}

}  // namespace flambdascope
