#pragma once

#include "simplify/binding.h"

// Lifting turns an allocation into static data. That is possible if its fields are constants, if the code
// runs only once, or if the fields were loaded from symbols, so that toplevel code can load them instead.
namespace flambdascope {

// The rule under which something with these fields is lifted, if one applies and the gate allows it.
auto choose_lifting(Simplifier& s, std::span<const Simple> fields, Rule if_constant, bool is_on_stack = false)
    -> std::optional<Rule>;

// Places the definition of a symbol that has variables in it: here if this is the toplevel, and otherwise at
// the last toplevel point, with its fields loaded there again.
void place_with_variables(Simplifier& s, Statement definition);

// A symbol for immutable data with no variable in it, shared with equal data.
auto define_constant(Simplifier& s, const StaticData& data, std::string_view name, Origin origin) -> SymbolId;

// Ends the binding if its allocation is lifted.
auto lift_data(Binding& let, const StaticData& data) -> bool;

}  // namespace flambdascope
