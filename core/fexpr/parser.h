#pragma once

#include "fexpr/cursor.h"
#include "fexpr/syntax.h"
#include "terms/terms.h"

namespace flambdascope::fexpr {

// The `width` line that a unit may start with.
auto parse_width(Cursor& cursor) -> Width;
// The rest of the unit, for terms of that width. Throws InputError.
auto parse_unit(Cursor& cursor, Terms& terms) -> syntax::Unit;

}  // namespace flambdascope::fexpr
