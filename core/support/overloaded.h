#pragma once

#include <utility>
#include <variant>

namespace flambdascope {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

// Calls the case that takes the variant's alternative. A missed alternative fails to compile.
template <class Variant, class... Cases>
auto match(Variant&& variant, Cases&&... cases) -> decltype(auto) {
  return std::visit(Overloaded{std::forward<Cases>(cases)...}, std::forward<Variant>(variant));
}

}  // namespace flambdascope
