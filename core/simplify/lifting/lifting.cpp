//   let p = block 0 (1, 2)    becomes    let p = $p    with  let $p = block 0 (1, 2)  defined around the unit
#include "simplify/lifting/lifting.h"

#include <algorithm>

#include "terms/traverse.h"

namespace flambdascope {
namespace {

using trace::Atom;
using trace::Phrasebook;

// Inside a recursive function, OxCaml's mentions of it carry a depth variable, which static data cannot hold.
auto is_enclosing_function(Simplifier& s, Simple field) -> bool {
  if (!field.is_symbol() || !s.context().function) return false;
  const Head head = s.typing().head(field);
  const auto* closure = std::get_if<Closure>(&head);
  return closure != nullptr && s.open_code.contains(s.terms[closure->functions][closure->position].code);
}

}  // namespace

auto choose_lifting(Simplifier& s, std::span<const Simple> fields, Rule if_constant, bool is_on_stack)
    -> std::optional<Rule> {
  Rule rule = if_constant;
  for (const Simple field : fields) {
    if (is_enclosing_function(s, field)) return std::nullopt;
    if (!field.is_var()) continue;
    // A value on the stack may hold others that are, and static data must not point to those.
    if (is_on_stack && s.context().at_unit_toplevel) return std::nullopt;
    if (!s.context().at_unit_toplevel && !s.env.find_symbol_projection(field)) return std::nullopt;
    rule = s.context().at_unit_toplevel ? Rule::lift_at_toplevel : Rule::lift_projections;
  }
  return s.gate.allow(rule) ? std::optional(rule) : std::nullopt;
}

void place_with_variables(Simplifier& s, Statement definition) {
  if (s.toplevel_block == nullptr) return;
  if (!s.context().at_unit_toplevel) {
    map_operands(s.terms, definition, [&](Simple field) -> Simple {
      if (!field.is_var()) return field;
      const Operation& load = s.store[s.env.find_symbol_projection(field)];
      const VarId again = s.terms.add(s.terms[field.var()]);
      s.append_new(*s.toplevel_block, {LetPrimitive{again, load.primitive, s.terms.list(s.terms[load.args])},
                                       definition.origin});
      return again;
    });
  }
  s.append_new(*s.toplevel_block, definition);
}

auto define_constant(Simplifier& s, const StaticData& data, std::string_view name, Origin origin)
    -> SymbolId {
  if (const SymbolId shared = s.definitions.find_shared(data)) return shared;
  const SymbolId symbol = s.terms.add(Symbol{s.terms.intern(name), s.unit});
  s.types.symbols[symbol] = s.types.of_data(s.terms, data);
  s.definitions.add({LetSymbol{symbol, data}, origin});
  return symbol;
}

auto lift_data(Binding& let, const StaticData& data) -> bool {
  Simplifier& s = let.s;
  // Each run of the code must make its own unique block.
  if (data.mutability == Mutability::unique && !s.context().at_unit_toplevel) return false;
  const auto rule = choose_lifting(s, let.args, Rule::lift_constant, static_cast<bool>(let.region()));
  if (!rule) return false;

  const Variable& variable = s.terms[let.var];
  const std::string_view name = variable.user_visible ? s.terms[variable.name] : default_symbol_name(data);
  SymbolId symbol;
  const auto define = [&] {
    if (*rule == Rule::lift_constant) return symbol = define_constant(s, data, name, let.origin());
    symbol = s.terms.add(Symbol{s.terms.intern(name), s.unit});
    s.types.symbols[symbol] = s.types.of_data(s.terms, data);
    StaticData own = data;
    own.fields = s.terms.list(let.args);
    place_with_variables(s, {LetSymbol{symbol, own}, let.origin()});
    return symbol;
  };
  return let.become_as_allowed(*rule, define, [&](Phrasebook& words, Atom written) {
    if (*rule == Rule::lift_at_toplevel)
      return words.say("This code runs only once, so {0} can be the static {1}.", written, symbol);
    if (*rule == Rule::lift_projections) {
      return words.say(
          "{0} holds only what was loaded from symbols, so it is made once, at toplevel, as {1}.", written,
          symbol);
    }
    return words.say("{0} is constant{2}, so it is the static {1} and is never allocated.", written, symbol,
                     let.substitutions(words));
  });
}

}  // namespace flambdascope
