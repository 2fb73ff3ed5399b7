// Handlers on the way up. A rebuilt handler loses the parameters that it does not read, and is then put in
// the upwards environment as one of the kinds that say what its uses are to do.
#include "simplify/rebuild/rebuilder.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using Fate = ApplyContRewrite::Fate;
using trace::Phrasebook;

// A loop's uses are rebuilt before its body is complete, so only flow analysis can speak for its parameters.
auto is_unread(Simplifier& s, const Label& label, size_t position) -> bool {
  if (label.liveness[position] != Liveness::live) return label.liveness[position] == Liveness::dead;
  if (label.recursive || s.variables[label.params[position]].occurrences > 0) return false;
  return label.has_single_inlinable_use || position < label.arriving() ||
         s.gate.allow(Rule::remove_parameter);
}

void settle_parameters(Rebuilder& up, Label& label) {
  Simplifier& s = up.s;
  ApplyContRewrite rewrite;
  for (size_t i = 0; i < label.params.size(); ++i)
    rewrite.fates.push_back(is_unread(s, label, i) ? Fate::dropped : Fate::kept);
  // An exception always arrives. So does a call's result, and keeping it saves a wrapper if it is alone.
  const auto arriving =
      std::span(rewrite.fates).first(label.handler.is_exception_handler ? 1 : label.arriving());
  if (label.handler.is_exception_handler ||
      std::ranges::count(std::span(rewrite.fates).subspan(arriving.size()), Fate::kept) == 0) {
    std::ranges::replace(arriving, Fate::dropped, Fate::dummy);
  }

  std::vector<VarId> kept;
  std::vector<VarId> dropped;
  for (size_t i = 0; i < label.params.size(); ++i)
    (rewrite.fates[i] == Fate::dropped ? dropped : kept).push_back(label.params[i]);
  const Range<VarId> params = s.terms.list(kept);
  rewrite.params = params;
  up.env.add_apply_cont_rewrite(label, std::move(rewrite));
  if (dropped.empty() || label.has_single_inlinable_use) return;

  s.redraw(label, params);
  // Extra parameters that came to nothing are not worth a pause.
  const auto own = s.terms[label.handler.params];
  const bool is_minor = std::ranges::find(own, dropped[0]) == own.end();
  s.record(Rule::remove_parameter, {.focus = label.row, .origin = label.origin, .is_minor = is_minor},
           [&](Phrasebook& words) {
             return words.say("Nothing needs {0} any more, so {1} does without.", dropped,
                              label.handler.cont);
           });
}

auto classify(Simplifier& s, const Label& label, Range<VarId> params) -> ContinuationInEnv {
  if (label.has_single_inlinable_use) return ContinuationInEnv::linearly_used_inlinable;
  const Rebuilt& rebuilt = label.block->rebuilt;
  if (label.handler.is_exception_handler ||
      !std::ranges::all_of(rebuilt.reversed, is_phantom, &Item::statement))
    return ContinuationInEnv::non_inlinable;
  if (std::holds_alternative<Invalid>(rebuilt.terminator) && s.gate.allow(Rule::add_invalid))
    return ContinuationInEnv::invalid;
  const auto* jump = std::get_if<Jump>(&rebuilt.terminator);
  if (jump == nullptr || (jump->trap.handler && (!params.empty() || label.handler.is_cold)) ||
      !s.gate.allow(Rule::add_shortcut)) {
    return ContinuationInEnv::non_inlinable;
  }
  return jump->trap.handler ? ContinuationInEnv::non_inlinable_bare_jump : ContinuationInEnv::shortcut;
}

void note_kind(Simplifier& s, const Label& label, ContinuationInEnv sort) {
  const ContId cont = label.handler.cont;
  const auto say = [&](Rule rule, const char* sentence, bool is_minor = false) {
    s.record(rule, {.focus = label.row, .origin = label.origin, .is_minor = is_minor},
             [&](Phrasebook& words) {
               const auto* jump = std::get_if<Jump>(&label.block->rebuilt.terminator);
               return words.say(sentence, cont, jump != nullptr ? words.atom(jump->target) : trace::Atom{});
             });
  };
  switch (sort) {
    case ContinuationInEnv::linearly_used_inlinable:
      return say(
          Rule::add_linearly_used,
          "{0} is rebuilt. It has one use, a plain jump, so it is kept aside to go in that jump's place.");
    case ContinuationInEnv::invalid:
      return say(Rule::add_invalid, "{0} can never run, so whatever jumps to it cannot either.");
    case ContinuationInEnv::shortcut:
      return say(Rule::add_shortcut,
                 "All that is left of {0} is a jump to {1}, so its uses can go there directly.");
    case ContinuationInEnv::non_inlinable_bare_jump:
      return say(Rule::add_shortcut, "All that {0} does is leave for {1}, which a switch arm can do itself.");
    default:
      return say(Rule::add_non_inlinable, "{0} is rebuilt, and stays a continuation.", true);
  }
}

}  // namespace

void prepare_loop(Rebuilder& up, Label& label) {
  settle_parameters(up, label);
  up.env.add_continuation(label, ContinuationInEnv::non_inlinable);
}

void finish_handler(Rebuilder& up, Label& label) {
  if (label.recursive) {
    // Every use inside the loop has been rebuilt by now, and none outside it.
    label.own_occurrences = label.occurrences;
    return note_kind(up.s, label, ContinuationInEnv::non_inlinable);
  }
  settle_parameters(up, label);
  const ContinuationInEnv sort = classify(up.s, label, up.env.find_apply_cont_rewrite(label).params);
  up.env.add_continuation(label, sort);
  note_kind(up.s, label, sort);
}

void rebuild_let_cont(Rebuilder& up, Block& block, const Item& item) {
  Simplifier& s = up.s;
  LetCont let = std::get<LetCont>(item.statement.form);
  const bool is_lone = let.handlers.size == 1;
  std::vector<Handler> kept;
  for (const Handler& bound : s.terms[let.handlers]) {
    Label& label = *s.labels[bound.cont];
    if (label.block == nullptr) continue;
    Handler handler = label.handler;
    handler.params = up.env.find_apply_cont_rewrite(label).params;
    up.env.remove(label);
    if (label.has_single_inlinable_use) continue;

    if (is_lone && label.occurrences == label.own_occurrences) {
      up.discard(label);
      if (s.recorder != nullptr) s.recorder->tree.remove(label.row);
      s.step(Rule::remove_unused_handler, label.row, label.origin, [&](Phrasebook& words) {
        return words.say("Nothing that was rebuilt mentions {0}, so it is deleted.", bound.cont);
      });
      continue;
    }
    if (is_lone && label.recursive && label.own_occurrences == 0) {
      let.recursive = label.recursive = false;
      s.redraw(label, handler.params);
      s.step(Rule::end_recursion, label.row, label.origin, [&](Phrasebook& words) {
        return words.say("{0} never jumps back to itself, so it is no loop after all.", bound.cont);
      });
    }
    kept.push_back(handler);
  }
  if (kept.empty()) return;
  std::ranges::copy(kept, s.terms.edit(let.handlers).begin());
  let.handlers.size = size_of(kept);
  up.prepend(block, {{let, item.statement.origin}});
}

}  // namespace flambdascope
