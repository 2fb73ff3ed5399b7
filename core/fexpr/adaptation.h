#pragma once

#include <vector>

#include "fexpr/primitives.h"
#include "terms/terms.h"

namespace flambdascope::fexpr {

// Some of OxCaml's primitives work on other kinds than ours do. This gives ours with its operands, having
// added any lets that it needs.
auto adapted(Terms& terms, const DecodedPrimitive& decoded, Range<Simple> args, Origin origin,
             std::vector<Statement>& lets) -> std::pair<Primitive, Range<Simple>>;

}  // namespace flambdascope::fexpr
