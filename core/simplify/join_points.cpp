// What a handler may assume. With one use it inherits that use's environment. With several, it gets their
// join: the facts that hold at every one. A loop has uses that have not been seen yet, so it gets only its
// subkinds.
#include "simplify/join_points.h"

#include <algorithm>

#include "types/describe.h"
#include "types/join.h"
#include "types/meet.h"

namespace flambdascope {
namespace {

using trace::Atom;
using trace::Phrasebook;

// Whatever else is known about a parameter, its subkind holds too.
void define_parameter(Simplifier& s, VarId param, Type type) {
  const Type declared = s.types.of_subkind(s.terms, s.terms[param].subkind);
  // A dead parameter is passed a dummy that need not fit, so a contradiction proves nothing.
  TypingEnv met = s.typing();
  const Type both = meet(met, type, declared);
  if (!both.is_bottom()) s.typing() = met;
  s.typing().define(param, !both.is_bottom() ? both : type.is_bottom() ? Type{} : type);
}

// As in "; x : int, y : = a". Nothing if there are no parameters.
auto parameter_types(Simplifier& s, Phrasebook& words, const Label& label) -> Atom {
  if (label.handler.params.empty()) return {};
  const auto params = s.terms[label.handler.params];
  return words.say(
      " So {0}.", words.each("{0*; }", params.first(std::min<size_t>(params.size(), 3)), [&](VarId param) {
        const Type type = s.typing().type_of(param);
        return words.type(type.is_alias() ? "{0} {1}" : "{0} : {1}", param, describe(s.store.typing, type));
      }));
}

// The number that a switch had if it took this arm.
auto discriminant_of(const Terms& terms, const Use& arm) -> int64_t {
  return terms[std::get<Switch>(arm.block->terminator).arms][arm.arm].discriminant;
}

void record_edges(Simplifier& s, const Label& label) {
  if (s.recorder == nullptr) return;
  Phrasebook& words = s.recorder->words;
  const Atom parameters = words.atom(label.handler.params);
  for (const Use* use : label.uses) {
    std::vector<Atom> arguments;
    for (size_t i = 0; i < label.handler.params.size; ++i) {
      const Type type = argument_type(*use, i);
      const Type known = use->env.typing.expand(type);
      const Atom description = describe(s.store.typing, known);
      arguments.push_back(type.is_alias() && known != type
                              ? words.type("{0} : {1}", type.alias(), description)
                              : description);
    }
    s.recorder->add(trace::JoinEdge{
        .row = use->block->row,
        .label = use->sort == Use::Sort::arm ? words.atom(discriminant_of(s.terms, *use)) : Atom{},
        .fork = label.fork.typing.version,
        .version = use->env.typing.version,
        .parameters = parameters,
        .arguments = words.join("{0*}", arguments)});
  }
}

void note_single_use(Simplifier& s, const Label& label) {
  const Use& use = *label.uses[0];
  const ContId cont = label.handler.cont;
  const bool is_arm = use.sort == Use::Sort::arm;
  const trace::Note note{.focus = label.row,
                         .origin = label.origin,
                         .is_minor = use.is_call() || (!is_arm && label.params.empty())};
  s.record(is_arm ? Rule::learn_from_arm : Rule::inherit_env, note, [&](Phrasebook& words) {
    if (use.is_call())
      return words.say("{0} is reached only from one call, so it knows what was known before that.", cont);
    if (!is_arm)
      return words.say("{0} has just one use, so it knows all that is known there.{1}", cont,
                       parameter_types(s, words, label));

    const auto& term = std::get<Switch>(use.block->terminator);
    const Type before = s.store.typing.definitions.get(term.scrutinee.var()).type;
    const auto* relation =
        term.scrutinee.is_var() && before.is_head() ? std::get_if<Relation>(&s.types[before]) : nullptr;
    const Atom consequence = relation == nullptr
                                 ? Atom{}
                                 : words.say(", and {0} has the type: {1}", relation->subject,
                                             describe(s.store.typing, s.typing().expand(relation->subject)));
    return words.say("{0} is reached only by one arm of the switch, so here {1} is {2}{3}.", cont,
                     term.scrutinee, discriminant_of(s.terms, use), consequence);
  });
}

void inherit_env(Simplifier& s, Label& label, const Context& context) {
  const Use& use = *label.uses[0];
  label.has_single_inlinable_use = use.is_inlinable && s.gate.allow(Rule::inline_continuation);
  s.env = use.env;
  s.env.set_context(context);
  // A handler that stays where it was bound cannot see what its scope defined.
  if (!label.has_single_inlinable_use) {
    s.typing().hide_since(label.fork.typing, label.fork_time);
    s.env.set_level(label.fork.typing.level() + 1);
  }
  for (size_t i = 0; i < label.params.size(); ++i)
    define_parameter(s, label.params[i], argument_type(use, i));
  note_single_use(s, label);
}

auto join_arguments(const Label& label, size_t position) -> Type {
  std::vector<TypeAt> sides;
  sides.reserve(label.uses.size());
  for (const Use* use : label.uses) sides.push_back({&use->env.typing, argument_type(*use, position)});
  return join(sides);
}

void join_uses(Simplifier& s, Label& label) {
  std::vector<const TypingEnv*> envs;
  for (const Use* use : label.uses) envs.push_back(&use->env.typing);
  const uint32_t kept = join_refinements(s.typing(), label.fork.typing, envs);
  for (size_t i = 0; i < label.params.size(); ++i)
    define_parameter(s, label.params[i], join_arguments(label, i));
  record_edges(s, label);
  s.step(Rule::join_uses, label.row, label.origin, [&](Phrasebook& words) {
    const Atom older =
        kept > 0 ? words.say(", which includes {0} learnt on the way", words.count(kept, "fact")) : Atom{};
    return words.say("{0} has {1} uses, and knows only what holds at every one{2}.{3}", label.handler.cont,
                     label.uses.size(), older, parameter_types(s, words, label));
  });
}

void assume_subkinds(Simplifier& s, Label& label) {
  for (const VarId param : label.params) define_parameter(s, param, {});
  record_edges(s, label);
  s.step(label.recursive ? Rule::enter_loop : Rule::skip_join, label.row, label.origin,
         [&](Phrasebook& words) {
           return words.say(label.recursive ? "{0} is a loop, so its later turns are not known yet, and its "
                                              "parameters have only their declared types.{1}"
                                            : "{0} has several uses and they are not joined, so its "
                                              "parameters have only their declared types.{1}",
                            label.handler.cont, parameter_types(s, words, label));
         });
}

// An operation that every use has worked out need not be worked out again. If its value is a different
// variable at each, or one that is out of scope here, it is passed in.
void join_common_subexpression(Simplifier& s, Label& label, OperationId operation) {
  const auto in_scope = [&](Simple simple) { return s.typing().is_in_scope(simple); };
  if (!std::ranges::all_of(s.terms[s.store[operation].args], in_scope) || s.env.find_cse(operation)) return;
  std::vector<Simple> values;
  std::vector<TypeAt> sides;
  for (const Use* use : label.uses) {
    values.push_back(use->env.find_cse(operation));
    if (!values.back()) return;
    sides.push_back({&use->env.typing, values.back()});
  }
  const Type joined = join(sides);
  if (const Simple common = s.typing().simple_for(joined)) return s.env.add_cse(operation, common);
  if (joined.is_bottom() || !s.gate.allow(Rule::join_expressions)) return;

  const VarId param = s.new_variable("cse", result_kind(s.store[operation].primitive), label.origin);
  s.typing().define(param, joined);
  s.env.add_cse(operation, param);
  label.params.push_back(param);
  for (size_t i = 0; i < values.size(); ++i) label.uses[i]->args.push_back(values[i]);
  if (s.recorder != nullptr) s.redraw(label, s.terms.list(label.params));
  s.minor_step(Rule::join_expressions, label.row, label.origin, [&](Phrasebook& words) {
    return words.say("Every use of {0} has worked out {1}, so it is offered as the extra parameter {2}.",
                     label.handler.cont, s.store.atom(operation), param);
  });
}

void join_common_subexpressions(Simplifier& s, Label& label) {
  const Use* fewest =
      *std::ranges::min_element(label.uses, {}, [](const Use* use) { return use->env.cse_count(); });
  for (const uint32_t operation : fewest->env.cse_since(label.fork))
    join_common_subexpression(s, label, {operation});
}

}  // namespace

auto argument_type(const Use& use, size_t position) -> Type {
  if (position >= use.arriving) return use.args[position];
  return position == 0 ? use.result : Type{};
}

void compute_handler_env(Simplifier& s, Label& label, const Context& context) {
  bool knows_uses = !label.recursive;
  if (knows_uses && label.uses.size() == 1) {
    inherit_env(s, label, context);
    if (label.has_single_inlinable_use) return;
  } else {
    s.env.set_context(context);
    s.typing().hide_since(label.fork.typing, label.fork_time);
    s.env.set_level(label.fork.typing.level() + 1);
    knows_uses = knows_uses && s.gate.allow(Rule::join_uses);
    knows_uses ? join_uses(s, label) : assume_subkinds(s, label);
  }

  // A call cannot compute arguments from what it raises.
  if (label.handler.is_exception_handler) return;
  if (knows_uses) join_common_subexpressions(s, label);
  unbox_parameters(s, label);
}

}  // namespace flambdascope
