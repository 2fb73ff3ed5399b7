#pragma once

#include <tsl/robin_map.h>

#include "terms/terms.h"

namespace flambdascope {

// What a symbol is called when the source gives it no name.
auto default_symbol_name(const StaticData& data) -> std::string_view;

// Finds the symbol that already holds some static data. Only immutable data with no variable in it is
// shared: a unique block's address is its meaning.
class SharedConstants {
 public:
  explicit SharedConstants(const Terms& terms) : terms_(&terms) {}

  auto is_shareable(const StaticData& data) const -> bool;
  auto find(const StaticData& data) const -> SymbolId;
  void add(const LetSymbol& definition);

 private:
  // The key under which the data is, or would be.
  auto key_of(const StaticData& data) const -> uint64_t;

  const Terms* terms_;
  tsl::robin_map<uint64_t, LetSymbol, MixedHash> definitions_;
};

}  // namespace flambdascope
