// Finds the direct calls that are given what the caller has just allocated, or whose results it only takes
// apart, and sends them to workers.
#include "simplify/specialise/augment.h"
#include "simplify/specialise/rewriter.h"

namespace flambdascope::specialise {
namespace {

using trace::Phrasebook;

// What a body does with its values, roughly. It only decides what is worth asking for.
class Habits {
 public:
  Habits(FlowGraph& graph, Knowledge& knowledge) : graph_(graph), terms_(graph.terms), knowledge_(knowledge) {
    for (const Node* node : graph.nodes()) {
      for (const Statement& statement : node->statements) look_at(*node, statement);
      look_at_ending(*node);
    }
    settle(passes_, [&](const auto& pass) {
      return fresh_.contains(pass.first) && fresh_.insert(pass.second).second;
    });
    settle(passes_ | std::views::reverse, [&](const auto& pass) {
      return inspected_.contains(pass.second) && inspected_.insert(pass.first).second;
    });
  }

  auto is_fresh(VarId var) const -> bool { return fresh_.contains(var) && !kept_.contains(var); }
  auto is_taken_apart(VarId var) const -> bool { return inspected_.contains(var) && !kept_.contains(var); }
  auto is_kept(VarId var) const -> bool { return kept_.contains(var); }
  // Whether the first is passed on and on until it is the second.
  auto becomes(VarId from, Simple to) const -> bool {
    tsl::robin_set<VarId> reached{from};
    settle(passes_, [&](const auto& pass) {
      return reached.contains(pass.first) && reached.insert(pass.second).second;
    });
    return to.is_var() && reached.contains(to.var());
  }

 private:
  // A value that is needed whole in the node that binds it is needed on every path.
  void need(const Node& node, Simple operand) {
    const auto home = operand.is_var() ? homes_.find(operand.var()) : homes_.end();
    if (home != homes_.end() && home->second == &node) kept_.insert(operand.var());
  }

  void look_at(const Node& node, const Statement& statement) {
    if (const VarId var = allocated_by(terms_, statement)) {
      fresh_.insert(var);
      homes_[var] = &node;
      return;
    }
    const auto* let = std::get_if<LetPrimitive>(&statement.form);
    const bool inspects =
        let != nullptr && (is_projection(let->primitive) || let->primitive.op == Op::is_int ||
                           let->primitive.op == Op::get_tag);
    for_each_operand(terms_, statement, [&](Simple operand) {
      if (inspects && operand.is_var()) inspected_.insert(operand.var());
      if (!inspects && (let == nullptr || effects_of(let->primitive) != Effects::none)) need(node, operand);
    });
  }

  void look_at_ending(const Node& node) {
    const Ending& ending = node.ending;
    for (size_t i = 0; i < ending.args.size(); ++i) {
      if (!ending.is_direct_call()) need(node, ending.args[i]);
      if (!ending.is_direct_call() || !ending.args[i].is_var()) continue;
      const Variable& param = terms_[terms_[terms_[ending.call.code].body.params][i]];
      if (knowledge_.of_subkind(param.subkind).is_constructed()) inspected_.insert(ending.args[i].var());
    }
    for (const Exit& exit : ending.exits) {
      const Node* target = graph_.find(exit.target);
      if (target == nullptr) continue;
      if (ending.is_call() && !target->params.empty()) homes_[target->params[0]] = target;
      const auto params = std::span(target->params).last(exit.args.size());
      for (size_t i = 0; i < params.size(); ++i) {
        if (exit.args[i].is_var()) passes_.emplace_back(exit.args[i].var(), params[i]);
      }
    }
  }

  FlowGraph& graph_;
  Terms& terms_;
  Knowledge& knowledge_;
  tsl::robin_map<VarId, const Node*> homes_;
  tsl::robin_set<VarId> fresh_;
  tsl::robin_set<VarId> inspected_;
  tsl::robin_set<VarId> kept_;
  std::vector<std::pair<VarId, VarId>> passes_;  // From an argument to a parameter.
};

auto pattern_of_call(Rewriter& body, const Habits& habits, Knowledge& knowledge, const Ending& ending)
    -> std::optional<CallPattern> {
  const TypingEnv env = body.first_types();
  const Code& code = body.terms[ending.call.code];
  // A closure from elsewhere may be kept alive only by the one that captures it.
  const IsFresh is_fresh = [&](VarId var) {
    return habits.is_fresh(var) ||
           (!habits.is_kept(var) && std::holds_alternative<Closure>(env.head(Simple(var))));
  };
  CallPattern call{.code = ending.call.code};
  if (ending.subject.is_var() && code.reads_closure && !habits.is_kept(ending.subject.var()) &&
      body.s.gate.enables(Rule::unbox_closure)) {
    call.closure = pattern_of(env, ending.subject, is_fresh);
  }
  const Node* next = body.graph.find(ending.exits[0].target);
  call.inspects_result = next != nullptr && std::ranges::any_of(next->params, [&](VarId result) {
                           return habits.is_taken_apart(result);
                         });

  bool may_gain = call.closure || call.inspects_result || code.recursive;
  for (size_t i = 0; i < ending.args.size(); ++i) {
    Pattern& arg = call.args.emplace_back(pattern_of(env, ending.args[i], is_fresh));
    may_gain = may_gain || (arg.is_fresh && arg.is_constructed());
    // What exists anyway matters only as the start of a recursion.
    if (!arg.is_fresh && !code.recursive) arg = {};
    add_declared(arg, knowledge.of_subkind(body.terms[body.terms[code.body.params][i]].subkind));
  }
  return may_gain ? std::optional(std::move(call)) : std::nullopt;
}

// A loop's state goes into the callee and comes back, new or as it was. A worker would need it whole to give
// it back, so only inlining lets the loop split it.
auto inline_for_state(Rewriter& body, const Habits& habits, Node& node) -> bool {
  Terms& terms = body.terms;
  Apply& apply = node.ending.call;
  const Code& code = terms[apply.code];
  const Node* next = body.graph.find(node.ending.exits[0].target);
  if (!node.is_in_loop || next == nullptr || next->params.size() != 1 || apply.inlined != InlineAttribute{} ||
      code.verdict != InliningVerdict::speculative || code.body.size > body.s.specialisations->size_left ||
      habits.is_kept(next->params[0]) || !FlowGraph::fits(terms, code.body)) {
    return false;
  }
  FlowGraph callee(terms, code.body, FlowGraph::Names::same);
  std::vector<Simple> returned;
  for (const Node* inner : callee.nodes()) {
    for (const Exit& exit : inner->ending.exits) {
      if (exit.target == callee.return_cont) std::ranges::copy(exit.args, std::back_inserter(returned));
    }
  }
  const auto is_new = callee.allocation_test();
  for (size_t i = 0; i < node.ending.args.size() && std::ranges::any_of(returned, is_new); ++i) {
    const Simple state = node.ending.args[i];
    if (std::ranges::count(returned, callee.entry().params[i]) == 0 ||
        !habits.becomes(next->params[0], state))
      continue;
    if (!body.s.gate.allow(Rule::split_parameter)) return false;
    body.s.specialisations->size_left -= code.body.size;
    apply.inlined.mode = InlineAttribute::Mode::hint;
    body.note(Rule::split_parameter, node, node.ending.origin, [&](Phrasebook& words) {
      return words.say("{0} goes round the loop through {1}, which is to be inlined so that its parts can.",
                       state, apply.code);
    });
    return true;
  }
  return false;
}

void note_augmentation(Rewriter& body, const Node& node, CodeId original, const Augmentation& made) {
  const auto note = [&](Rule rule, const char* sentence, const auto& what) {
    body.note(rule, node, node.ending.origin,
              [&](Phrasebook& words) { return words.say(sentence, original, made.worker, what); });
  };
  if (!made.captures.empty()) {
    note(Rule::unbox_closure,
         "{0} needs its closure only for {2}, so the call goes through a stub to {1}, which takes that as "
         "arguments.",
         made.captures);
  }
  if (!made.arguments.empty()) {
    note(Rule::unbox_argument,
         "{0} can do with the parts of {2}, so the call goes through a stub to {1}, which takes those and "
         "saves "
         "allocating it.",
         made.arguments);
  }
  if (made.unboxes_result) {
    note(Rule::unbox_result,
         "What {0} allocates to return is only taken apart, so the call goes to {1}, which returns the parts "
         "through {2}.",
         made.wrapper);
  }
}

}  // namespace

void augment_calls(Rewriter& body) {
  Simplifier& s = body.s;
  const auto is_candidate = [&](const Node* node) {
    const Apply& call = node->ending.call;
    return node->ending.is_direct_call() && body.is_worth_a_copy(*node) && !s.open_code.contains(call.code) &&
           !s.terms[call.code].stub && call.inlined.mode != InlineAttribute::Mode::never;
  };
  if (std::ranges::none_of(std::array{Rule::unbox_closure, Rule::unbox_argument, Rule::unbox_result},
                           [&](Rule rule) { return s.gate.enables(rule); }) ||
      std::ranges::none_of(body.graph.nodes(), is_candidate)) {
    return;
  }
  Knowledge knowledge(body.first_types());
  const Habits habits(body.graph, knowledge);
  for (Node* node : body.graph.nodes() | std::views::filter(is_candidate)) {
    if (inline_for_state(body, habits, *node)) continue;
    auto call = pattern_of_call(body, habits, knowledge, node->ending);
    const Augmentation* made = call ? augment(s, std::move(*call)) : nullptr;
    if (made == nullptr) continue;
    Apply& apply = node->ending.call;
    const CodeId original = std::exchange(apply.code, made->wrapper);
    apply.is_recursive = false;
    apply.inlined = {};
    apply.inlining_depth = 0;
    note_augmentation(body, *node, original, *made);
  }
}

}  // namespace flambdascope::specialise
