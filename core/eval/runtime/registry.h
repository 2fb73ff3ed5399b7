#pragma once

#include <map>
#include <string>
#include <type_traits>
#include <utility>

#include "eval/runtime/values.h"

// An external is written as a C++ function on plain types, and may take the machine first:
//
//   registry.add("caml_sqrt_float", +[](double x) { return std::sqrt(x); });
namespace flambdascope::eval {

using Int = int64_t;  // An OCaml `int`. A result is wrapped to the width.
using Text = std::string_view;
using Bytes = std::span<char>;

template <Kind kind>
struct Boxed {
  int64_t number;
};
using Int32 = Boxed<Kind::int32>;
using Int64 = Boxed<Kind::int64>;
using Nativeint = Boxed<Kind::nativeint>;

namespace adapters {

template <class T>
inline constexpr Kind kind_of = std::is_integral_v<T> ? Kind::immediate : Kind::value;
template <>
inline constexpr Kind kind_of<double> = Kind::float64;
template <Kind kind>
inline constexpr Kind kind_of<Boxed<kind>> = kind;  // NOLINT(google-readability-casting): there is no cast.

template <class T>
auto argument(const Invocation& call, size_t position) -> T {
  const Value value = call.args[position];
  if constexpr (std::is_same_v<T, Value>) {
    return value;
  } else if constexpr (std::is_same_v<T, Text>) {
    return text_of(call.machine, value);
  } else if constexpr (std::is_same_v<T, Bytes>) {
    return bytes_of(call.machine, value);
  } else {
    const bool is_naked = call.params[position] != Kind::value;
    return std::bit_cast<T>(is_naked ? value.naked() : unbox(call.machine, kind_of<T>, value));
  }
}

template <class T>
auto result(const Invocation& call, const T& outcome) -> Value {
  if constexpr (std::is_same_v<T, Value>) {
    return outcome;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return make_string(call.machine, outcome);
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, Int>) {
    return result(call, static_cast<Int>(outcome));
  } else {
    const auto bits = std::bit_cast<int64_t>(outcome);
    if (call.result == Kind::value) return box(call.machine, kind_of<T>, bits);
    const int size = kind_of<T> == Kind::float64 ? 64 : integer_bits(kind_of<T>, call.machine.width);
    return Value::of_naked(wrap(static_cast<uint64_t>(bits), size));
  }
}

template <class Function, class Result, class... Params>
auto adapt(const Invocation& call, Implementation::Erased erased) -> Value {
  const auto function = reinterpret_cast<Function>(erased);
  const auto invoke = [&]<size_t... position>(std::index_sequence<position...>) -> Result {
    if constexpr (std::is_same_v<Function, Result (*)(Params...)>) {
      return function(argument<Params>(call, position)...);
    } else {
      return function(call.machine, argument<Params>(call, position)...);
    }
  };
  if constexpr (std::is_void_v<Result>) {
    invoke(std::index_sequence_for<Params...>{});
    return unit;
  } else {
    return result(call, invoke(std::index_sequence_for<Params...>{}));
  }
}

}  // namespace adapters

class Registry {
 public:
  template <class Result, class... Params>
  void add(std::string_view name, Result (*function)(Machine&, Params...)) {
    add_as<decltype(function), Result, Params...>(name, function);
  }
  template <class Result, class... Params>
  void add(std::string_view name, Result (*function)(Params...)) {
    add_as<decltype(function), Result, Params...>(name, function);
  }
  template <class Function>
  void add(std::initializer_list<std::string_view> names, Function function) {
    for (const std::string_view name : names) add(name, function);
  }

  auto find(std::string_view name) const -> const Implementation*;

 private:
  template <class Function, class Result, class... Params>
  void add_as(std::string_view name, Function function) {
    insert(name, reinterpret_cast<Implementation::Erased>(function),
           adapters::adapt<Function, Result, Params...>, {adapters::kind_of<Params>...},
           adapters::kind_of<Result>);
  }
  void insert(std::string_view name, Implementation::Erased function,
              Value (*adapter)(const Invocation&, Implementation::Erased), std::initializer_list<Kind> params,
              Kind result);

  std::map<std::string_view, Implementation> by_name_;
};

// One for each file of the runtime.
void define_arrays(Registry& registry);
void define_automata(Registry& registry);
void define_bigarrays(Registry& registry);
void define_channels(Registry& registry);
void define_comparison(Registry& registry);
void define_digests(Registry& registry);
void define_gc(Registry& registry);
void define_hashing(Registry& registry);
void define_marshal(Registry& registry);
void define_maths(Registry& registry);
void define_number_text(Registry& registry);
void define_objects(Registry& registry);
void define_strings(Registry& registry);
void define_system(Registry& registry);

}  // namespace flambdascope::eval
