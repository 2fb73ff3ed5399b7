// Continuations on the way down. A handler is visited after its scope, when all its uses are known, and what
// it may assume comes from them.
#include <algorithm>

#include "simplify/join_points.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

void remove_unreached(Simplifier& s, Label& label) {
  label.is_demoted = label.handler.is_exception_handler;
  if (s.recorder != nullptr) s.recorder->tree.remove(label.row);
  s.step(Rule::remove_unreached_handler, label.row, label.origin, [&](Phrasebook& words) {
    return words.say(label.is_demoted
                         ? "Nothing can raise to {0}, so it is deleted without being visited."
                         : "Nothing jumps to {0} any more, so it is deleted without being visited.",
                     label.handler.cont);
  });
}

void demote_if_no_call_raises(Simplifier& s, Label& label) {
  if (!label.handler.is_exception_handler || label.has_call_use() || !s.gate.allow(Rule::demote_handler)) {
    return;
  }
  label.is_demoted = true;
  label.handler.is_exception_handler = false;
  s.redraw(label, label.handler.params);
  s.step(Rule::demote_handler, label.row, label.origin, [&](Phrasebook& words) {
    return words.say(
        "No call can raise to {0}, so it becomes an ordinary continuation, and each raise will be a plain "
        "jump.",
        label.handler.cont);
  });
}

// The handler runs once if its binder does and every way through its scope leads to it.
auto context_of_handler(Simplifier& s, Label& label, bool was_exception_handler) -> Context {
  Context context = label.fork.context();
  const bool is_unavoidable = s.draft->outermost_target >= label.position;
  context.at_unit_toplevel =
      context.at_unit_toplevel && is_unavoidable && !label.recursive && !was_exception_handler;
  context.loop_depth += label.recursive ? 1 : 0;
  return context;
}

auto enter_handler(Simplifier& s, Label& label) -> Cursor {
  const Context context = context_of_handler(s, label, label.handler.is_exception_handler);
  s.env = label.fork;
  demote_if_no_call_raises(s, label);
  compute_handler_env(s, label, context);
  label.entry_time = s.store.typing.clock++;
  open_block(s, &label, s.recorder != nullptr ? s.recorder->tree[label.row].children : trace::ListId{});
  return {label.handler.body, label.renaming};
}

}  // namespace

void bind_handlers(Simplifier& s, const Statement& statement, const Renaming* renaming) {
  const auto& let = std::get<LetCont>(statement.form);
  Draft& draft = *s.draft;
  for (const Handler& handler : s.terms[let.handlers]) {
    const auto params = s.terms[handler.params];
    Label& label = draft.labels.emplace_back(Label{.handler = handler,
                                                   .renaming = renaming,
                                                   .origin = statement.origin,
                                                   .position = size_of(draft.labels),
                                                   .recursive = let.recursive,
                                                   .row = s.block->row,
                                                   .fork = s.env,
                                                   .fork_time = s.typing().now(),
                                                   .outermost_target_before = draft.outermost_target,
                                                   .params = {params.begin(), params.end()}});
    s.labels[handler.cont] = &label;
    if (s.recorder != nullptr) s.block->row = s.recorder->tree[label.row].next;
  }
  draft.outermost_target = UINT32_MAX;
  draft.has_loops = draft.has_loops || let.recursive;
  draft.pending.push_back({let.handlers});
  s.append(statement, {});
  s.env.set_level(s.typing().level() + 1);

  const Label& label = draft.labels.back();
  s.minor_step(Rule::postpone_handler, label.row, label.origin, [&](Phrasebook& words) {
    return words.say("{0} is left until its uses are known, so the code in its scope comes first.",
                     label.handler.cont);
  });
}

auto enter_next_handler(Simplifier& s, Range<Handler> handlers) -> std::optional<Cursor> {
  for (const Handler& handler : s.terms[handlers]) {
    Label& label = *s.labels[handler.cont];
    if (label.block == nullptr && !label.uses.empty()) return enter_handler(s, label);
  }
  for (const Handler& handler : s.terms[handlers]) {
    Label& label = *s.labels[handler.cont];
    s.draft->outermost_target = std::min(s.draft->outermost_target, label.outermost_target_before);
    if (label.block == nullptr) remove_unreached(s, label);
  }
  return std::nullopt;
}

auto record_use(Simplifier& s, Use::Sort sort, ContId target, std::span<const Simple> args,
                const DownwardsEnv& env) -> Use& {
  Draft& draft = *s.draft;
  Label& label = *s.labels[target];
  Use& use = draft.uses.emplace_back(
      Use{.sort = sort, .arm = size_of(s.block->uses), .block = s.block, .target = &label, .env = env});
  if (use.is_call()) {
    const CodeId code = sort == Use::Sort::call_return ? std::get<Apply>(s.block->terminator).code : CodeId{};
    use.arriving = static_cast<uint8_t>(std::max(code ? s.terms[code].body.returns.size : 1, 1U));
    use.args.resize(use.arriving);
  }
  use.args.insert(use.args.end(), args.begin(), args.end());
  label.uses.push_back(&use);
  s.block->uses.push_back(&use);
  // An uncaught exception ends the unit, so it does not count as a way round a handler.
  if (&label != &draft.exception_label())
    draft.outermost_target = std::min(draft.outermost_target, label.position);
  // A loop's extra parameters were fixed before its body was visited.
  for (const Unboxing& unboxing : label.unboxings) add_unboxed_arguments(s, unboxing, use);
  return use;
}

}  // namespace flambdascope
