#pragma once

#include <tsl/robin_map.h>

#include "fexpr/cursor.h"
#include "fexpr/linkage.h"
#include "fexpr/syntax.h"

namespace flambdascope::fexpr {

// A name without OxCaml's stamp: `x/123` is `x`.
auto without_stamp(std::string_view name) -> std::string_view;

// The names that are in scope throughout a unit: symbols, code and slots.
class Statics {
 public:
  // Declares all that the unit defines. `linkage` has the units whose insides it may name.
  Statics(const Cursor& cursor, Terms& terms, const syntax::Unit& source, const Unit& unit,
          const Linkage& linkage);

  auto symbol(const Lexeme& name) -> SymbolId;
  // Nothing if no unit that we have defines it.
  auto find_code(const Lexeme& name) const -> CodeId;
  auto code(const Lexeme& name) const -> CodeId;
  auto function_slot(const Lexeme& name) -> FunctionSlotId { return slot(function_slots_, name); }
  auto value_slot(const Lexeme& name) -> ValueSlotId { return slot(value_slots_, name); }
  // Stands for something in a unit that is not there, so that a run stops when it is used.
  auto unknown(const std::string& unit, const std::string& name) -> SymbolId;

  auto span(const Extent& extent) -> SpanId { return terms_.add(Span{file_, extent}); }
  auto is_oxcamls() const -> bool { return source_.is_oxcamls; }

 private:
  template <class T>
  using Table = tsl::robin_map<std::string, Id<T>>;

  void declare(const Lexeme& symbol);
  void declare(const syntax::Function& function);
  template <class T>
  auto slot(Table<T>& slots, const Lexeme& name) -> Id<T> {
    if (const Id<T> foreign = linkage_.find<T>(name.text)) return foreign;
    const auto [entry, is_new] = slots.try_emplace(name.text, terms_.next_id<T>());
    if (is_new) terms_.add(T{terms_.intern(without_stamp(name.text)), unit_.name});
    return entry->second;
  }

  const Cursor& cursor_;
  Terms& terms_;
  const syntax::Unit& source_;
  const Unit& unit_;
  const Linkage& linkage_;
  StringId file_;
  Table<Symbol> symbols_;
  Table<Symbol> unknown_symbols_;
  Table<Code> code_;
  Table<FunctionSlot> function_slots_;
  Table<ValueSlot> value_slots_;
};

}  // namespace flambdascope::fexpr
