#pragma once

#include "simplify/specialise/flow_graph.h"
#include "simplify/specialise/specialise.h"

namespace flambdascope::specialise {

// A body that is being improved, and the steps that will say how.
class Rewriter {
 public:
  Rewriter(Simplifier& simplifier, CodeId id, const Body& body)
      : s(simplifier),
        terms(s.terms),
        code(id),
        graph(terms, body, FlowGraph::Names::same),
        shown_(body.expr) {}

  Simplifier& s;
  Terms& terms;
  CodeId code;  // Nothing for the toplevel.
  FlowGraph graph;

  // A call that runs once gains only if the callee calls itself.
  auto is_worth_a_copy(const Node& call) const -> bool {
    return !call.is_doomed && (code || call.is_in_loop || terms[call.ending.call.code].recursive);
  }
  // What the last pass learnt of each variable where it was bound.
  auto first_types() const -> TypingEnv { return TypingEnv(s.store.typing); }

  // Notes a change in or to a node. The step is recorded once the trace has the new terms.
  template <class Sentence>
  void note(Rule rule, const Node& node, Origin origin, Sentence sentence) {
    s.gate.count_unless_optional(rule);
    has_changed_ = true;
    if (s.recorder == nullptr) return;
    s.recorder->name_within(code);
    notes_.push_back({rule, node.cont, origin, sentence(s.recorder->words)});
  }
  void record_notes();
  auto has_changed() const -> bool { return has_changed_; }

 private:
  struct Note {
    Rule rule;
    ContId focus;
    Origin origin;
    trace::Atom sentence;
  };

  ExprId shown_;  // In the trace.
  std::vector<Note> notes_;
  bool has_changed_ = false;
};

// The transformations, each in its own file.
void raise_as_jump(Rewriter& body);
void specialise_continuations(Rewriter& body);
void decide_by_ranges(Rewriter& body);
void raise_arities(Rewriter& body);
void augment_calls(Rewriter& body);
void split_parameters(Rewriter& body);
void load_before_joins(Rewriter& body);
void unbox_free_variables(Rewriter& body);

}  // namespace flambdascope::specialise
