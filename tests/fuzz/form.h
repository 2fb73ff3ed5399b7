#pragma once

#include <span>
#include <variant>

#include "fuzz/type.h"

// A form is one way to write an expression of some type: OCaml text with typed holes in it.
//
//   $x                          a fresh name, the same all through one use of the form
//   %{a|b}                      one of these texts
//   %<name>                     one of the texts in that list of words
//   %s(TYPE; TEXT : TYPE; ...)  a hole, and the effect-free expressions that it may use as variables
//
// The letter of a hole is one of `Hole::Sort`.
namespace flambdascope::fuzz {

struct Hole {
  enum class Sort : char {
    sequenced = 's',  // OCaml says when it is evaluated, so it may have effects if the form may.
    operand = 'o',    // OCaml does not, so only one of a form's operands may have effects.
    pure = 'p',       // It has no effect, and reads nothing mutable.
    body = 'f',       // Of a function, which may have effects even if making it has none.
    rest = 'r',       // Sequenced, and given most of the room.
    leaf = 'k',       // Small and pure.
    variable = 'v',   // One that is in scope. The form is not used if there is none.
    matched = 'm',    // Sequenced, and mostly a variable.
    spelling = 't',   // These three are text made from the type.
    printer = 'w',    //
    module = 'u',     //
  };
  struct Binding {
    std::string_view text;
    Type type;
  };
  Sort sort;
  Type type;
  std::vector<Binding> bindings{};
};

struct Words {
  std::string_view list{};  // Its name, if it has one.
  std::vector<std::string_view> choices{};
};

struct FormText {
  enum class Sort : uint8_t {
    leaf,    // Pure, and its holes have smaller types, so that it can end an expression.
    input,   // A leaf whose value changes each time, so that repeated code takes many paths.
    pure,    // It has no effects but those of its holes.
    effect,  // It may read or write mutable state, print, raise, or call a function that does.
  };
  std::string_view type;
  Sort sort;
  uint32_t weight;
  std::string_view text;
};

struct Form {
  Type type;
  FormText::Sort sort;
  uint32_t weight;
  std::vector<std::variant<Words, Hole>> pieces;
};

auto all_forms() -> std::span<const Form>;

// The tables.
auto data_forms() -> std::span<const FormText>;
auto control_forms() -> std::span<const FormText>;
auto item_forms() -> std::span<const FormText>;
auto omax_forms() -> std::span<const FormText>;
auto word_list(std::string_view name) -> std::string_view;

auto split(std::string_view text, std::string_view separator) -> std::vector<std::string_view>;

}  // namespace flambdascope::fuzz
