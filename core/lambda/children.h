#pragma once

#include <algorithm>

#include "lambda/lambda.h"
#include "support/overloaded.h"

namespace flambdascope::lambda {

// Visits each expression directly within a node.
template <class Visit>
void for_each_child(const Unit& unit, const Node& node, Visit visit) {
  const auto these = [&](auto... children) { ((children ? visit(children) : void()), ...); };
  const auto list = [&](Range<NodeId> children) { std::ranges::for_each(unit.node_lists[children], visit); };
  const auto cases = [&](Range<Case> all) { std::ranges::for_each(unit.cases[all], visit, &Case::body); };
  match(
      node.form, [](const Var&) {}, [](const MutableVar&) {}, [](const Literal&) {},
      [&](const Apply& apply) { these(apply.function), list(apply.args); },
      [&](const Function& function) { these(function.body); },
      [&](const Let& let) { these(let.value, let.body); },
      [&](const LetRec& group) { list(group.functions), these(group.body); },
      [&](const Operation& operation) { list(operation.args); },
      [&](const Switch& term) {
        cases(term.constants), cases(term.blocks), these(term.scrutinee, term.otherwise);
      },
      [&](const StringSwitch& term) { cases(term.cases), these(term.scrutinee, term.otherwise); },
      [&](const Exit& exit) { list(exit.args); }, [&](const Catch& term) { these(term.body, term.handler); },
      [&](const Try& term) { these(term.body, term.handler); },
      [&](const If& choice) { these(choice.condition, choice.then, choice.otherwise); },
      [&](const Sequence& sequence) { these(sequence.first, sequence.second); },
      [&](const While& loop) { these(loop.condition, loop.body); },
      [&](const For& loop) { these(loop.start, loop.stop, loop.body); },
      [&](const Assign& assign) { these(assign.value); }, [&](const Region& region) { these(region.body); },
      [&](const Exclave& exclave) { these(exclave.body); },
      [&](const Send& send) { these(send.object, send.method), list(send.args); });
}

}  // namespace flambdascope::lambda
