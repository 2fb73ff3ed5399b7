#include "simplify/flow/flow.h"

namespace flambdascope {
namespace {

void record_marks(Simplifier& s, const Label& label) {
  using Sort = trace::FlowMark::Sort;
  trace::Phrasebook& words = s.recorder->words;
  for (size_t i = 0; i < label.params.size(); ++i) {
    const Simple alias = s.variables[label.params[i]].substitute;
    s.recorder->add(trace::FlowMark{.parameter = {words.atom(label.params[i]).index()},
                                    .alias = words.atom(alias),
                                    .sort = alias                                 ? Sort::aliased
                                            : label.liveness[i] == Liveness::dead ? Sort::dead
                                                                                  : Sort::live});
  }
}

void note_liveness(Simplifier& s) {
  const Block& entry = s.draft->blocks.front();
  trace::Note note{
      .origin = {.span = s.context().function ? s.terms[s.context().function].span : entry.origin.span}};
  int64_t bindings = 0;
  int64_t parameters = 0;
  if (s.recorder != nullptr) {
    for (const Block& block : s.draft->blocks) {
      bindings += std::ranges::count(block.items, Liveness::dead, &Item::liveness);
      if (block.label == nullptr) continue;
      parameters += std::ranges::count(block.label->liveness, Liveness::dead);
      record_marks(s, *block.label);
    }
  }
  note.is_minor = bindings + parameters == 0;
  s.record(Rule::find_live, note, [&](trace::Phrasebook& words) {
    if (note.is_minor) return words.say("The downward pass is over, and everything that it left is needed.");
    const trace::Atom lets = words.count(bindings, "binding");
    const trace::Atom params = words.count(parameters, "parameter");
    return words.say(
        "The downward pass is over. Working back from effects and results finds no need for {0}.",
        parameters == 0 ? lets
        : bindings == 0 ? params
                        : words.say("{0} and {1}", lets, params));
  });
}

}  // namespace

void analyse_flow(Simplifier& s) {
  const Draft& draft = *s.draft;
  // Both of these look only at what is live, and change what is.
  if (draft.has_mutable_blocks) {
    find_live(s, false);
    unbox_mutable_blocks(s);
  }
  if (has_aliased_parameters(s)) {
    find_live(s, false);
    replace_aliased_parameters(s);
  }
  find_live(s, true);
  note_liveness(s);
}

}  // namespace flambdascope
