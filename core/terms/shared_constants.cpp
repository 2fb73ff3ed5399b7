#include "terms/shared_constants.h"

#include <algorithm>

namespace flambdascope {

auto default_symbol_name(const StaticData& data) -> std::string_view {
  if (data.form == StaticData::Form::boxed_number && data.kind == Kind::float64) return "float";
  return std::array{"block", "array", "number", "string"}[static_cast<size_t>(data.form)];
}

auto SharedConstants::is_shareable(const StaticData& data) const -> bool {
  return data.mutability == Mutability::immutable &&
         std::ranges::none_of((*terms_)[data.fields], &Simple::is_var);
}

auto SharedConstants::key_of(const StaticData& data) const -> uint64_t {
  const auto fields = (*terms_)[data.fields];
  uint64_t key = pair_key(data.text.index, data.tag);
  for (const Simple field : fields) key = mix_bits(key) + field.bits();

  // Data whose hashes collide take the following keys.
  for (;; ++key) {
    const auto found = definitions_.find(key);
    if (found == definitions_.end()) return key;
    const StaticData& other = found->second.data;
    if (other.form == data.form && other.kind == data.kind && other.tag == data.tag &&
        other.text == data.text && std::ranges::equal((*terms_)[other.fields], fields)) {
      return key;
    }
  }
}

auto SharedConstants::find(const StaticData& data) const -> SymbolId {
  if (!is_shareable(data)) return {};
  const auto found = definitions_.find(key_of(data));
  return found == definitions_.end() ? SymbolId{} : found->second.symbol;
}

void SharedConstants::add(const LetSymbol& definition) {
  if (is_shareable(definition.data)) definitions_.try_emplace(key_of(definition.data), definition);
}

}  // namespace flambdascope
