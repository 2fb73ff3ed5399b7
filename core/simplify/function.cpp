// One function's body goes through three phases: down, flow analysis, and up.
#include <algorithm>

#include "simplify/inlining/verdict.h"
#include "simplify/join_points.h"
#include "simplify/specialise/specialise.h"
#include "terms/body.h"
#include "terms/traverse.h"
#include "types/join.h"
#include "types/transfer.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

constexpr uint32_t most_passes = 3;
// Inlining can nest functions more deeply than the source did, and each takes some of the call stack.
constexpr uint32_t deepest_function_nesting = 400;

// Why a body is being simplified.
enum class Occasion : uint8_t { new_version, derived, flow_analysis, rewritten };

class FunctionPass {
 public:
  FunctionPass(Simplifier& s, CodeId id, const Body& source, Occasion occasion)
      : s_(s),
        id_(id),
        code_(s.terms[id]),
        source_(source),
        first_var_(s.terms.next_id<Variable>()),
        renaming_(s.terms, source_),
        scope_(s, first_var_, renaming_(source.return_cont), renaming_(source.exn_cont)),
        occasion_(occasion) {}

  // Says whether another pass would gain.
  auto run(Type own_closure, std::span<const Simple> set_names) -> bool {
    const bool loopifies = wants_loop() && s_.gate.allow(Rule::loopify);
    open(own_closure, loopifies);
    simplify_downwards(s_, loopifies ? wrap_in_loop() : start_body());
    infer_result_type();
    analyse_flow(s_);
    rebuild_upwards(s_);
    close(set_names);
    return scope_.draft.wants_second_pass;
  }

 private:
  auto origin() const -> Origin { return {.span = code_.span}; }
  auto row() const -> trace::NodeId {
    return s_.recorder != nullptr ? s_.recorder->function_row() : trace::NodeId{};
  }
  auto wants_loop() const -> bool {
    return code_.recursive && !code_.loopified && code_.loop != Request::never &&
           (code_.purely_tail_recursive || code_.loop == Request::always);
  }

  void open(Type own_closure, bool loopifies) {
    Terms& terms = s_.terms;
    Body& body = code_.body;
    body = {.params = renaming_(source_.params),
            .my_closure = renaming_(source_.my_closure),
            .return_cont = renaming_(source_.return_cont),
            .exn_cont = renaming_(source_.exn_cont),
            .returns = source_.returns};
    // The body's own names for the parameters will be the loop's.
    if (loopifies) {
      for (VarId& param : terms.edit(body.params)) param = terms.add(terms[param]);
    }
    if (s_.recorder != nullptr) {
      rows_ = s_.recorder->open_function(id_, &renaming_);
      s_.recorder->open_nest(
          occasion_ <= Occasion::derived ? trace::Nest::Sort::function : trace::Nest::Sort::second_pass,
          s_.recorder->words.atom(id_));
    }

    const Context& outer = s_.context();
    s_.env.enter_function({.function = id_,
                           .self_loop = loopifies ? s_.new_continuation("self") : ContId{},
                           .inlining = code_.stub ? Context::Inlining::in_stub : outer.inlining,
                           .inlining_depth = outer.inlining_depth,
                           .inlining_history = outer.inlining_history,
                           .round = outer.round,
                           .propagates_float_constants = outer.propagates_float_constants,
                           .wants_phantom_lets = outer.wants_phantom_lets});
    for (uint32_t i = 0; i < body.params.size; ++i)
      s_.typing().define(terms[body.params][i], parameter_type(i));
    s_.typing().define(body.my_closure, own_closure);
  }

  auto parameter_type(uint32_t position) const -> Type {
    const auto& derived = s_.specialisations->derived;
    if (const auto found = derived.find(id_); found != derived.end()) {
      const std::vector<Type>& known = found->second.parameter_types;
      if (!known.empty() && !known[position].is_unknown()) return known[position];
    }
    return s_.types.of_subkind(s_.terms, s_.terms[s_.terms[code_.body.params][position]].subkind);
  }

  auto start_body() -> Cursor {
    open_block(s_, nullptr, rows_);
    const Rule rule = occasion_ == Occasion::new_version     ? Rule::enter_function
                      : occasion_ == Occasion::flow_analysis ? Rule::resimplify
                                                             : Rule::simplify_again;
    s_.step(rule, row(), origin(), [&](Phrasebook& words) {
      if (occasion_ == Occasion::derived)
        return words.say("{0} is a copy that is being made for a call, and is simplified in its turn.", id_);
      if (occasion_ == Occasion::rewritten)
        return words.say("{0} has been rewritten, so it is simplified again.", id_);
      if (occasion_ == Occasion::flow_analysis)
        return words.say(
            "Flow analysis found more than the downward pass could use, so {0} is simplified again.", id_);
      return words.say(
          "{0} is simplified, as the new version {1}. Its parameters have only their declared types.",
          code_.newer_version_of, id_);
    });
    return {source_.expr, &renaming_};
  }

  //   f (x) = … f (y)    becomes    f (x) = jump self (x)    where rec self (x) = … jump self (y)
  auto wrap_in_loop() -> std::optional<Cursor> {
    Terms& terms = s_.terms;
    code_.loopified = true;
    const Handler loop{s_.context().self_loop, renaming_(source_.params), source_.expr};
    const auto params = terms[code_.body.params];
    const Jump start{loop.cont, terms.list(std::vector<Simple>(params.begin(), params.end()))};
    trace::ListId rows;
    if (s_.recorder != nullptr) {
      trace::WorkingTree& tree = s_.recorder->tree;
      for (size_t i = 0; i < params.size(); ++i)
        s_.recorder->words.swap_suffixes(params[i], terms[loop.params][i]);
      rows = tree.new_list();
      tree.prepare(rows, tree.row(loop, true, origin(), rows_));
      tree.prepare(rows, tree.row(start, origin()));
      tree.exchange(s_.recorder->function_body(), trace::WorkingTree::group(rows));
    }
    open_block(s_, nullptr, rows);
    s_.step(Rule::loopify, s_.block->row, origin(), [&](Phrasebook& words) {
      return words.say(
          "{0} calls itself in tail position, so the body of its new version, {1}, is wrapped in the loop "
          "{2}.",
          code_.newer_version_of, id_, loop.cont);
    });
    bind_handlers(s_, {LetCont{terms.list({loop}), true}, origin()}, &renaming_);
    s_.block->origin = origin();
    s_.block->terminator = start;
    simplify_jump(s_, start);
    return std::nullopt;
  }

  // So that the functions in a functor's result are known where it is applied, even if it is not inlined.
  void infer_result_type() {
    const auto& returns = scope_.draft.return_label().uses;
    s_.types.results.erase(id_);
    if (!code_.is_functor || returns.empty() || !s_.gate.allow(Rule::infer_result_type)) return;
    std::vector<TypeAt> sides;
    for (const Use* use : returns) sides.push_back({&use->env.typing, argument_type(*use, 0)});
    const auto params = s_.terms[code_.body.params];
    const auto keep_params = [&](VarId var) {
      return std::ranges::find(params, var) != params.end() ? Simple(var) : Simple{};
    };
    // With several returns the join has used what each knew, and only first types hold for all.
    const TypingEnv known = returns.size() == 1 ? *sides[0].env : TypingEnv(s_.store.typing);
    s_.types.results[id_] = TypeTransfer(known, {.replace = keep_params})(join(sides));
    s_.step(Rule::infer_result_type, row(), origin(), [&](Phrasebook& words) {
      return words.say("{0} is a functor, so the type of what it returns is kept for its callers.", id_);
    });
  }

  auto mentions_own_set(std::span<const Simple> set_names) const -> bool {
    bool found = false;
    const auto look = [&](Simple operand) {
      found = found || operand == code_.body.my_closure ||
              (operand.is_symbol() && std::ranges::find(set_names, operand) != set_names.end());
    };
    for_each_expr(s_.terms, code_.body.expr, [&](const Expr& expr) {
      for (const Statement& statement : s_.terms[expr.statements]) {
        const auto* let = std::get_if<LetPrimitive>(&statement.form);
        if (let == nullptr || let->primitive.op != Op::project_value_slot)
          for_each_operand(s_.terms, statement, look);
      }
      for_each_operand(s_.terms, expr.terminator, look);
      if (const auto* apply = std::get_if<Apply>(&expr.terminator); apply != nullptr && apply->code) {
        // Derived code calls its siblings with no closure, and may have taken over a mention of this set.
        found = found || (set_names.empty() && s_.open_code.contains(apply->code)) ||
                (!code_.loopified && s_.specialisations->derived.contains(apply->code));
      }
    });
    return found;
  }

  void close(std::span<const Simple> set_names) {
    code_.body.expr = emit_terms(s_);
    finish_body(s_.terms, code_.body);
    code_.reads_closure = s_.variables[code_.body.my_closure].occurrences > 0;
    code_.recursive = code_.recursive && mentions_own_set(set_names);
    code_.purely_tail_recursive = false;
    code_.verdict = decide_at_definition(code_, s_.options.inlining);
    s_.step(Rule::finish_function, row(), origin(), [&](Phrasebook& words) {
      return words.say("{0} is rebuilt. Its size was {1} and is now {2}. It is {3}.", id_, source_.size,
                       code_.body.size, verdict_name(code_.verdict));
    });
    if (s_.recorder == nullptr) return;
    s_.recorder->close_nest();
    s_.recorder->close_function();
  }

  Simplifier& s_;
  CodeId id_;
  Code& code_;
  Body source_;  // A copy, since a second pass reads the body that it replaces.
  VarId first_var_;
  Renaming renaming_;
  DraftScope scope_;
  Occasion occasion_;
  trace::ListId rows_;
};

}  // namespace

void simplify_function(Simplifier& s, CodeId id, Type own_closure, std::span<const Simple> set_names) {
  Code& code = s.terms[id];
  if (++s.function_depth > deepest_function_nesting) {
    throw InputError(
        diagnostic_at(s.terms, code.span, "Inlining has nested functions more than 400 deep here"));
  }
  const Statement definition{LetCode{id}, {.span = code.span}};
  const bool starts_tracing = s.paused_recorder != nullptr &&
                              s.terms[code.name] == s.options.traced_function &&
                              s.context().inlining != Context::Inlining::speculating;
  if (starts_tracing) s.toggle_tracing();
  const TypingEnv before = s.typing();
  const uint32_t start = before.now();
  s.specialisations->open_functors += code.is_functor ? 1 : 0;
  const auto pass = [&](Occasion occasion) {
    if (s.recorder != nullptr && occasion > Occasion::derived)
      s.recorder->tree.remove(s.recorder->tree.row_binding(definition));
    const Body& source = occasion == Occasion::new_version ? s.terms[code.newer_version_of].body : code.body;
    return FunctionPass(s, id, source, occasion).run(own_closure, set_names);
  };
  Occasion occasion = code.newer_version_of ? Occasion::new_version : Occasion::derived;
  for (uint32_t round = 0; round == 0 || improve_body(s, id, code.body, round - 1); ++round) {
    bool would_gain = pass(std::exchange(occasion, Occasion::rewritten));
    for (uint32_t count = 1; would_gain && count < most_passes && s.gate.allow(Rule::resimplify); ++count)
      would_gain = pass(Occasion::flow_analysis);
  }
  s.specialisations->open_functors -= code.is_functor ? 1 : 0;
  // The types of symbols that were lifted out of the function mention its variables.
  s.typing().hide_since(before, start);
  s.definitions.adopt(definition);
  s.env.define_code(id);
  if (starts_tracing) s.toggle_tracing();
  --s.function_depth;
}

}  // namespace flambdascope
