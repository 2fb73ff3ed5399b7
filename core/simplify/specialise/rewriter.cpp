#include "simplify/specialise/rewriter.h"

#include "simplify/specialise/redraw.h"
#include "terms/cost_metrics.h"

namespace flambdascope {
namespace specialise {

void Rewriter::record_notes() {
  if (notes_.empty()) return;
  trace::Recorder& recorder = *s.recorder;
  recorder.name_within(code);
  const ExprId rewritten = graph.finish().expr;
  redraw(terms, recorder, recorder.rows_of(code), std::exchange(shown_, rewritten), rewritten);
  for (const Note& note : std::exchange(notes_, {})) {
    const trace::NodeId focus = note.focus ? recorder.tree.row_binding(recorder.words.atom(note.focus))
                                           : recorder.tree.terminator_of(recorder.rows_of(code));
    recorder.step(note.rule,
                  {.focus = focus, .origin = note.origin, .sentence = note.sentence, .code = code});
  }
}

}  // namespace specialise

void start_specialising(Simplifier& s, const Unit& raw) {
  constexpr int64_t size_for_any_unit = 4000;
  Specialisations& state = *s.specialisations;
  state.is_on = !s.terms.has_stack_values && std::ranges::any_of(all_rules(), [&](const RuleInfo& info) {
    return info.first_level == Level::max && info.optional && s.gate.enables(info.rule);
  });
  if (state.is_on) state.size_left = size_for_any_unit + size_of_unit(s.terms, raw);
}

auto improve_body(Simplifier& s, CodeId code, Body& body, uint32_t round) -> bool {
  using namespace specialise;
  constexpr uint32_t most_improvements = 8;
  // Well short of where a unit is refused.
  constexpr uint64_t most_statements_visited = 400'000;
  // A functor's functions are improved where it is applied, when more is known of them.
  if (!s.specialisations->is_on || round == most_improvements || s.specialisations->open_functors > 0 ||
      s.context().inlining == Context::Inlining::speculating || (code && s.terms[code].stub) ||
      s.statements_visited > most_statements_visited || !FlowGraph::fits(s.terms, body)) {
    return false;
  }

  Rewriter rewriter(s, code, body);
  const auto apply = [&](auto transform) {
    transform(rewriter);
    rewriter.record_notes();
  };
  for (const auto transform : {raise_as_jump, specialise_continuations, decide_by_ranges, raise_arities})
    apply(transform);
  // These see more once the others' work has been simplified, so they wait for that if there is time.
  if (!rewriter.has_changed() || round + 4 >= most_improvements) apply(augment_calls);
  if (!rewriter.has_changed() || round + 2 >= most_improvements) apply(split_parameters);
  if (!rewriter.has_changed()) apply(load_before_joins);
  if (!rewriter.has_changed()) apply(unbox_free_variables);

  if (rewriter.has_changed()) body = rewriter.graph.finish();
  return rewriter.has_changed();
}

}  // namespace flambdascope
