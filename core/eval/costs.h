#pragma once

#include <algorithm>
#include <array>

#include "terms/terms.h"

// Recognises the terms that a run counts, and that Explain marks.
namespace flambdascope::eval {

inline auto is_polymorphic_comparison(const Terms& terms, const Apply& apply) -> bool {
  constexpr auto names =
      std::to_array<std::string_view>({"caml_compare", "caml_equal", "caml_notequal", "caml_lessthan",
                                       "caml_lessequal", "caml_greaterthan", "caml_greaterequal"});
  return apply.kind == CallKind::external && apply.args.size == 2 &&
         std::ranges::count(names, terms[terms[apply.external].name]) > 0;
}

// The only other unsigned comparison is a match's range test, which has a constant on the left and no length
// on the right. `is_length` says whether an operand was bound to an array's length.
template <class IsLength>
auto is_bounds_check(const Terms& terms, const LetPrimitive& test, IsLength is_length) -> bool {
  if (test.primitive.op != Op::int_lt || !test.primitive.is_unsigned) return false;
  const auto args = terms[test.args];
  return !args[0].is_const() || test.primitive.kind != Kind::value || is_length(args[1]);
}

}  // namespace flambdascope::eval
