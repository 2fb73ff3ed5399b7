#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <string_view>
#include <tuple>

#include "support/store.h"
#include "terms/term.h"

namespace flambdascope {

// The terms of a whole program at one machine width: every unit, raw and simplified.
//
//   terms[id] is what an id names, and terms[range] is a span. terms.add(x) and terms.list(xs) make them.
class Terms {
 public:
  explicit Terms(Width width);

  auto width() const -> Width { return width_; }

  template <class T>
  auto operator[](Id<T> id) -> T& {
    return std::get<Store<T>>(stores_)[id];
  }
  template <class T>
  auto operator[](Id<T> id) const -> const T& {
    return std::get<Store<T>>(stores_)[id];
  }
  template <class T>
  auto operator[](Range<T> range) const -> std::span<const T> {
    return std::get<Pool<T>>(pools_)[range];
  }
  auto operator[](StringId id) const -> std::string_view { return strings_[id]; }
  auto operator[](StringId id) -> std::string_view { return strings_[id]; }

  template <class T>
  auto add(const T& element) -> Id<T> {
    return std::get<Store<T>>(stores_).add(element);
  }
  template <class T>
  auto next_id() const -> Id<T> {
    return std::get<Store<T>>(stores_).next_id();
  }
  template <class Elements>
  auto list(const Elements& elements) -> Range<typename Elements::value_type> {
    return std::get<Pool<typename Elements::value_type>>(pools_).add(elements);
  }
  template <class T>
  auto list(std::initializer_list<T> elements) -> Range<T> {
    return std::get<Pool<T>>(pools_).add(elements);
  }
  // A list that its maker has not yet put into a finished term.
  template <class T>
  auto edit(Range<T> range) -> std::span<T> {
    return std::get<Pool<T>>(pools_)[range];
  }

  auto intern(std::string_view text) -> StringId { return strings_.intern(text); }

  // An integer must already be wrapped to its kind.
  auto constant(Kind kind, int64_t bits) -> Simple;
  auto tagged(int64_t value) -> Simple { return constant(Kind::value, value); }
  auto naked(int64_t value) -> Simple { return constant(Kind::immediate, value); }
  auto value_of(Simple constant) const -> int64_t { return (*this)[constant.constant()].bits; }
  auto kind_of(Simple simple) const -> Kind;

  // Of a tagged integer if `kind` is `value`, and otherwise of a boxed number.
  static auto number_subkind(Kind kind) -> SubkindId { return {static_cast<uint32_t>(kind)}; }

  // The same name always gives the same symbol.
  auto module_block(std::string_view unit) -> SymbolId;
  auto predefined_exception(std::string_view constructor) -> SymbolId;

  // Whether any unit allocates on the stack, or takes a parameter that may lie there.
  bool has_stack_values = false;
  auto may_be_on_stack(Simple value) const -> bool {
    return has_stack_values && value.is_var() && !(*this)[value.var()].on_heap;
  }

 private:
  auto global(std::string_view name, std::string_view unit, Symbol::Role role) -> SymbolId;

  template <class... T>
  using Stores = std::tuple<Store<T>...>;
  template <class... T>
  using Pools = std::tuple<Pool<T>...>;

  Width width_;
  Interner strings_;
  Stores<Variable, Continuation, Symbol, Const, FunctionSlot, ValueSlot, Span, Inlining, Subkind, Expr, Code,
         SetOfClosures, External>
      stores_;
  Pools<Simple, VarId, ContId, SymbolId, CodeId, ValueSlotId, Statement, Handler, Arm, ClosureFunction,
        Capture, Kind, SubkindId, BlockSubkind>
      pools_;
  std::array<tsl::robin_map<uint64_t, ConstId, MixedHash>, kind_count> constants_;
  tsl::robin_map<uint64_t, SymbolId, MixedHash> globals_;
};

// An error or warning at a span, which may be missing.
auto diagnostic_at(const Terms& terms, SpanId span, std::string message) -> Diagnostic;

}  // namespace flambdascope
