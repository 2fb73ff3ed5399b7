// The downward pass: a block's statements and terminator, then the handlers that it bound, innermost first.
// An inlined body carries on in the block of its call, so nothing here recurses on the length of a program.
#include <fmt/format.h>

#include "simplify/simplifier.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

// Annotations can ask for exponentially much inlining. This much still fits in a browser's memory.
constexpr uint64_t most_statements = 1'000'000;

auto take_row(Simplifier& s) -> trace::NodeId {
  return s.recorder != nullptr ? std::exchange(s.block->row, s.recorder->tree[s.block->row].next)
                               : trace::NodeId{};
}

void count_work(Simplifier& s, const Expr& expr) {
  constexpr uint64_t between_checkpoints = 256;
  const uint64_t before =
      std::exchange(s.statements_visited, s.statements_visited + expr.statements.size + 1);
  if (s.options.checkpoint && before / between_checkpoints != s.statements_visited / between_checkpoints)
    s.options.checkpoint();
  if (s.statements_visited <= most_statements) return;
  throw InputError(diagnostic_at(
      s.terms, expr.origin.span,
      fmt::format("Inlining has grown this unit past the limit of {} statements", most_statements)));
}

// Copy propagation: each operand gives way to the canonical member of its class.
void substitute_operands(Simplifier& s, Terminator& terminator) {
  Simple before;
  Simple after;
  map_operands(s.terms, terminator, [&](Simple operand) {
    const Simple best = s.canonical(operand);
    if (best != operand && !before) std::tie(before, after) = std::pair{operand, best};
    return best;
  });
  if (!before) return;
  s.redraw_terminator(*s.block, terminator);
  s.step(Rule::substitute, s.block->row, s.block->origin,
         [&](Phrasebook& words) {
           return words.say("{0} is known to equal {1}, which takes its place.", before, after);
         },
         {before});
}

auto simplify_terminator(Simplifier& s, Terminator terminator) -> std::optional<Cursor> {
  const auto* as_switch = std::get_if<Switch>(&terminator);
  const Simple written_scrutinee = as_switch != nullptr ? as_switch->scrutinee : Simple{};
  substitute_operands(s, terminator);
  s.block->terminator = terminator;
  if (const auto* apply = std::get_if<Apply>(&terminator)) return simplify_apply(s, *apply);
  if (const auto* jump = std::get_if<Jump>(&terminator)) simplify_jump(s, *jump);
  if (as_switch != nullptr) simplify_switch(s, *as_switch, written_scrutinee);
  return std::nullopt;
}

// Gives what the block goes on with, if its terminator was replaced.
auto simplify_expr(Simplifier& s, const Cursor& cursor) -> std::optional<Cursor> {
  const auto renamed = [&](const auto& term) {
    return cursor.renaming != nullptr ? (*cursor.renaming)(term) : term;
  };
  const Expr& expr = s.terms[cursor.expr];
  count_work(s, expr);
  for (const Statement& written : s.terms[expr.statements].subspan(cursor.skip)) {
    const Statement statement = renamed(written);
    if (std::holds_alternative<LetCont>(statement.form)) {
      bind_handlers(s, statement, cursor.renaming);
    } else if (!simplify_statement(s, {statement, take_row(s)})) {
      return std::nullopt;
    }
  }
  s.block->origin = renamed(expr.origin);
  return simplify_terminator(s, renamed(expr.terminator));
}

auto next_handler(Simplifier& s) -> std::optional<Cursor> {
  for (auto& pending = s.draft->pending; !pending.empty(); pending.pop_back()) {
    if (pending.back().handlers.empty()) {
      s.recorder->close_nest();
    } else if (const auto cursor = enter_next_handler(s, pending.back().handlers)) {
      return cursor;
    }
  }
  return std::nullopt;
}

}  // namespace

void open_block(Simplifier& s, Label* label, trace::ListId rows) {
  s.block = &s.draft->blocks.emplace_back(Block{.label = label, .position = size_of(s.draft->blocks)});
  if (s.recorder != nullptr && rows) s.block->row = s.recorder->tree.first(rows);
  if (label != nullptr) label->block = s.block;
  if (s.context().at_unit_toplevel) s.toplevel_block = s.block;
}

void simplify_downwards(Simplifier& s, std::optional<Cursor> cursor) {
  while (cursor || (cursor = next_handler(s))) cursor = simplify_expr(s, *cursor);
}

void make_invalid(Simplifier& s, trace::NodeId row, Origin origin, std::string_view reason) {
  Block& block = *s.block;
  if (s.recorder != nullptr && row != block.row) {
    for (trace::NodeId rest = block.row; rest; rest = s.recorder->tree[rest].next)
      s.recorder->tree.remove(rest);
  }
  block.row = row;
  block.origin = origin;
  block.terminator = Invalid{s.terms.intern(reason)};
  s.redraw_terminator(block, block.terminator);
}

auto replace_terminator(Simplifier& s, std::span<const Statement> statements, const Terminator& terminator)
    -> Cursor {
  const ExprId expr = s.terms.add(Expr{s.terms.list(statements), terminator, s.block->origin});
  if (s.recorder != nullptr) {
    trace::WorkingTree& tree = s.recorder->tree;
    const trace::ListId rows = tree.copy(expr, nullptr);
    tree.replace(s.block->row, trace::WorkingTree::group(rows));
    s.block->row = tree.first(rows);
  }
  return {expr};
}

}  // namespace flambdascope
