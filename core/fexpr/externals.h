#pragma once

#include "fexpr/cursor.h"
#include "fexpr/syntax.h"
#include "terms/terms.h"

namespace flambdascope::fexpr {

// What a `ccall` calls. Without a signature it takes the kinds of `args` and gives a value.
auto external_of(const Cursor& cursor, Terms& terms, const syntax::Call& call, Range<Simple> args)
    -> ExternalId;

}  // namespace flambdascope::fexpr
