#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <span>

#include "types/type.h"

namespace flambdascope {

// Holds types, which never change. Those that a unit exports last, and the rest are scratch that is dropped
// when the unit is done. It is also the resolver: the symbols of every unit simplified so far have their
// types here.
class Types {
 public:
  auto add(const Head& head) -> Type { return Type::of_head(flagged(current().heads.add(head).index)); }
  template <class Elements>
  auto list(const Elements& elements) -> Range<typename Elements::value_type> {
    auto range = std::get<Pool<typename Elements::value_type>>(current().lists).add(elements);
    return {flagged(range.first), range.size};
  }

  // The type must be a head.
  auto operator[](Type type) const -> const Head& {
    return holder(type.head_index()).heads[{type.head_index() & ~scratch_flag}];
  }
  template <class T>
  auto operator[](Range<T> range) const -> std::span<const T> {
    return std::get<Pool<T>>(holder(range.first).lists)[Range<T>{range.first & ~scratch_flag, range.size}];
  }

  auto any_integer() -> Type;
  auto naked_boolean(Terms& terms) -> Type;
  // Of naked numbers of one kind, in any order and with repeats. It is bottom if there are none.
  auto one_of(Terms& terms, Kind kind, std::vector<int64_t> values) -> Type;
  auto tagged(Type naked) -> Type { return add(Variant{.immediates = naked}); }
  auto block(const BlockCase& only) -> Type { return add(Variant{Type::bottom(), list(std::array{only})}); }
  auto of_subkind(Terms& terms, SubkindId subkind) -> Type;
  auto of_data(Terms& terms, const StaticData& data) -> Type;

  SideTable<SymbolId, Type> symbols;
  // What a call of some code gives. It may mention the code's parameters, and no other variable.
  tsl::robin_map<CodeId, Type> results;

  // While `make` runs, new types last. Afterwards the scratch is dropped, so nothing may mention it.
  template <class Make>
  void export_with(Make make) {
    is_exporting_ = true;
    make();
    is_exporting_ = false;
    scratch_ = {};
    common_ = {};
  }
  static auto is_scratch(Type type) -> bool {
    return type.is_head() && (type.head_index() & scratch_flag) != 0;
  }

 private:
  static constexpr uint32_t scratch_flag = 1U << 29U;

  struct Holder {
    Store<Head> heads;
    std::tuple<Pool<Type>, Pool<BlockCase>, Pool<CaptureType>> lists;
  };
  // Types that are asked for again and again.
  struct Common {
    Type any_integer;
    Type naked_boolean;
    tsl::robin_map<SubkindId, Type> subkinds;
  };

  auto current() -> Holder& { return is_exporting_ ? exported_ : scratch_; }
  auto flagged(uint32_t index) const -> uint32_t { return is_exporting_ ? index : index | scratch_flag; }
  auto holder(uint32_t index) const -> const Holder& {
    return (index & scratch_flag) != 0 ? scratch_ : exported_;
  }
  auto of_variant(Terms& terms, const Subkind& subkind) -> Type;

  Holder exported_;
  Holder scratch_;
  Common common_;
  bool is_exporting_ = false;
};

}  // namespace flambdascope
