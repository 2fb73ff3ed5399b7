#include "types/types.h"

#include <algorithm>
#include <numeric>

namespace flambdascope {

auto Types::any_integer() -> Type {
  if (common_.any_integer.is_unknown()) common_.any_integer = tagged({});
  return common_.any_integer;
}

auto Types::naked_boolean(Terms& terms) -> Type {
  if (common_.naked_boolean.is_unknown()) common_.naked_boolean = one_of(terms, Kind::immediate, {0, 1});
  return common_.naked_boolean;
}

auto Types::one_of(Terms& terms, Kind kind, std::vector<int64_t> values) -> Type {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (values.empty()) return Type::bottom();
  if (values.size() == 1) return terms.constant(kind, values[0]);
  std::vector<Type> constants;
  constants.reserve(values.size());
  for (const int64_t value : values) constants.emplace_back(terms.constant(kind, value));
  return add(Numbers{list(constants)});
}

auto Types::of_variant(Terms& terms, const Subkind& subkind) -> Type {
  std::vector<int64_t> constants(subkind.count);
  std::iota(constants.begin(), constants.end(), 0);
  std::vector<BlockCase> cases;
  for (const BlockSubkind& block : terms[subkind.blocks]) {
    std::vector<Type> fields;
    for (const SubkindId field : terms[block.fields]) fields.push_back(of_subkind(terms, field));
    cases.push_back({static_cast<int16_t>(block.tag), true, Kind::value, list(fields)});
  }
  std::ranges::sort(cases, {}, &BlockCase::tag);
  return add(Variant{one_of(terms, Kind::immediate, constants), list(cases)});
}

auto Types::of_subkind(Terms& terms, SubkindId id) -> Type {
  if (!id) return {};
  if (const auto found = common_.subkinds.find(id); found != common_.subkinds.end()) return found->second;
  const Subkind& subkind = terms[id];
  Type type;
  switch (subkind.form) {
    case Subkind::Form::immediate:
      return any_integer();
    case Subkind::Form::boxed_number:
      type = add(BoxedNumber{.kind = subkind.number});
      break;
    case Subkind::Form::variant:
      type = of_variant(terms, subkind);
      break;
    case Subkind::Form::float_block:
      type = block({BlockCase::float_tag, true, Kind::float64, list(std::vector<Type>(subkind.count))});
      break;
    case Subkind::Form::array:
      type = add(Array{.element = subkind.element});
      break;
  }
  return common_.subkinds[id] = type;
}

auto Types::of_data(Terms& terms, const StaticData& data) -> Type {
  const auto simples = terms[data.fields];
  const bool of_floats = data.kind == Kind::float64;
  const bool is_mutable = data.mutability == Mutability::mutable_;
  const auto fields = [&] { return list(std::vector<Type>(simples.begin(), simples.end())); };
  switch (data.form) {
    case StaticData::Form::boxed_number:
      return add(BoxedNumber{data.kind, simples[0]});
    case StaticData::Form::string:
      return add(String{terms.naked(size_of(terms[data.text])), data.text});
    case StaticData::Form::array: {
      // An empty array is of every element kind.
      const ArrayKind element = of_floats ? ArrayKind::floats : ArrayKind::values;
      return add(Array{simples.empty() ? ArrayKind::generic : element, terms.tagged(size_of(simples)),
                       is_mutable ? Range<Type>{} : fields()});
    }
    case StaticData::Form::block:
      break;
  }
  if (is_mutable) return add(MutableBlock{});
  return block({of_floats ? BlockCase::float_tag : int16_t{data.tag}, true, data.kind, fields()});
}

}  // namespace flambdascope
