#include "fexpr/linkage.h"

#include <fmt/format.h>

#include <type_traits>

namespace flambdascope::fexpr {

auto linkage_name(const Terms& terms, SymbolId symbol) -> std::string {
  const auto& [name, unit, role] = terms[symbol];
  const std::string_view base = name ? terms[name] : "";
  if (role == Symbol::Role::predefined_exception) return fmt::format("caml_exn_{}", base);
  return fmt::format("caml{}{}{}", terms[unit], role == Symbol::Role::data ? "__" : "",
                     role == Symbol::Role::data ? base : "");
}

template <class T>
void Linkage::add_all(std::string_view unit, Names<T>& names) {
  tsl::robin_map<StringId, uint32_t> newer;
  for (Id<T> id = terms_.next_id<T>(); id.index-- > 0;) {
    const T& entity = terms_[id];
    if (!entity.unit || terms_[entity.unit] != unit) continue;
    std::string name(entity.name ? terms_[entity.name] : "_");
    uint64_t hash = 0;
    if constexpr (std::is_same_v<T, Symbol>) {
      if (entity.role != Symbol::Role::data) continue;
      name = linkage_name(terms_, id);
    }
    if constexpr (std::is_same_v<T, Code>) hash = static_cast<uint64_t>(entity.body.size);
    const uint32_t rank = newer[entity.name]++;
    name = rank == 0 ? fmt::format("{}.{}", unit, name) : fmt::format("{}.{}/{}", unit, name, rank);
    for (const char c : name) hash = mix_bits(hash + static_cast<uint8_t>(c));
    fingerprint_ += static_cast<uint32_t>(hash);
    names.by_name[name] = id;
    names.by_id[id] = std::move(name);
  }
}

void Linkage::add_unit(std::string_view unit) {
  if (units_.emplace(unit).second) std::apply([&](auto&... names) { (add_all(unit, names), ...); }, names_);
}

auto Linkage::fingerprint() const -> std::string { return fmt::format("{:08x}", fingerprint_); }

}  // namespace flambdascope::fexpr
