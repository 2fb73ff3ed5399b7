#include "simplify/rebuild/rebuilder.h"

#include <tsl/robin_set.h>

#include "terms/traverse.h"

namespace flambdascope {
namespace {

using Fate = ApplyContRewrite::Fate;

void count_operand(Simplifier& s, Simple operand, int32_t change) {
  if (VariableState* state = s.state_of(operand)) state->occurrences += static_cast<uint32_t>(change);
}

// Of the lets that compute a use's extra arguments, those that these arguments need.
auto needed_lets(Simplifier& s, const Use& use, std::span<const Simple> args) -> std::vector<Statement> {
  if (use.lets.empty()) return {};
  tsl::robin_set<uint32_t, MixedHash> needed;
  for (const Simple arg : args) needed.insert(arg.bits());
  std::vector<Statement> lets;
  for (Statement let : use.lets | std::views::reverse) {
    if (!needed.contains(std::get<LetPrimitive>(let.form).var.index)) continue;
    map_operands(s.terms, let, [&](Simple operand) { return s.resolve(operand); });
    for_each_operand(s.terms, let, [&](Simple operand) { needed.insert(operand.bits()); });
    lets.push_back(let);
  }
  return lets;
}

}  // namespace

void Rebuilder::count(const Statement& statement, int32_t change) {
  for_each_operand(s.terms, statement, [&](Simple operand) { count_operand(s, operand, change); });
}

void Rebuilder::count(const Terminator& terminator, int32_t change) {
  for_each_operand(s.terms, terminator, [&](Simple operand) { count_operand(s, operand, change); });
  for_each_continuation(s.terms, terminator,
                        [&](ContId cont) { s.labels[cont]->occurrences += static_cast<uint32_t>(change); });
}

void Rebuilder::discard(const Label& label) {
  for_each_rebuilt(s, *label.block, [&](const Block& block) {
    count(block.rebuilt.terminator, -1);
    for (const Item& item : block.rebuilt.reversed) count(item.statement, -1);
  });
}

void Rebuilder::terminate(Block& block, const Terminator& terminator, bool has_changed) {
  block.rebuilt.terminator = terminator;
  block.rebuilt.origin = block.origin;
  count(terminator, 1);
  if (has_changed) s.redraw_terminator(block, terminator);
}

void Rebuilder::prepend(Block& block, const Item& item) {
  count(item.statement, 1);
  block.rebuilt.reversed.push_back(item);
}

auto Rebuilder::prepend_new(Block& block, const Statement& statement, trace::NodeId next_row)
    -> trace::NodeId {
  const trace::NodeId row = s.recorder != nullptr
                                ? s.recorder->tree.insert_before(next_row, s.recorder->tree.row(statement))
                                : trace::NodeId{};
  prepend(block, {statement, row});
  return row;
}

auto Rebuilder::rewrite(const Use& use, Trap trap) -> RewrittenJump {
  const Label& label = *use.target;
  const ApplyContRewrite& plan = env.find_apply_cont_rewrite(label);
  std::vector<Simple>& args = scratch_args_;
  args.clear();
  for (size_t i = 0; i < use.args.size(); ++i) {
    const Fate fate = label.is_exit ? Fate::kept : plan.fates[i];
    if (fate != Fate::dropped)
      args.push_back(fate == Fate::kept ? s.resolve(use.args[i])
                                        : s.terms.constant(s.terms[label.params[i]].kind, 0));
  }

  RewrittenJump result{.jump = {.target = label.handler.cont, .trap = trap}};
  if (trap.handler && s.labels[trap.handler]->is_demoted) {
    result.jump.trap = {};
    result.lost_trap = true;
  }
  const ContinuationInEnv sort = env.find_continuation(label);
  const bool absorbs = sort == ContinuationInEnv::non_inlinable_bare_jump && use.sort == Use::Sort::arm &&
                       !result.jump.trap.handler;
  if (sort == ContinuationInEnv::shortcut || absorbs) {
    const Jump& onward = UpwardsEnv::find_continuation_shortcut(label);
    const auto params = s.terms[plan.params];
    result.jump = {onward.target, s.terms.list(s.terms[onward.args]),
                   absorbs ? onward.trap : result.jump.trap};
    for (Simple& arg : s.terms.edit(result.jump.args)) {
      const auto param = arg.is_var() ? std::ranges::find(params, arg.var()) : params.end();
      if (param != params.end()) arg = args[static_cast<size_t>(param - params.begin())];
    }
    result.took_shortcut = true;
  } else {
    result.jump.args = s.terms.list(args);
  }
  result.lets = needed_lets(s, use, s.terms[result.jump.args]);
  return result;
}

auto Rebuilder::make_wrapper(const Block& user, Range<VarId> params, const RewrittenJump& rewritten)
    -> Label& {
  Draft& draft = *s.draft;
  Label& label = draft.labels.emplace_back(
      Label{.handler = {s.new_continuation("adapt"), params}, .origin = user.origin});
  s.labels[label.handler.cont] = &label;
  Block& block = draft.blocks.emplace_back(Block{.label = &label, .origin = user.origin});
  label.block = &block;
  terminate(block, rewritten.jump, false);
  for (const Statement& let : rewritten.lets) prepend(block, {let});
  return label;
}

void Rebuilder::bind_wrappers(Block& block, std::span<Label* const> wrappers) {
  trace::NodeId row = block.row;
  for (Label* label : wrappers) {
    if (s.recorder != nullptr) {
      trace::WorkingTree& tree = s.recorder->tree;
      const Rebuilt& rebuilt = label->block->rebuilt;
      const trace::ListId rows = tree.new_list();
      for (const Item& item : rebuilt.reversed | std::views::reverse)
        tree.prepare(rows, tree.row(item.statement));
      tree.prepare(rows, tree.row(rebuilt.terminator, rebuilt.origin));
      row = tree.insert_before(row, tree.row(label->handler, false, label->origin, rows));
    }
    prepend(block, {{LetCont{s.terms.list({label->handler})}, label->origin}, row});
  }
}

}  // namespace flambdascope
