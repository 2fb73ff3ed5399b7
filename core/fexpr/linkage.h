#pragma once

#include <tsl/robin_map.h>

#include <set>
#include <string>

#include "terms/terms.h"

namespace flambdascope::fexpr {

// As in `camlM`, `camlM__f` and `caml_exn_Not_found`.
auto linkage_name(const Terms& terms, SymbolId symbol) -> std::string;

// Names for what lies inside another unit, which mean the same in every program that has that unit. Of
// several with one name the newest has it, the one before has `name/1`, and so on.
class Linkage {
 public:
  explicit Linkage(const Terms& terms) : terms_(terms) {}

  // `Unit.name`, for a symbol, code or a slot.
  template <class T>
  auto name_of(Id<T> id) -> const std::string& {
    add_unit(terms_[terms_[id].unit]);
    return std::get<Names<T>>(names_).by_id.at(id);
  }
  // Nothing unless its unit has been added.
  template <class T>
  auto find(const std::string& name) const -> Id<T> {
    const auto& by_name = std::get<Names<T>>(names_).by_name;
    const auto found = by_name.find(name);
    return found == by_name.end() ? Id<T>{} : found->second;
  }

  void add_unit(std::string_view unit);
  // Differs if the units that have been added were simplified in another way, so that names mean other
  // things.
  auto fingerprint() const -> std::string;

 private:
  template <class T>
  struct Names {
    tsl::robin_map<Id<T>, std::string> by_id;
    tsl::robin_map<std::string, Id<T>> by_name;
  };

  template <class T>
  void add_all(std::string_view unit, Names<T>& names);

  const Terms& terms_;
  std::set<std::string, std::less<>> units_;
  std::tuple<Names<Symbol>, Names<Code>, Names<FunctionSlot>, Names<ValueSlot>> names_;
  uint32_t fingerprint_ = 0;
};

}  // namespace flambdascope::fexpr
