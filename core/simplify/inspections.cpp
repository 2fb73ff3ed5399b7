// Questions about a value that its type may answer: what it is, how long it is, whether it is another.
//
//   let p = block 0 (a) in let t = is_int p    becomes    let t = 0
#include "simplify/binding.h"
#include "types/describe.h"
#include "types/provers.h"

namespace flambdascope {
namespace {

using trace::Atom;
using trace::Phrasebook;

auto answer(Binding& let, Simple value) -> bool {
  return let.become(Rule::answer_test, value, [&](Phrasebook& words, Atom written) {
    TypingEnv& env = let.s.typing();
    const auto subject = std::ranges::find_if_not(let.args, &Simple::is_const);
    if (subject == let.args.end() || (let.args.size() == 2 && let.args[0] == let.args[1])) {
      return words.say("{0} is {1}{2}.", written, value, let.substitutions(words));
    }
    return words.say("{0} is {1}, because {2} has the type: {3}.", written, value, *subject,
                     describe(env.store(), env.expand(*subject)));
  });
}

// Ends a test whose result is a naked boolean.
auto decide(Binding& let, std::optional<bool> truth, Type otherwise) -> bool {
  return (truth && answer(let, let.s.terms.naked(*truth ? 1 : 0))) || stay_for_reuse(let, otherwise);
}

auto is_flat_float_array(const Head& head) -> std::optional<bool> {
  const auto* array = std::get_if<Array>(&head);
  if (array == nullptr || array->element == ArrayKind::generic) return std::nullopt;
  return array->element == ArrayKind::floats;
}

auto is_boxed_float(const Head& head) -> std::optional<bool> {
  if (const auto* boxed = std::get_if<BoxedNumber>(&head)) return boxed->kind == Kind::float64;
  return std::nullopt;
}

auto simplify_is_boxed_float(Binding& let) -> bool {
  const TypingEnv& env = let.s.typing();
  const Head head = env.head(let.args[0]);
  std::optional<bool> truth = is_boxed_float(head);
  // A block of any tag could be a float.
  const bool is_something_else =
      std::holds_alternative<Variant>(head)
          ? possible_tags(env, let.args[0]).has_value()
          : prove_is_int(env, let.args[0]).has_value() && !std::holds_alternative<Unknown>(head);
  if (!truth && is_something_else) truth = false;
  return decide(let, truth, let.s.types.naked_boolean(let.s.terms));
}

auto simplify_length(Binding& let) -> bool {
  Simplifier& s = let.s;
  const Head head = s.typing().head(let.args[0]);
  Type length;
  if (const auto* array = std::get_if<Array>(&head); array != nullptr && let.primitive.op == Op::array_length)
    length = array->length;
  if (const auto* string = std::get_if<String>(&head);
      string != nullptr && let.primitive.op == Op::string_length)
    length = string->length;
  const Simple known = s.typing().simple_for(length);
  if (known && answer(let, known)) return true;
  const Type fallback = let.primitive.op == Op::array_length ? s.types.any_integer() : Type{};
  return stay_for_reuse(let, known || length.is_unknown() ? fallback : length);
}

}  // namespace

auto simplify_inspection(Binding& let) -> bool {
  Simplifier& s = let.s;
  const TypingEnv& env = s.typing();
  const Op op = let.primitive.op;
  const Simple subject = let.args[0];
  switch (op) {
    case Op::is_int:
      return decide(let, prove_is_int(env, subject), s.types.add(Relation{op, subject}));
    case Op::get_tag: {
      const auto tags = possible_tags(env, subject);
      if (tags && tags->empty() && let.become_invalid()) return true;
      if (tags && tags->size() == 1 && answer(let, s.terms.naked(tags->front()))) return true;
      return stay_for_reuse(let, s.types.add(Relation{op, subject}));
    }
    case Op::is_flat_float_array:
      return decide(let, is_flat_float_array(env.head(subject)), s.types.naked_boolean(s.terms));
    case Op::is_boxed_float:
      return simplify_is_boxed_float(let);
    case Op::phys_eq:
    case Op::phys_ne: {
      compare_directly(let, op == Op::phys_eq ? Op::int_eq : Op::int_ne);
      if (let.primitive.op != op) return simplify_arithmetic(let);
      std::optional<bool> truth = prove_physical_equality(env, subject, let.args[1]);
      if (truth && op == Op::phys_ne) truth = !*truth;
      return decide(let, truth, s.types.naked_boolean(s.terms));
    }
    default:
      return simplify_length(let);
  }
}

}  // namespace flambdascope
