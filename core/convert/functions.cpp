// Closure conversion proper: each function becomes closed code, and a set of closures holds what it captures.
//
//   fun y -> x + y    becomes    closure fun with { x = x }    where fun (y) = (my_closure.x) + y
#include <algorithm>

#include "convert/classic.h"
#include "terms/body.h"

namespace flambdascope {
namespace {

using lambda::IdentId;
using lambda::NodeId;
using trace::Phrasebook;

// The simplifier goes into an inner function by a call, so this bounds its stack.
constexpr size_t deepest_function_nesting = 250;

auto slot_for(Converter& to, OpenSet& set, VarId outer) -> ValueSlotId {
  const auto [entry, is_new] = set.slots.try_emplace(outer);
  if (is_new) {
    entry.value() = to.terms().add(ValueSlot{to.terms()[outer].name, to.unit_name});
    set.captures.emplace_back(entry->second, outer);
  }
  return entry->second;
}

// What a variable of an enclosing function is called in this one. The first use makes the projection.
auto capture(Converter& to, VarId outer) -> Simple {
  OpenBody& body = to.body();
  if (const auto found = body.projections.find(outer); found != body.projections.end()) return found->second;

  Terms& terms = to.terms();
  Code& code = terms[body.code];
  const auto sibling = body.set->slots_of_names.find(outer);
  const bool is_sibling = sibling != body.set->slots_of_names.end();
  code.recursive = code.recursive || is_sibling;
  if (is_sibling && sibling->second == body.slot) return body.projections[outer] = code.body.my_closure;

  const VarId inner = terms.add(terms[outer]);
  const Primitive projection{
      .op = is_sibling ? Op::project_function_slot : Op::project_value_slot,
      .index = is_sibling ? sibling->second.index : slot_for(to, *body.set, outer).index,
      .from = body.slot};
  body.builder.project_at_entry(
      {LetPrimitive{inner, projection, terms.list({Simple(code.body.my_closure)})}, {.span = code.span}});
  const ApproximationId known = to.acc.approximation_of(outer);
  if (known && !to.acc.approximations[known].content) to.acc.set_approximation(inner, known);
  to.step(is_sibling ? Rule::project_sibling : Rule::capture_variable, [&](Phrasebook& words) {
    return words.say(
        is_sibling ? "{0} is in the same set of closures as {1}, which finds it from its own closure."
                   : "{0} is defined outside {1}, so the closure captures it and the code loads it on entry.",
        inner, body.code);
  });
  return body.projections[outer] = inner;
}

auto in_scope(Converter& to, Simple value) -> Simple {
  return value.is_var() && value.var() < to.body().first_var ? capture(to, value.var()) : value;
}

// Calls need a function's arity before its body is converted, so all of a set's code is made first.
auto declare_code(Converter& to, NodeId id, StringId name) -> CodeId {
  const lambda::Node& node = to.source().nodes[id];
  const auto& function = std::get<lambda::Function>(node.form);
  return to.terms().add(Code{.name = name,
                             .unit = to.unit_name,
                             .span = node.place ? to.span_of(node.place) : to.origin.span,
                             .first_version = to.terms().next_id<Code>(),
                             .body = {.params = {.size = function.params.size}},
                             .result = to.subkind_of(function.result),
                             .inline_attribute = function.inline_attribute,
                             .specialise = function.specialise,
                             .loop = function.loop,
                             .tupled = function.tupled,
                             .stub = function.stub,
                             .is_functor = function.is_functor});
}

void open_body(Converter& to, const lambda::Function& function, OpenSet& set, uint32_t position) {
  Terms& terms = to.terms();
  const auto [slot, id] = set.functions[position];
  Body& body = terms[id].body;
  const VarId first_var = terms.next_id<Variable>();
  std::vector<VarId> params;
  for (const IdentId ident : to.source().ident_lists[function.params]) {
    params.push_back(to.new_variable(ident));
    to.values[ident] = params.back();
  }
  body = {.params = terms.list(params),
          .my_closure = to.new_variable("my_closure"),
          .return_cont = to.new_continuation("return"),
          .exn_cont = to.new_continuation("on_raise")};

  const trace::ListId rows = to.recorder != nullptr ? to.recorder->open_function(id) : trace::ListId{};
  to.bodies.push_back({.builder = BodyBuilder(terms, to.acc, to.recorder, rows),
                       .exn_cont = body.exn_cont,
                       .first_var = first_var,
                       .code = id,
                       .set = &set,
                       .slot = slot});
  to.acc.push_closure_info(id, set.is_recursive && set.functions.size() == 1);
  if (set.is_recursive)
    to.acc.set_approximation(body.my_closure, to.acc.approximation_of(set.names[position]));
  if (to.recorder != nullptr)
    to.recorder->open_nest(trace::Nest::Sort::function, to.recorder->words.atom(id));
  to.step_at(Rule::open_function, to.recorder != nullptr ? to.recorder->function_row() : trace::NodeId{},
             [&](Phrasebook& words) {
               return words.say(
                   "{0} becomes closed code. It will leave by jumping to {1} with its result, or to {2} with "
                   "an exception.",
                   id, body.return_cont, body.exn_cont);
             });
}

void close_body(Converter& to) {
  Terms& terms = to.terms();
  const CodeId id = to.body().code;
  Code& code = terms[id];
  code.defines_functions = to.acc.seen_a_function();
  if (to.gate.level() == Level::classic) finish_classically(to);
  code.body.expr = to.body().builder.finish();
  finish_body(terms, code.body);

  for (const VarId var : terms[code.body.variables]) to.acc.unbind(var);
  for (const ContId cont : terms[code.body.continuations]) to.acc.unbind(cont);
  code.purely_tail_recursive = to.acc.pop_closure_info().is_purely_tailrec && code.recursive;
  const trace::NodeId row = to.acc.declare({LetCode{id}, {.span = code.span}});
  to.origin.span = code.span;
  to.step_at(Rule::close_function, row, [&](Phrasebook& words) {
    return words.say(code.purely_tail_recursive
                         ? "The code of {0} is complete, at size {1}. It calls itself only in tail position."
                         : "The code of {0} is complete, at size {1}.",
                     id, code.body.size);
  });
  to.bodies.pop_back();
  if (to.recorder == nullptr) return;
  to.recorder->close_nest();
  to.recorder->close_function();
}

void name_closures(Converter& to, OpenSet& set, std::span<const NodeId> functions,
                   std::span<const IdentId> idents) {
  Terms& terms = to.terms();
  const bool is_static = to.gate.level() == Level::classic && may_lift_closed_functions(to, functions);
  for (uint32_t i = 0; i < size_of(functions); ++i) {
    const VarId var = idents[i] ? to.new_variable(idents[i]) : to.new_variable("fun");
    const StringId name = terms[var].name;
    const ClosureFunction function{terms.add(FunctionSlot{name, to.unit_name}),
                                   declare_code(to, functions[i], name)};
    set.functions.push_back(function);
    set.names.push_back(is_static ? Simple(to.acc.new_symbol(terms[name])) : var);
    set.slots_of_names[var] = function.slot;
    if (set.is_recursive) to.values[idents[i]] = set.names.back();
    approximate_closure(to, set.names.back(), function);
  }
}

auto convert_set(Converter& to, std::vector<NodeId> functions, std::vector<IdentId> idents, bool recursive)
    -> Conversion {
  if (to.bodies.size() > deepest_function_nesting) to.refuse("Functions are nested more than 250 deep here");
  Terms& terms = to.terms();
  OpenSet set{.is_recursive = recursive};
  name_closures(to, set, functions, idents);

  for (uint32_t i = 0; i < size_of(functions); ++i) {
    const auto& function = std::get<lambda::Function>(to.source().nodes[functions[i]].form);
    const Code& code = terms[set.functions[i].code];
    to.origin.span = code.span;
    open_body(to, function, set, i);
    const Destination result{.cont = code.body.return_cont, .subkind = code.result};
    co_await convert(to, function.body, result);
    close_body(to);
  }

  std::vector<Capture> captures;
  for (const auto& [slot, outer] : set.captures) captures.push_back({slot, in_scope(to, outer)});
  const bool is_local = set.names[0].is_var() && std::ranges::any_of(functions, [&](NodeId function) {
                          return std::get<lambda::Function>(to.source().nodes[function].form).is_local;
                        });
  const SetId id = terms.add(SetOfClosures{terms.list(set.functions), terms.list(captures),
                                           is_local ? current_region(to).region : Simple{}});
  const trace::NodeId row = bind_closures(to, {id, terms.list(set.names)});
  to.step_at(set.names[0].is_var() ? Rule::make_closures : Rule::classic_static_closure, row,
             [&](Phrasebook& words) {
               if (!set.names[0].is_var())
                 return words.say("{0} captures nothing, so its closure is static data.", set.names);
               if (captures.empty())
                 return words.say("The closure for {0} is its code alone: it captures nothing.", set.names);
               const auto value_of = [&](const Capture& capture) { return words.atom(capture.value); };
               return words.say("The closure for {0} pairs its code with what it captures: {1}.", set.names,
                                words.each("{0*}", captures, value_of));
             });
  co_return set.names[0];
}

}  // namespace

auto look_up(Converter& to, IdentId ident) -> Simple { return in_scope(to, to.values[ident]); }

void approximate_closure(Converter& to, Simple name, const ClosureFunction& function) {
  to.acc.set_approximation(name, to.acc.approximations.store.add({.form = Approximation::Form::closure,
                                                                  .known = name.is_var() ? Simple{} : name,
                                                                  .code = function.code,
                                                                  .slot = function.slot}));
}

auto bind_closures(Converter& to, const LetClosures& let) -> trace::NodeId {
  if (!to.terms()[let.names].front().is_var()) return to.acc.declare({let, to.origin});
  to.body().builder.append({let, to.origin});
  return to.body().builder.last_row();
}

auto convert_function(Converter& to, NodeId function, IdentId ident) -> Conversion {
  return convert_set(to, {function}, {ident}, false);
}

auto convert_recursive_functions(Converter& to, const lambda::LetRec& group) -> Conversion {
  const auto functions = to.source().node_lists[group.functions];
  const auto idents = to.source().ident_lists[group.idents];
  if (functions.empty()) return Conversion::ready({});
  return convert_set(to, {functions.begin(), functions.end()}, {idents.begin(), idents.end()}, true);
}

}  // namespace flambdascope
