// Taking a part out of a value whose type may already hold it: fields, slots, unboxing and untagging.
//
//   let p = block 0 (a, 4) in let x = field 1 p    becomes    let x = 4
#include "simplify/binding.h"
#include "simplify/specialise/specialise.h"
#include "types/meet.h"
#include "types/provers.h"

namespace flambdascope {
namespace {

using trace::Atom;
using trace::Phrasebook;

auto rule_for(Op op) -> Rule {
  if (op == Op::untag_imm || op == Op::unbox_number) return Rule::unwrap_known;
  return op == Op::block_load || op == Op::array_load ? Rule::project_field : Rule::project_closure;
}

auto take_known_part(Binding& let, Simple part) -> bool {
  return let.become(rule_for(let.primitive.op), part, [&](Phrasebook& words, Atom written) {
    const Op op = let.primitive.op;
    const char* const reason =
        op == Op::untag_imm                   ? "{0} is {1}: {2} is known to be that number, tagged."
        : op == Op::unbox_number              ? "{0} is {1}: {2} is known to be that number in a box."
        : rule_for(op) == Rule::project_field ? "{0} is {1}: the type of {2} says what it holds there."
                                              : "{0} is {1}: the type of the closure {2} says what it holds.";
    return words.say(reason, written, part, let.args[0]);
  });
}

auto element_type(Binding& let) -> Type {
  const Head head = let.s.typing().head(let.args[0]);
  const auto* array = std::get_if<Array>(&head);
  if (array == nullptr || !let.args[1].is_const() ||
      (array->element == ArrayKind::floats) != (let.primitive.kind == Kind::float64)) {
    return {};
  }
  const auto index = static_cast<uint64_t>(let.s.terms.value_of(let.args[1]));
  return index < array->elements.size ? let.s.types[array->elements][static_cast<size_t>(index)] : Type{};
}

// Putting the parts back together gives the original, which need not be made again.
void add_inverse_equation(Binding& let) {
  Simplifier& s = let.s;
  const Simple whole = let.args[0];
  const Simple part = let.var;
  if (let.primitive.op == Op::untag_imm)
    return s.env.add_cse(s.store.intern({.op = Op::tag_imm}, {&part, 1}), whole);
  // The copy may be meant to outlive the original's region.
  if (s.terms.may_be_on_stack(whole)) return;
  if (let.primitive.op == Op::unbox_number) {
    return s.env.add_cse(s.store.intern({.op = Op::box_number, .kind = let.primitive.kind}, {&part, 1}),
                         whole);
  }

  const Head head = s.typing().head(whole);
  const auto* variant = std::get_if<Variant>(&head);
  if (variant == nullptr || variant->cases.size != 1) return;
  const BlockCase& block = s.types[variant->cases][0];
  if (!block.has_exact_size || block.tag == BlockCase::any_tag) return;
  std::vector<Simple> fields;
  for (const Type field : s.types[block.fields]) {
    fields.push_back(s.typing().simple_for(field));
    if (!fields.back()) return;
  }
  s.env.add_cse(
      s.store.intern({.op = Op::make_block, .kind = block.kind, .index = static_cast<uint32_t>(block.tag)},
                     fields),
      whole);
}

// Whether toplevel code here could load from the symbol. An earlier round has typed ones that are yet to be
// defined.
auto is_filled_by_now(const Simplifier& s, SymbolId symbol) -> bool {
  const Type type = s.types.symbols.get(symbol);
  return s.terms[symbol].unit == s.unit ? Types::is_scratch(type) : !type.is_unknown();
}

void learn_from(Binding& let) {
  Simplifier& s = let.s;
  const Op op = let.primitive.op;
  const bool is_slot = rule_for(op) == Rule::project_closure;
  if (is_slot || op == Op::array_load) {
    s.env.add_cse(let.operation(), let.var);
  } else {
    learn_projection(s.typing(), let.args[0], let.primitive, let.var);
    add_inverse_equation(let);
  }
  const bool loads_value =
      op == Op::project_value_slot || (op == Op::block_load && let.primitive.kind == Kind::value);
  // Derived code may be called from earlier in the toplevel than where it was first asked for.
  const bool may_be_lifted = s.specialisations->depth == 0;
  if (loads_value && let.args[0].is_symbol() && !s.context().at_unit_toplevel && may_be_lifted &&
      is_filled_by_now(s, let.args[0].symbol())) {
    s.env.add_symbol_projection(let.var, let.operation());
  }
}

}  // namespace

auto simplify_projection(Binding& let) -> bool {
  Simplifier& s = let.s;
  const Op op = let.primitive.op;
  const Type fallback = let.primitive.immediate ? s.types.any_integer() : Type{};
  const bool is_load = op == Op::block_load || op == Op::array_load;
  if (is_load && let.primitive.mutability == Mutability::mutable_) return let.stay(fallback);

  const Type part =
      op == Op::array_load ? element_type(let) : project(s.typing(), let.args[0], let.primitive);
  if (s.typing().expand(part).is_bottom()) return let.become_invalid() || let.stay({});
  // If the gate keeps the load, its result must not be known either, or it would be replaced all the same.
  if (const Simple known = s.typing().simple_for(part)) return take_known_part(let, known) || let.stay({});
  if ((op == Op::array_load || rule_for(op) == Rule::project_closure) && reuse_common_subexpression(let))
    return true;
  return let.stay(part.is_unknown() ? fallback : part, [&] { learn_from(let); });
}

}  // namespace flambdascope
