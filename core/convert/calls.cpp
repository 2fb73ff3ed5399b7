// A call ends its block: what follows it becomes the continuation that it returns to.
//
//   f x + 1    becomes    call f (x) → next    where next (result) = result + 1
#include "convert/classic.h"

namespace flambdascope {

using trace::Phrasebook;

auto convert_call(Converter& to, Apply apply, const Destination& destination) -> Simple {
  const Approximation callee = to.acc.approximations[to.acc.approximation_of(apply.callee)];
  if (callee.form == Approximation::Form::closure && !to.terms()[callee.code].tupled) {
    if (to.gate.level() == Level::classic) {
      if (const Simple result = call_classically(to, apply, callee.code, destination)) return result;
    }
    if (to.terms()[callee.code].body.params.size == apply.args.size) {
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
  co_return convert_call(to,
                         {.specialised = term.specialised,
                          .inlined = term.inlined,
                          .callee = callee,
                          .args = to.terms().list(args)},
                         destination);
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
  const Simple result = to.call({.kind = term.on_self ? CallKind::self_method : CallKind::public_method,
                                 .callee = method,
                                 .args = to.terms().list(args)},
                                destination);
  to.step(Rule::convert_call, [&](Phrasebook& words) {
    return words.say("The method is looked up in the table of {0} when the call runs.", object);
  });
  co_return result;
}

}  // namespace flambdascope
