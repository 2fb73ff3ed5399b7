#include "terms/terms.h"

namespace flambdascope {

Terms::Terms(Width width) : width_(width) {
  add(Subkind{.form = Subkind::Form::immediate});
  for (uint8_t kind = 1; kind < kind_count; ++kind)
    add(Subkind{.form = Subkind::Form::boxed_number, .number = Kind{kind}});
}

auto Terms::constant(Kind kind, int64_t bits) -> Simple {
  const auto [entry, is_new] =
      constants_[static_cast<size_t>(kind)].try_emplace(static_cast<uint64_t>(bits), next_id<Const>());
  if (is_new) add(Const{kind, bits});
  return entry->second;
}

auto Terms::kind_of(Simple simple) const -> Kind {
  if (simple.is_var()) return (*this)[simple.var()].kind;
  return simple.is_const() ? (*this)[simple.constant()].kind : Kind::value;
}

auto Terms::module_block(std::string_view unit) -> SymbolId {
  return global(unit, unit, Symbol::Role::module_block);
}

auto Terms::predefined_exception(std::string_view constructor) -> SymbolId {
  return global(constructor, "*predef*", Symbol::Role::predefined_exception);
}

auto Terms::global(std::string_view name, std::string_view unit, Symbol::Role role) -> SymbolId {
  const Symbol symbol{intern(name), intern(unit), role};
  const auto [entry, is_new] =
      globals_.try_emplace(pair_key(symbol.name.index, symbol.unit.index), next_id<Symbol>());
  if (is_new) add(symbol);
  return entry->second;
}

auto diagnostic_at(const Terms& terms, SpanId span, std::string message) -> Diagnostic {
  if (!span) return {.message = std::move(message)};
  return {.file = std::string(terms[terms[span].file]),
          .extent = terms[span].extent,
          .message = std::move(message)};
}

}  // namespace flambdascope
