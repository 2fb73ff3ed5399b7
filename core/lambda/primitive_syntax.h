#pragma once

#include <optional>
#include <string_view>

#include "lambda/primitive.h"

// How the text spells primitives. The driver's spelling.ml writes these.
namespace flambdascope::lambda {

struct PrimitiveSyntax {
  // What the number after the head may be.
  enum class Index : uint8_t { none, any, tag, field, bits, dimensions };
  static constexpr int32_t any_arity = -1;

  Primitive primitive;
  int32_t arity = 0;
  Index index = Index::none;
  std::string_view flags{};  // Those that it may have, each with a dot on either side.
};

// Null if no primitive has this head.
auto find_primitive(std::string_view head) -> const PrimitiveSyntax*;
// False if the primitive has no such flag.
auto apply_flag(const PrimitiveSyntax& syntax, std::string_view flag, Primitive& primitive) -> bool;
auto is_valid_index(PrimitiveSyntax::Index form, int64_t index) -> bool;

// `float`, `int32`, `int64` or `nativeint`.
auto find_number_kind(std::string_view name) -> std::optional<Kind>;
auto find_array_kind(std::string_view name) -> std::optional<ArrayKind>;

}  // namespace flambdascope::lambda
