#pragma once

#include <string>

#include "terms/terms.h"

// How the parts of terms are written. Fexpr and the trace's full detail share these.
namespace flambdascope {

// With its options but no operands, as in ``%block_load.mut.[`0`]``. A projection stops before its slots.
auto fexpr_primitive(const Primitive& primitive) -> std::string;
// A pattern for people, as in `{0} + {1}` or `field 0 {0}`, where `{n}` is operand n and `{n*}` is the
// operands from n on, separated by commas. A projection's slot is one more operand, after the closure.
auto plain_primitive(const Primitive& primitive) -> std::string;

// As in `3`, `3i`, `3L` and `0x1.8p+1`.
auto fexpr_constant(const Const& constant) -> std::string;
// Likewise, but a float is the shortest decimal that gives its bits, as in `3.0`.
auto plain_constant(const Const& constant) -> std::string;

// As in `val`, `float`, `imm tagged` and `[ 0 | 0 of val * val ]`.
auto fexpr_kind(const Terms& terms, Kind kind, SubkindId subkind = {}) -> std::string;

// In double quotes, with OCaml's escapes.
auto quoted_string(std::string_view bytes) -> std::string;

}  // namespace flambdascope
