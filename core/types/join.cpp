#include "types/join.h"

#include <algorithm>
#include <map>

#include "types/meet.h"
#include "types/provers.h"

namespace flambdascope {
namespace {

using Sides = std::vector<TypeAt>;

constexpr uint32_t deepest_join = 5;
// Depth alone would still allow (tags × fields)⁵ new heads for one parameter.
constexpr uint32_t most_new_heads = 400;

// A name that has the side's value on every side. It need not be canonical on each: where one side knows
// that x is 5 and passes 5, and another passes x, the join is x.
auto common_alias(const Sides& sides) -> Simple {
  if (!std::ranges::all_of(sides, &Type::is_alias, &TypeAt::type)) return {};
  const auto canonical = [](const TypeAt& side) { return side.env->canonical(side.type.alias()); };
  const auto variable =
      std::ranges::find_if(sides, [&](const TypeAt& side) { return canonical(side).is_var(); });
  const Simple candidate = canonical(variable == sides.end() ? sides.front() : *variable);
  const auto agrees = [&](const TypeAt& side) { return side.env->canonical(candidate) == canonical(side); };
  return std::ranges::all_of(sides, agrees) ? candidate : Simple{};
}

class Joiner {
 public:
  explicit Joiner(const TypingEnv& any) : terms_(any.terms()), types_(any.types()) {}

  auto join(Sides sides, uint32_t depth) -> Type {
    std::erase_if(sides, [](const TypeAt& side) { return side.env->expand(side.type).is_bottom(); });
    if (sides.empty()) return Type::bottom();
    if (const Simple alias = common_alias(sides)) return alias;
    for (TypeAt& side : sides) {
      side.type = side.env->expand(side.type);
      if (side.type.is_unknown()) return {};
    }
    if (std::ranges::all_of(sides, [&](const TypeAt& side) { return side.type == sides[0].type; }))
      return sides[0].type;
    if (depth == deepest_join || ++new_heads_ > most_new_heads) return {};
    return join_heads(sides, depth + 1);
  }

 private:
  // Each side's head, if all are of one form.
  template <class Form>
  static auto heads_as(const Sides& sides) -> std::vector<Form> {
    std::vector<Form> heads;
    for (const TypeAt& side : sides) {
      const Head head = side.env->head(side.type);
      if (!std::holds_alternative<Form>(head)) return {};
      heads.push_back(std::get<Form>(head));
    }
    return heads;
  }
  // The join of one part of each side.
  template <class Part>
  auto join_part(const Sides& sides, uint32_t depth, Part part_of) -> Type {
    Sides parts = sides;
    for (size_t i = 0; i < sides.size(); ++i) parts[i].type = part_of(i);
    return join(std::move(parts), depth);
  }
  template <class Form, class Member>
  static auto all_agree(const std::vector<Form>& heads, Member member) -> bool {
    return std::ranges::all_of(heads, [&](const Form& head) { return head.*member == heads[0].*member; });
  }

  auto join_heads(const Sides& sides, uint32_t depth) -> Type {
    if (const auto variants = heads_as<Variant>(sides); !variants.empty())
      return join_variants(sides, variants, depth);
    if (const auto boxes = heads_as<BoxedNumber>(sides); !boxes.empty()) {
      if (!all_agree(boxes, &BoxedNumber::kind)) return {};
      return types_.add(
          BoxedNumber{boxes[0].kind, join_part(sides, depth, [&](size_t i) { return boxes[i].content; })});
    }
    if (const auto closures = heads_as<Closure>(sides); !closures.empty())
      return join_closures(sides, closures, depth);
    if (const auto strings = heads_as<String>(sides); !strings.empty()) {
      return types_.add(
          String{.length = join_part(sides, depth, [&](size_t i) { return strings[i].length; })});
    }
    if (const auto arrays = heads_as<Array>(sides); !arrays.empty()) {
      return types_.add(
          Array{.element = all_agree(arrays, &Array::element) ? arrays[0].element : ArrayKind::generic,
                .length = join_part(sides, depth, [&](size_t i) { return arrays[i].length; })});
    }
    return heads_as<MutableBlock>(sides).empty() ? join_numbers(sides) : sides[0].type;
  }

  auto join_numbers(const Sides& sides) -> Type {
    std::vector<int64_t> values;
    std::optional<Kind> kind;
    for (const TypeAt& side : sides) {
      const Head head = side.env->head(side.type);
      const auto* numbers = std::get_if<Numbers>(&head);
      const Type sample = numbers != nullptr ? types_[numbers->values][0] : side.type;
      if (!sample.is_alias() && !std::holds_alternative<Relation>(head)) return {};
      const Kind own = sample.is_alias() ? terms_.kind_of(sample.alias()) : Kind::immediate;
      const auto possible = possible_numbers(*side.env, side.type);
      if (!possible || own == Kind::value || kind.value_or(own) != own) return {};
      kind = own;
      values.insert(values.end(), possible->begin(), possible->end());
    }
    return types_.one_of(terms_, *kind, std::move(values));
  }

  auto join_variants(const Sides& sides, const std::vector<Variant>& variants, uint32_t depth) -> Type {
    const auto has_any_tag = [&](const Variant& variant) {
      return !variant.cases.empty() && types_[variant.cases][0].tag == BlockCase::any_tag;
    };
    const bool forgets_tags = std::ranges::any_of(variants, has_any_tag);
    std::map<int16_t, std::pair<Sides, std::vector<BlockCase>>> by_tag;
    for (size_t i = 0; i < sides.size(); ++i) {
      for (const BlockCase& block : types_[variants[i].cases]) {
        auto& [with_tag, blocks] = by_tag[forgets_tags ? BlockCase::any_tag : block.tag];
        with_tag.push_back(sides[i]);
        blocks.push_back(block);
      }
    }

    std::vector<BlockCase> cases;
    for (const auto& [tag, group] : by_tag)
      cases.push_back(join_blocks(tag, group.first, group.second, depth));
    // The untagged number is the same value, and no deeper.
    const Type immediates = join_part(sides, depth - 1, [&](size_t i) { return variants[i].immediates; });
    return types_.add(Variant{immediates, types_.list(cases)});
  }

  auto join_blocks(int16_t tag, const Sides& sides, const std::vector<BlockCase>& blocks, uint32_t depth)
      -> BlockCase {
    if (!all_agree(blocks, &BlockCase::kind)) return {.tag = tag};
    const auto size_of_block = [](const BlockCase& block) { return block.fields.size; };
    const auto [smallest, largest] = std::ranges::minmax(blocks, {}, size_of_block);
    std::vector<Type> fields;
    for (uint32_t field = 0; field < smallest.fields.size; ++field) {
      fields.push_back(join_part(sides, depth, [&](size_t i) { return types_[blocks[i].fields][field]; }));
    }
    const bool is_exact = smallest.fields.size == largest.fields.size &&
                          std::ranges::all_of(blocks, &BlockCase::has_exact_size);
    return {tag, is_exact, blocks[0].kind, types_.list(fields)};
  }

  auto join_closures(const Sides& sides, const std::vector<Closure>& closures, uint32_t depth) -> Type {
    const Closure& first = closures[0];
    std::vector<ClosureFunction> functions(terms_[first.functions].begin(), terms_[first.functions].end());
    for (const Closure& closure : closures) {
      const auto theirs = terms_[closure.functions];
      if (closure.position != first.position ||
          !std::ranges::equal(theirs, functions, {}, &ClosureFunction::slot, &ClosureFunction::slot)) {
        return {};
      }
      for (size_t i = 0; i < functions.size(); ++i) {
        functions[i].code = common_ancestor(terms_, functions[i].code, theirs[i].code);
        if (!functions[i].code) return {};
      }
    }

    std::vector<CaptureType> captures;
    for (const CaptureType& capture : types_[first.captures]) {
      const Primitive projection{.op = Op::project_value_slot, .index = capture.slot.index};
      const auto slot_of = [&](size_t i) { return project(*sides[i].env, sides[i].type, projection); };
      captures.push_back({capture.slot, join_part(sides, depth, slot_of)});
    }
    return types_.add(Closure{
        .functions = terms_.list(functions), .position = first.position, .captures = types_.list(captures)});
  }

  Terms& terms_;
  Types& types_;
  uint32_t new_heads_ = 0;
};

}  // namespace

auto join(std::span<const TypeAt> sides) -> Type {
  if (sides.empty()) return Type::bottom();
  return Joiner(*sides[0].env).join({sides.begin(), sides.end()}, 0);
}

auto join_refinements(TypingEnv& result, const TypingEnv& fork, std::span<const TypingEnv* const> uses)
    -> uint32_t {
  // Only a name that every use has refined can be refined here, so the shortest history has them all.
  const TypingEnv* shortest = *std::ranges::min_element(uses, {}, &TypingEnv::refinement_count);
  uint32_t kept = 0;
  Sides sides;
  for (const uint32_t bits : shortest->refined_since(fork)) {
    const Simple name = Simple::from_bits(bits);
    const Type before = fork.type_of(name);
    sides.clear();
    for (const TypingEnv* use : uses) {
      if (use->type_of(name) == before) break;
      sides.push_back({use, use->type_of(name)});
    }
    if (sides.size() < uses.size() || result.canonical(name) != name) continue;

    // A meet, since the join may have cut short what the fork knew.
    const Type joined = join(sides);
    TypingEnv learnt = result;
    if (joined.is_unknown() || !add_equation(learnt, name, joined)) continue;
    kept += learnt.refinement_count() != result.refinement_count() ? 1 : 0;
    result = learnt;
  }
  return kept;
}

auto common_ancestor(const Terms& terms, CodeId first, CodeId second) -> CodeId {
  // A newer version always has the greater id.
  while (first && second && first != second) {
    CodeId& newer = first > second ? first : second;
    newer = terms[newer].newer_version_of;
  }
  return first == second ? first : CodeId{};
}

}  // namespace flambdascope
