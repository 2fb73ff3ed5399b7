// A call ends its block: what follows it becomes the continuation that it returns to.
//
//   f x + 1    becomes    call f (x) → next    where next (result) = result + 1
#include "convert/classic.h"
#include "terms/partial_application.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

auto apply_partially(Converter& to, const Apply& apply, CodeId callee, const Destination& destination)
    -> Simple {
  Terms& terms = to.terms();
  const SetId set = make_partial_application(terms, to.unit_name, apply, callee, to.origin);
  const ClosureFunction stub = terms[terms[set].functions].front();
  if (to.recorder != nullptr) to.recorder->show_function(stub.code);
  to.acc.declare({LetCode{stub.code}, to.origin});

  const Simple closure = to.gate.level() == Level::classic && terms[set].captures.empty()
                             ? Simple(to.acc.new_short_symbol())
                             : to.new_variable(destination);
  if (!closure.is_var()) terms[set].region = {};
  const trace::NodeId row = bind_closures(to, {set, terms.list({closure})});
  approximate_closure(to, closure, stub);
  to.deliver(closure, destination);
  to.step_at(Rule::split_partial_application, row, [&](Phrasebook& words) {
    return words.say("{0} takes {1} and is given {2}, so this makes a closure that waits for the rest.",
                     callee, words.count(terms[callee].body.params.size, "argument"), apply.args.size);
  });
  return closure;
}

auto over_apply(Converter& to, const Apply& apply, CodeId callee, const Destination& destination) -> Simple {
  const uint32_t arity = to.terms()[callee].body.params.size;
  to.step(Rule::split_over_application, [&](Phrasebook& words) {
    return words.say(
        "{0} takes {1} and is given {2}, so it is called first and its result is given the rest.", callee,
        words.count(arity, "argument"), apply.args.size);
  });
  const auto args = to.terms()[apply.args];
  Apply full = apply;
  full.args = to.terms().list(args.first(arity));
  const Simple function = convert_call(to, full, {});
  if (!to.reachable()) return function;
  const Apply rest{.callee = function,
                   .args = to.terms().list(args.subspan(arity)),
                   .region = apply.region,
                   .ghost_region = apply.ghost_region};
  return convert_call(to, rest, destination);
}

}  // namespace

auto convert_call(Converter& to, Apply apply, const Destination& destination) -> Simple {
  const Approximation callee = to.acc.approximations[to.acc.approximation_of(apply.callee)];
  if (callee.form == Approximation::Form::closure && !to.terms()[callee.code].tupled) {
    const uint32_t arity = to.terms()[callee.code].body.params.size;
    if (apply.args.size < arity && to.gate.allow(Rule::split_partial_application))
      return apply_partially(to, apply, callee.code, destination);
    if (apply.args.size > arity && to.gate.allow(Rule::split_over_application))
      return over_apply(to, apply, callee.code, destination);
    if (apply.args.size == arity) {
      const Simple inlined = to.gate.level() == Level::classic
                                 ? inline_classically(to, apply, callee.code, destination)
                                 : Simple{};
      if (inlined) return inlined;
      apply.kind = CallKind::direct;
      apply.code = callee.code;
    }
  }

  const Simple result = to.call(apply, destination);
  to.step(apply.code ? Rule::convert_direct_call : Rule::convert_call, [&](Phrasebook& words) {
    const trace::Atom how =
        apply.code ? words.say("The function is known to be {0}, so the call is direct", apply.code)
                   : words.say("The call goes through the closure {0}", apply.callee);
    if (result.is_var())
      return words.say("{0}. What follows it becomes a continuation, which receives {1}.", how, result);
    return words.say("{0}. Nothing follows it here, so it returns straight to {1}.", how, destination.cont);
  });
  return result;
}

auto convert_apply(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& term = std::get<lambda::Apply>(node.form);
  std::vector<Simple> args;
  co_await convert_operands(to, term.args, args);
  const Simple callee = co_await convert(to, term.function);
  if (!to.reachable()) co_return callee;
  to.move_to(node);
  const Apply apply{.specialised = term.specialised,
                    .inlined = term.inlined,
                    .callee = callee,
                    .args = to.terms().list(args)};
  const auto make_call = [&](const Apply& call) { return convert_call(to, call, destination); };
  co_return call_in_mode(to, term.mode, apply, destination, make_call);
}

auto convert_send(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& term = std::get<lambda::Send>(node.form);
  std::vector<Simple> args;
  co_await convert_operands(to, term.args, args);
  const Simple method = co_await convert(to, term.method);
  const Simple object = co_await convert(to, term.object);
  if (!to.reachable()) co_return object;
  to.move_to(node);
  args.insert(args.begin(), object);
  const Apply apply{.kind = term.on_self ? CallKind::self_method : CallKind::public_method,
                    .callee = method,
                    .args = to.terms().list(args)};
  const auto make_call = [&](const Apply& call) { return to.call(call, destination); };
  const Simple result = call_in_mode(to, term.mode, apply, destination, make_call);
  to.step(Rule::convert_call, [&](Phrasebook& words) {
    return words.say("The method is looked up in the table of {0} when the call runs.", object);
  });
  co_return result;
}

}  // namespace flambdascope
