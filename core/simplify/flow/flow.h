#pragma once

#include "simplify/simplifier.h"

// Flow analysis looks at a whole function at once, between the downward and upward passes, and so finds what
// depends on later code or on a loop's later turns.
namespace flambdascope {

// Marks what the function's effects and results depend on, in each variable's state. With `decides`, it then
// asks the gate about everything else, and leaves the answers in the items and labels.
void find_live(Simplifier& s, bool decides);

// Gives each parameter its root: the one simple that it always equals, or itself. With `in_scope`, only a
// simple that its handler could name counts.
void find_roots(Simplifier& s, bool in_scope);
auto root_of(Simplifier& s, Simple operand) -> Simple;

// Finds the roots that are in scope, and says whether any parameter has one that is worth replacing it by.
auto has_aliased_parameters(Simplifier& s) -> bool;
void replace_aliased_parameters(Simplifier& s);

void unbox_mutable_blocks(Simplifier& s);
// The rule by which a dead statement goes.
auto removal_rule(const Statement& statement) -> Rule;

}  // namespace flambdascope
