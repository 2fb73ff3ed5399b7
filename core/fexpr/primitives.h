#pragma once

#include <functional>

#include "fexpr/cursor.h"
#include "fexpr/syntax.h"

namespace flambdascope::fexpr {

// A primitive, and the names among its options.
struct DecodedPrimitive {
  Primitive primitive{};
  syntax::Name region = nullptr;  // If it allocates on the stack.
  syntax::Name from = nullptr;    // These two are a projection's slots.
  syntax::Name to = nullptr;
  int small_bits = 0;  // 8 or 16, if it converts to an integer of that size.
};

// Reads the spellings of the primitive table backwards, and those that only OxCaml has.
auto decode_primitive(const Cursor& cursor, const syntax::LetValue& let,
                      const std::function<bool(const Lexeme&)>& is_allocation_region) -> DecodedPrimitive;

}  // namespace flambdascope::fexpr
