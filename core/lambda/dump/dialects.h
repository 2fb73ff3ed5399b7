#pragma once

#include <span>
#include <string_view>

#include "lambda/primitive_syntax.h"

// How the compilers' printers differ.
namespace flambdascope::lambda {

// A primitive as a dump spells it, and as the driver does, or else `ccall` and a function of the runtime.
// `{word}` stands for each of a family of spellings.
struct Spelling {
  std::string_view dump;
  std::string_view meaning;
};

struct Dialect {
  std::string_view marker;              // Text that only this printer writes.
  std::span<const Spelling> overrides;  // The spellings that mean something else elsewhere.
  bool has_extensions = false;
  bool bare_kinds_are_unboxed = false;  // A boxed float is then `value<float>`.
};

auto dialect_of(std::string_view dump) -> const Dialect&;

struct Meaning {
  const PrimitiveSyntax* syntax = nullptr;
  Primitive primitive{};
  bool has_index = false;  // Otherwise it follows the head, if the primitive takes one.
  std::string_view external{};
};

// Null if no compiler has a primitive with this head, which is given without its bracketed options.
auto find_meaning(const Dialect& dialect, std::string_view head) -> const Meaning*;

// The extension of OxCaml's that a primitive or a kind of this name belongs to, if we lack it.
auto lacking_extension(std::string_view name) -> std::string_view;

}  // namespace flambdascope::lambda
