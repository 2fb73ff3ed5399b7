// Lets on the way down: each gives its name a type, and a primitive goes to the rules of its family.
#include <algorithm>

#include "simplify/binding.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using trace::Atom;
using trace::Phrasebook;

void substitute_in(Simplifier& s, Item& item) {
  bool has_changed = false;
  map_operands(s.terms, item.statement, [&](Simple operand) {
    const Simple best = s.canonical(operand);
    has_changed = has_changed || best != operand;
    return best;
  });
  if (has_changed) s.redraw(item);
}

void simplify_alias(Simplifier& s, Item item) {
  substitute_in(s, item);
  const auto& let = std::get<LetSimple>(item.statement.form);
  s.typing().define(let.var, let.value);
  s.append(item.statement, item.row);
  s.minor_step(Rule::keep_binding, item.row, item.statement.origin, [&](Phrasebook& words) {
    return words.say("{0} is another name for {1}.", let.var, let.value);
  });
}

void simplify_symbol(Simplifier& s, Item item) {
  const trace::NodeId written = item.row;
  substitute_in(s, item);
  const auto& let = std::get<LetSymbol>(item.statement.form);
  s.typing().define(let.symbol, s.types.of_data(s.terms, let.data));
  s.append(item.statement, item.row);
  s.record(Rule::keep_binding,
           {.focus = item.row, .origin = item.statement.origin, .is_minor = item.row == written},
           [&](Phrasebook& words) { return words.say("{0} holds {1}.", let.symbol, words.data(let.data)); });
}

auto simplify_primitive(Binding& let) -> bool {
  switch (let.primitive.op) {
    case Op::untag_imm:
    case Op::unbox_number:
    case Op::block_load:
    case Op::array_load:
    case Op::project_value_slot:
    case Op::project_function_slot:
      return simplify_projection(let);
    case Op::phys_eq:
    case Op::phys_ne:
    case Op::is_int:
    case Op::get_tag:
    case Op::is_flat_float_array:
    case Op::is_boxed_float:
    case Op::array_length:
    case Op::string_length:
      return simplify_inspection(let);
    case Op::box_number:
    case Op::make_block:
    case Op::make_array:
    case Op::duplicate:
      return simplify_allocation(let);
    case Op::string_load:
      return let.primitive.mutability == Mutability::immutable ? stay_for_reuse(let, {}) : let.stay({});
    case Op::block_set:
    case Op::array_set:
    case Op::bytes_set:
    case Op::end_region:
    case Op::end_try_region:
    case Op::poll:
      return let.stay(let.s.terms.tagged(0));
    case Op::my_region:
    case Op::begin_region:
    case Op::begin_try_region:
    case Op::opaque:
    case Op::atomic_load:
    case Op::atomic_exchange:
    case Op::atomic_compare_and_set:
    case Op::atomic_fetch_and_add:
    case Op::domain_local_state:
      return let.stay({});
    default:
      return simplify_arithmetic(let);
  }
}

}  // namespace

auto reuse_common_subexpression(Binding& let) -> bool {
  const Simple earlier = let.s.env.find_cse(let.operation());
  return earlier && let.become(Rule::reuse_expression, earlier, [&](Phrasebook& words, Atom written) {
    return words.say("{0} has been worked out already, as {1}{2}.", written, earlier,
                     let.substitutions(words));
  });
}

auto stay_for_reuse(Binding& let, Type result) -> bool {
  if (std::ranges::none_of(let.args, &Simple::is_var)) return let.stay(result);
  return reuse_common_subexpression(let) ||
         let.stay(result, [&] { let.s.env.add_cse(let.operation(), let.var); });
}

auto simplify_statement(Simplifier& s, Item item) -> bool {
  const auto& form = item.statement.form;
  if (std::holds_alternative<LetPrimitive>(form)) {
    Binding let(s, item);
    simplify_primitive(let);
    return !let.is_unreachable();
  }
  if (std::holds_alternative<LetSimple>(form)) {
    simplify_alias(s, item);
  } else if (std::holds_alternative<LetPhantom>(form)) {
    substitute_in(s, item);
    s.append(item.statement, item.row);
  } else if (std::holds_alternative<LetSymbol>(form)) {
    simplify_symbol(s, item);
  } else {
    ensure(std::holds_alternative<LetClosures>(form), "code is defined only at the start of a unit");
    substitute_in(s, item);
    // The toplevel's static closures were finished by its first pass.
    if (s.repeats_toplevel && !is_allocated(s.terms, std::get<LetClosures>(form))) {
      s.append(item.statement, item.row);
    } else {
      simplify_closures(s, item);
    }
  }
  return true;
}

}  // namespace flambdascope
