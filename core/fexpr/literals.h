#pragma once

#include "fexpr/cursor.h"
#include "fexpr/syntax.h"
#include "terms/terms.h"

// Reads the parts of Fexpr that hold no name: numbers and kinds.
namespace flambdascope::fexpr {

// `val`, `imm`, `float` and so on.
auto kind_named(std::string_view word) -> std::optional<Kind>;
constexpr auto is_boxable(Kind kind) -> bool { return kind >= Kind::float64 && kind <= Kind::nativeint; }
auto read_kind(Cursor& cursor, Terms& terms) -> syntax::Parameter;

// The lexeme may be a number, or one in backquotes.
auto natural_of(const Cursor& cursor, const Lexeme& lexeme, uint32_t most) -> uint32_t;
auto read_natural(Cursor& cursor, uint32_t most) -> uint32_t;
auto read_discriminant(Cursor& cursor) -> int64_t;

// `infinity` and a bare `nan` are names, until no variable is found to have them.
auto float_named(std::string_view word) -> std::optional<Const>;
// Nothing, and nothing is taken, if no constant is next.
auto accept_constant(Cursor& cursor, Terms& terms) -> Simple;

}  // namespace flambdascope::fexpr
