#include "fuzz/type.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "support/diagnostic.h"

namespace flambdascope::fuzz {
namespace {

using enum Family;

constexpr TypeConstructor constructors[] = {
    {"int32", boxed_integer, "int32", "0l", "w_int32"},
    {"int64", boxed_integer, "int64", "0L", "w_int64"},
    {"nativeint", boxed_integer, "nativeint", "0n", "w_nativeint"},
    {"int", scalar, "int", "0", "w_int"},
    {"bool", scalar, "bool", "false", "w_bool"},
    {"char", scalar, "char", "'a'", "w_char"},
    {"float", scalar, "float", "0.", "w_float"},
    {"string", scalar, "string", "\"\"", "w_string"},
    {"colour", scalar, "colour", "Red", "w_colour"},
    {"unit", data, "unit", "()", "ignore"},
    {"shape", data, "shape", "Dot", "w_shape"},
    {"tag", data, "tag", "`A", "w_tag"},
    {"vec", data, "vec", "{vx = 0.; vy = 0.}", "w_vec"},
    {"sum", data, "sum", "{total = 0.; last = 0.}", "w_sum"},
    {"*", data, "(@0 * @1)", "(@0, @1)", "(w_pair @0 @1)"},
    {"+", data, "(@0, @1) result", "(Ok @0)", "(w_result @0 @1)"},
    {"option", data, "@0 option", "None", "(w_option @0)"},
    {"list", data, "@0 list", "[]", "(w_list @0)"},
    {"array", data, "@0 array", "[||]", "(w_array @0)"},
    {"ref", data, "@0 ref", "(ref @0)", "(w_ref @0)"},
    {"box", data, "@0 box", "{id = 0; item = @0}", "(w_box @0)"},
    {"cell", data, "@0 cell", "{hits = 0; key = 0; held = @0}", "(w_cell @0)"},
    {"->", value, "(@0 -> @1)", "(fun _ -> @1)", "(w_function #0 @1)"},
    {"lazy_t", value, "@0 lazy_t", "(lazy @0)", "(w_lazy @0)"},
    {"package", value, "(module S)", "(module Zero : S)", "w_package"},
    {"items", syntax, "", "", ""},
    {"probe", syntax, "", "()", ""},   // Prints something that is in scope.
    {"thrower", syntax, "", "", ""},   // An exception's constructor.
    {"labelled", syntax, "", "", ""},  // A function with the parameters `?by` and `~at`.
};

auto family_of(char variable) -> Family {
  if (variable == 'i') return boxed_integer;
  if (variable == 's') return scalar;
  return variable == 'd' || variable == 'e' ? data : value;
}

auto intern(const TypeConstructor* head, char variable, const std::vector<Type>& arguments) -> Type {
  static std::map<std::tuple<const TypeConstructor*, char, std::vector<Type>>, TypeNode> types;
  const auto [entry, is_new] = types.try_emplace({head, variable, arguments});
  if (is_new) {
    Family family = head ? head->family : family_of(variable);
    for (const Type argument : arguments) family = std::max(family, argument->family);
    entry->second = {head, variable, arguments, family};
  }
  return &entry->second;
}

auto construct(std::string_view name, const std::vector<Type>& arguments) -> Type {
  const auto* head = std::ranges::find(constructors, name, &TypeConstructor::name);
  ensure(head != std::end(constructors), "a form names only known types");
  return intern(head, 0, arguments);
}

class TypeParser {
 public:
  explicit TypeParser(std::string_view text) : rest_(text) {}

  auto arrow() -> Type {
    const Type left = product();
    return accept("->") ? construct("->", {left, arrow()}) : left;
  }

 private:
  auto product() -> Type {
    const Type left = application();
    if (accept("*")) return construct("*", {left, product()});
    return accept("+") ? construct("+", {left, product()}) : left;
  }

  auto application() -> Type {
    Type type = atom();
    for (std::string_view name = word(); !name.empty(); name = word()) type = construct(name, {type});
    return type;
  }

  auto atom() -> Type {
    if (accept("'")) return intern(nullptr, word().front(), {});
    if (!accept("(")) return construct(word(), {});
    const Type type = arrow();
    ensure(accept(")"), "a type's parentheses are balanced");
    return type;
  }

  auto word() -> std::string_view {
    accept("");
    const auto found = rest_.substr(0, rest_.find_first_of(" ()*+-"));
    rest_.remove_prefix(found.size());
    return found;
  }

  auto accept(std::string_view token) -> bool {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view rest_;
};

auto expand(Type type, std::string_view TypeConstructor::* column) -> std::string {
  const std::string_view text = type->head->*column;
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '@' && text[at] != '#') {
      result += text[at];
      continue;
    }
    const auto inner = text[at] == '@' ? column : &TypeConstructor::simplest;
    result += expand(type->arguments[text[++at] - '0'], inner);
  }
  return result;
}

}  // namespace

auto parse_type(std::string_view text) -> Type { return TypeParser(text).arrow(); }

auto spelling(Type type) -> std::string { return expand(type, &TypeConstructor::spelling); }
auto simplest_value(Type type) -> std::string { return expand(type, &TypeConstructor::simplest); }
auto printer(Type type) -> std::string { return expand(type, &TypeConstructor::printer); }

auto Substitution::match(Type pattern, Type type) -> bool {
  if (pattern->head) {
    return pattern->head == type->head &&
           std::ranges::equal(pattern->arguments, type->arguments,
                              [&](Type inner, Type argument) { return match(inner, argument); });
  }
  Type& bound = types_[pattern->variable - 'a'];
  if (!bound && type->family <= pattern->family) bound = type;
  return bound == type;
}

auto Substitution::first_unbound(Type pattern) const -> Type {
  if (!pattern->head) return types_[pattern->variable - 'a'] ? nullptr : pattern;
  for (const Type argument : pattern->arguments) {
    if (const Type unbound = first_unbound(argument)) return unbound;
  }
  return nullptr;
}

auto Substitution::apply(Type pattern) const -> Type {
  if (!pattern->head) return types_[pattern->variable - 'a'];
  if (pattern->arguments.empty()) return pattern;
  std::vector<Type> arguments;
  for (const Type argument : pattern->arguments) arguments.push_back(apply(argument));
  return intern(pattern->head, 0, arguments);
}

}  // namespace flambdascope::fuzz
