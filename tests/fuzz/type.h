#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The types of generated expressions, and patterns over them.
namespace flambdascope::fuzz {

// Each is within those after it. A pattern's variable stands for one family, by its letter.
enum class Family : uint8_t {
  boxed_integer,  // 'i
  scalar,         // 's: comparing two reads no mutable state.
  data,           // 'd and 'e: holds no code, so it can be compared, and storing it cannot make a recursion.
  value,          // 'a, 'b, 'c and 'r
  syntax,         // No OCaml type, but a sort of phrase, such as the items of a structure.
};

// The texts have `@0` and `@1` for those of the arguments, and `#0` for the first one's simplest value.
struct TypeConstructor {
  std::string_view name;
  Family family;
  std::string_view spelling;
  std::string_view simplest;
  std::string_view printer;
};

// Interned, so that equal types are equal pointers.
struct TypeNode {
  const TypeConstructor* head = nullptr;  // None for a variable.
  char variable = 0;
  std::vector<const TypeNode*> arguments{};
  Family family{};
};
using Type = const TypeNode*;

// Reads OCaml's syntax, except that `+` makes a `result`.
auto parse_type(std::string_view text) -> Type;

auto spelling(Type type) -> std::string;
auto simplest_value(Type type) -> std::string;
// An OCaml function that prints such a value.
auto printer(Type type) -> std::string;

// What the variables of patterns stand for.
class Substitution {
 public:
  // Binds variables so that the pattern is the type. On failure some may have been bound.
  auto match(Type pattern, Type type) -> bool;
  // A variable of the pattern that is not bound, if there is one.
  auto first_unbound(Type pattern) const -> Type;
  auto apply(Type pattern) const -> Type;

 private:
  std::array<Type, 26> types_{};
};

}  // namespace flambdascope::fuzz
