#include "types/meet.h"

#include <algorithm>

#include "types/provers.h"

namespace flambdascope {
namespace {

// Of the ways that a variant could be, those that survive a meet. What one implies holds only if it is the
// only one left, so each is tried on a copy of the environment.
class Alternatives {
 public:
  explicit Alternatives(TypingEnv& env) : env_(env), survivor_(env) {}

  template <class Try>
  auto attempt(Try try_on) -> bool {
    TypingEnv copy = env_;
    if (!try_on(copy)) return false;
    survivor_ = copy;
    ++count_;
    return true;
  }
  // Says whether any is left.
  auto conclude() -> bool {
    if (count_ == 1) env_ = survivor_;
    return count_ > 0;
  }

 private:
  TypingEnv& env_;
  TypingEnv survivor_;
  uint32_t count_ = 0;
};

auto meet_cases(TypingEnv& env, BlockCase longer, BlockCase shorter) -> std::optional<BlockCase> {
  if (longer.fields.size < shorter.fields.size) std::swap(longer, shorter);
  if (shorter.has_exact_size && shorter.fields.size < longer.fields.size) return std::nullopt;
  BlockCase result{std::max(longer.tag, shorter.tag), longer.has_exact_size || shorter.has_exact_size,
                   longer.kind, longer.fields};
  if (shorter.fields.empty() || shorter.kind != longer.kind) return result;

  Types& types = env.types();
  std::vector<Type> fields(types[longer.fields].begin(), types[longer.fields].end());
  for (uint32_t i = 0; i < shorter.fields.size; ++i) {
    fields[i] = meet(env, fields[i], types[shorter.fields][i]);
    if (fields[i].is_bottom()) return std::nullopt;
  }
  if (!std::ranges::equal(fields, types[longer.fields])) result.fields = types.list(fields);
  return result;
}

auto is_same_case(const BlockCase& a, const BlockCase& b) -> bool {
  return a.tag == b.tag && a.has_exact_size == b.has_exact_size && a.fields.size == b.fields.size &&
         (a.fields.empty() || a.fields.first == b.fields.first);
}

auto meet_variants(TypingEnv& env, Type old, const Variant& first, const Variant& second) -> Type {
  Types& types = env.types();
  Alternatives alternatives(env);
  Type immediates;
  alternatives.attempt([&](TypingEnv& copy) {
    immediates = meet(copy, first.immediates, second.immediates);
    return !immediates.is_bottom();
  });

  std::vector<BlockCase> cases;
  for (const BlockCase& one : types[first.cases]) {
    for (const BlockCase& other : types[second.cases]) {
      if (one.tag != other.tag && one.tag != BlockCase::any_tag && other.tag != BlockCase::any_tag) continue;
      alternatives.attempt([&](TypingEnv& copy) {
        const auto both = meet_cases(copy, one, other);
        if (both) cases.push_back(*both);
        return both.has_value();
      });
    }
  }
  if (!alternatives.conclude()) return Type::bottom();
  if (immediates == first.immediates && std::ranges::equal(cases, types[first.cases], is_same_case))
    return old;
  return types.add(Variant{immediates, types.list(cases)});
}

auto meet_numbers(TypingEnv& env, const Numbers& first, const Numbers& second) -> Type {
  std::vector<int64_t> common;
  for (const Type value : env.types()[first.values]) {
    if (contains(env, second, value.alias())) common.push_back(env.terms().value_of(value.alias()));
  }
  return env.types().one_of(env.terms(), env.terms().kind_of(env.types()[first.values][0].alias()), common);
}

// Heads of different forms contradict each other only if one is an integer and the other a pointer. OCaml's
// own library looks at closures and lazy values as plain blocks, and bottom would delete that code.
auto meet_heads(TypingEnv& env, Type first, Type second) -> Type {
  const Head& one = env.types()[first];
  const Head& other = env.types()[second];
  const auto* variant = std::get_if<Variant>(&one);
  const auto* other_variant = std::get_if<Variant>(&other);
  if (variant != nullptr && other_variant != nullptr)
    return meet_variants(env, first, *variant, *other_variant);
  if (variant != nullptr) return variant->cases.empty() ? Type::bottom() : second;
  if (other_variant != nullptr) return other_variant->cases.empty() ? Type::bottom() : first;
  if (one.index() != other.index()) return std::holds_alternative<Relation>(other) ? second : first;

  if (const auto* numbers = std::get_if<Numbers>(&one))
    return meet_numbers(env, *numbers, std::get<Numbers>(other));
  if (const auto* boxed = std::get_if<BoxedNumber>(&one);
      boxed != nullptr && boxed->kind == std::get<BoxedNumber>(other).kind) {
    const Type content = meet(env, boxed->content, std::get<BoxedNumber>(other).content);
    if (content.is_bottom()) return content;
    return content == boxed->content ? first : env.types().add(BoxedNumber{boxed->kind, content});
  }
  if (const auto* array = std::get_if<Array>(&one);
      array != nullptr && array->element == ArrayKind::generic) {
    const ArrayKind element = std::get<Array>(other).element;
    return element == ArrayKind::generic ? first
                                         : env.types().add(Array{element, array->length, array->elements});
  }
  return first;
}

// What it says of the subject that a relation has this value.
auto narrow_subject(TypingEnv& env, const Relation& relation, int64_t value) -> bool {
  Types& types = env.types();
  if (relation.op == Op::get_tag) {
    return value >= 0 && value <= UINT8_MAX &&
           add_equation(env, relation.subject, types.block({.tag = static_cast<int16_t>(value)}));
  }
  return (value == 0 || value == 1) &&
         add_equation(env, relation.subject, value == 1 ? types.any_integer() : types.block({}));
}

// Whether a constant can have a type that is no alias.
auto admits(TypingEnv& env, Type type, Simple constant) -> bool {
  if (!type.is_head()) return type.is_unknown();
  const Head& head = env.types()[type];
  const int64_t value = env.terms().value_of(constant);
  if (const auto* numbers = std::get_if<Numbers>(&head)) return contains(env, *numbers, constant);
  if (const auto* relation = std::get_if<Relation>(&head)) return narrow_subject(env, *relation, value);
  const auto* variant = std::get_if<Variant>(&head);
  return variant != nullptr && !meet(env, variant->immediates, env.terms().naked(value)).is_bottom();
}

// Puts the classes of two canonical names together.
auto merge(TypingEnv& env, Simple kept, Simple demoted) -> bool {
  if (kept == demoted) return true;
  if (!env.precedes(kept, demoted)) std::swap(kept, demoted);
  // Two symbols for equal immutable data may stand for the same value.
  if (!demoted.is_var()) return kept.is_symbol() && demoted.is_symbol();
  const Type old = env.type_of(demoted);
  env.refine(demoted, kept);
  return add_equation(env, kept, old);
}

}  // namespace

auto add_equation(TypingEnv& env, Simple name, Type type) -> bool {
  name = env.canonical(name);
  if (type.is_alias()) return merge(env, name, env.canonical(type.alias()));
  if (name.is_const()) return admits(env, type, name);
  const Type old = env.type_of(name);
  const Type both = meet(env, old, type);
  if (both.is_bottom()) return false;
  if (both.is_alias()) return merge(env, name, both.alias());
  if (both != old) env.refine(name, both);
  return true;
}

auto meet(TypingEnv& env, Type first, Type second) -> Type {
  if (first.is_bottom() || second.is_bottom()) return Type::bottom();
  if (first.is_unknown()) return second;
  if (second.is_unknown() || first == second) return first;
  if (first.is_alias()) return add_equation(env, first.alias(), second) ? first : Type::bottom();
  if (second.is_alias()) return add_equation(env, second.alias(), first) ? second : Type::bottom();
  return meet_heads(env, first, second);
}

void learn_projection(TypingEnv& env, Simple whole, const Primitive& primitive, VarId part) {
  Types& types = env.types();
  whole = env.canonical(whole);
  if (whole.is_const()) return;
  const Head head = env.head(whole);
  const auto* variant = std::get_if<Variant>(&head);
  const bool is_open = variant != nullptr || std::holds_alternative<Unknown>(head);
  if (primitive.op == Op::unbox_number) {
    if (is_open || std::holds_alternative<BoxedNumber>(head))
      env.refine(whole, types.add(BoxedNumber{primitive.kind, Simple(part)}));
    return;
  }
  if (!is_open) return;
  if (primitive.op == Op::untag_imm) return env.refine(whole, types.tagged(Simple(part)));

  std::vector<BlockCase> cases(1);
  if (variant != nullptr) cases.assign(types[variant->cases].begin(), types[variant->cases].end());
  std::erase_if(cases, [&](const BlockCase& block) { return !may_have_field(block, primitive); });
  for (BlockCase& block : cases) {
    if (!block.fields.empty() && block.kind != primitive.kind) continue;
    std::vector<Type> fields(types[block.fields].begin(), types[block.fields].end());
    fields.resize(std::max<size_t>(fields.size(), primitive.index + 1));
    // Among several cases, `part` has the join of their fields' types, which says less than each.
    if (cases.size() == 1 || fields[primitive.index].is_unknown()) fields[primitive.index] = Simple(part);
    block.kind = primitive.kind;
    block.fields = types.list(fields);
  }
  env.refine(whole, types.add(Variant{Type::bottom(), types.list(cases)}));
}

}  // namespace flambdascope
