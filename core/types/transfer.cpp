#include "types/transfer.h"

#include <algorithm>

#include "support/overloaded.h"

namespace flambdascope {
namespace {

// Data that is built at run time, such as a long list, can be described to any depth.
constexpr uint32_t deepest_copy = 24;

}  // namespace

auto TypeTransfer::copy(Type type, uint32_t depth) -> Type {
  if (type.is_alias() && type.alias().is_var()) {
    if (const Simple replacement = rules_.replace(type.alias().var())) return replacement;
    const Type known = env_.type_of(type.alias());
    return known.is_alias() || known.is_head() ? copy(known, depth) : Type{};
  }
  if (type.is_alias())
    return type.alias().is_const() || rules_.has_symbol(type.alias().symbol()) ? type : Type{};
  if (!type.is_head() || (rules_.keeps_exported && !Types::is_scratch(type))) return type;
  if (depth == deepest_copy) return {};

  // While a head is being copied it counts as unknown, which ends any cycle.
  if (const auto [entry, is_new] = copies_.try_emplace(type.bits()); !is_new) return entry->second;
  const Type made = copy_head(type, depth + 1);
  return copies_[type.bits()] = made;
}

auto TypeTransfer::copy(Range<Type> types, uint32_t depth) -> Range<Type> {
  std::vector<Type> copies;
  for (const Type type : env_.types()[types]) copies.push_back(copy(type, depth));
  return env_.types().list(copies);
}

auto TypeTransfer::copy_closure(const Closure& closure, uint32_t depth) -> Type {
  Types& types = env_.types();
  if (!std::ranges::all_of(env_.terms()[closure.functions], rules_.has_code, &ClosureFunction::code))
    return {};
  std::vector<CaptureType> captures;
  for (const CaptureType& capture : types[closure.captures]) {
    if (rules_.has_slot(capture.slot)) captures.push_back({capture.slot, copy(capture.type, depth)});
  }
  // Siblings that are variables need no types of their own: each has this one, at another position.
  const auto is_symbol = [](Type sibling) { return sibling.is_alias() && sibling.alias().is_symbol(); };
  const bool keeps_siblings = std::ranges::all_of(types[closure.siblings], is_symbol);
  return types.add(Closure{closure.functions, closure.position,
                           keeps_siblings ? copy(closure.siblings, depth) : Range<Type>{},
                           types.list(captures)});
}

auto TypeTransfer::copy_head(Type type, uint32_t depth) -> Type {
  Types& types = env_.types();
  const auto nothing = [](const auto&) { return Type{}; };
  return match(
      types[type], nothing,
      [&](const Numbers& numbers) { return types.add(Numbers{copy(numbers.values, depth)}); },
      [&](const Variant& variant) {
        std::vector<BlockCase> cases(types[variant.cases].begin(), types[variant.cases].end());
        for (BlockCase& block : cases) block.fields = copy(block.fields, depth);
        return types.add(Variant{copy(variant.immediates, depth), types.list(cases)});
      },
      [&](const MutableBlock& block) { return types.add(block); },
      [&](const BoxedNumber& boxed) {
        return types.add(BoxedNumber{boxed.kind, copy(boxed.content, depth)});
      },
      [&](const Closure& closure) { return copy_closure(closure, depth); },
      [&](const String& string) { return types.add(String{copy(string.length, depth), string.text}); },
      [&](const Array& array) {
        return types.add(Array{array.element, copy(array.length, depth), copy(array.elements, depth)});
      });
}

}  // namespace flambdascope
