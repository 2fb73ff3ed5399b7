#include "types/provers.h"

#include <algorithm>

#include "types/join.h"

namespace flambdascope {
namespace {

auto project_field(const TypingEnv& env, const Variant& variant, const Primitive& load) -> Type {
  const auto field_of = [&](const BlockCase& block) {
    if (!may_have_field(block, load)) return Type::bottom();
    return load.index < block.fields.size && block.kind == load.kind ? env.types()[block.fields][load.index]
                                                                     : Type{};
  };
  const auto cases = env.types()[variant.cases];
  if (cases.size() == 1) return field_of(cases[0]);
  std::vector<TypeAt> fields;
  for (const BlockCase& block : cases) fields.push_back({&env, field_of(block)});
  return join(fields);
}

auto project_slot(const TypingEnv& env, Closure closure, const Primitive& projection) -> Type {
  if (projection.op == Op::project_value_slot) {
    // Slots are made in order, so a closure's captures are sorted.
    const auto captures = env.types()[closure.captures];
    const auto found =
        std::ranges::lower_bound(captures, ValueSlotId{projection.index}, {}, &CaptureType::slot);
    return found != captures.end() && found->slot.index == projection.index ? found->type : Type{};
  }
  const auto functions = env.terms()[closure.functions];
  const auto found = std::ranges::find(functions, FunctionSlotId{projection.index}, &ClosureFunction::slot);
  if (found == functions.end()) return {};
  closure.position = static_cast<uint32_t>(found - functions.begin());
  const Type named = closure.siblings.empty() ? Type{} : env.types()[closure.siblings][closure.position];
  return named.is_unknown() ? env.types().add(closure) : named;
}

auto are_disjoint(const std::optional<std::vector<int64_t>>& first,
                  const std::optional<std::vector<int64_t>>& second) -> bool {
  return first && second && std::ranges::none_of(*first, [&](int64_t value) {
           return std::ranges::binary_search(*second, value);
         });
}

}  // namespace

auto contains(const TypingEnv& env, const Numbers& numbers, Simple constant) -> bool {
  const Terms& terms = env.terms();
  return std::ranges::binary_search(env.types()[numbers.values], terms.value_of(constant), {},
                                    [&](Type value) { return terms.value_of(value.alias()); });
}

auto may_have_field(const BlockCase& block, const Primitive& load) -> bool {
  return !block.has_exact_size || load.index < block.fields.size;
}

auto possible_numbers(const TypingEnv& env, Type type, size_t most) -> std::optional<std::vector<int64_t>> {
  type = env.expand(type);
  if (type.is_unknown()) return std::nullopt;
  if (type.is_bottom()) return std::vector<int64_t>{};
  if (type.is_alias()) return std::vector{env.terms().value_of(type.alias())};

  const Head& head = env.types()[type];
  if (const auto* variant = std::get_if<Variant>(&head)) {
    return variant->cases.empty() ? possible_numbers(env, variant->immediates, most) : std::nullopt;
  }
  if (const auto* relation = std::get_if<Relation>(&head)) {
    if (relation->op == Op::get_tag) return possible_tags(env, relation->subject);
    const auto is_int = prove_is_int(env, relation->subject);
    return is_int ? std::vector<int64_t>{*is_int ? 1 : 0} : std::vector<int64_t>{0, 1};
  }
  const auto* numbers = std::get_if<Numbers>(&head);
  if (numbers == nullptr || numbers->values.size > most) return std::nullopt;
  std::vector<int64_t> values;
  for (const Type value : env.types()[numbers->values]) values.push_back(env.terms().value_of(value.alias()));
  return values;
}

auto prove_is_int(const TypingEnv& env, Type type) -> std::optional<bool> {
  if (type.is_alias() && !env.canonical(type.alias()).is_var()) return env.canonical(type.alias()).is_const();
  const Head head = env.head(type);
  if (std::holds_alternative<Unknown>(head) || std::holds_alternative<Bottom>(head)) return std::nullopt;
  const auto* variant = std::get_if<Variant>(&head);
  if (variant == nullptr || variant->immediates.is_bottom()) return false;
  return variant->cases.empty() ? std::optional(true) : std::nullopt;
}

auto prove_number_kind(const TypingEnv& env, Simple operand) -> std::optional<Kind> {
  const Head head = env.head(operand);
  if (const auto* boxed = std::get_if<BoxedNumber>(&head)) return boxed->kind;
  return prove_is_int(env, operand).value_or(false) ? std::optional(Kind::value) : std::nullopt;
}

auto possible_tags(const TypingEnv& env, Type type) -> std::optional<std::vector<int64_t>> {
  const Head head = env.head(type);
  const auto* variant = std::get_if<Variant>(&head);
  if (variant == nullptr) return std::nullopt;
  std::vector<int64_t> tags;
  for (const BlockCase& block : env.types()[variant->cases]) {
    if (block.tag == BlockCase::any_tag) return std::nullopt;
    tags.push_back(block.tag);
  }
  return tags;
}

auto prove_physical_equality(const TypingEnv& env, Simple first, Simple second) -> std::optional<bool> {
  if (env.canonical(first) == env.canonical(second)) return true;
  const Head one = env.head(first);
  const Head other = env.head(second);
  const auto* variant = std::get_if<Variant>(&one);
  const auto* other_variant = std::get_if<Variant>(&other);
  if (variant == nullptr || other_variant == nullptr) {
    const auto is_int = prove_is_int(env, first);
    const auto other_is_int = prove_is_int(env, second);
    return is_int && other_is_int && *is_int != *other_is_int ? std::optional(false) : std::nullopt;
  }

  constexpr size_t most = 64;
  const bool differ_as_integers = variant->immediates.is_bottom() || other_variant->immediates.is_bottom() ||
                                  are_disjoint(possible_numbers(env, variant->immediates, most),
                                               possible_numbers(env, other_variant->immediates, most));
  const bool are_different =
      differ_as_integers && (variant->cases.empty() || other_variant->cases.empty() ||
                             are_disjoint(possible_tags(env, first), possible_tags(env, second)));
  return are_different ? std::optional(false) : std::nullopt;
}

auto project(const TypingEnv& env, Type whole, const Primitive& primitive) -> Type {
  const Head head = env.head(whole);
  if (std::holds_alternative<Bottom>(head)) return Type::bottom();
  if (const auto* variant = std::get_if<Variant>(&head)) {
    if (primitive.op == Op::untag_imm) return variant->immediates;
    if (variant->cases.empty()) return Type::bottom();
    return primitive.op == Op::block_load ? project_field(env, *variant, primitive) : Type{};
  }
  if (const auto* boxed = std::get_if<BoxedNumber>(&head)) {
    return primitive.op == Op::unbox_number && primitive.kind == boxed->kind ? boxed->content : Type{};
  }
  const auto* closure = std::get_if<Closure>(&head);
  const bool is_slot = primitive.op == Op::project_value_slot || primitive.op == Op::project_function_slot;
  return closure != nullptr && is_slot ? project_slot(env, *closure, primitive) : Type{};
}

}  // namespace flambdascope
