#include "eval/runtime/externals.h"

#include "eval/runtime/registry.h"

namespace flambdascope::eval {

auto Implementation::accepts(std::span<const Kind> declared_params, Kind declared_result) const -> bool {
  const auto suits = [](Kind declared, Kind own) { return declared == Kind::value || declared == own; };
  return std::ranges::equal(declared_params, params, suits) && suits(declared_result, result);
}

void Registry::insert(std::string_view name, Implementation::Erased function,
                      Value (*adapter)(const Invocation&, Implementation::Erased),
                      std::initializer_list<Kind> params, Kind result) {
  ensure(by_name_.try_emplace(name, Implementation{adapter, function, params, result}).second,
         "an external is defined twice");
}

auto Registry::find(std::string_view name) const -> const Implementation* {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &found->second;
}

auto find_external(std::string_view name) -> const Implementation* {
  static const Registry registry = [] {
    Registry all;
    for (const auto define :
         {define_arrays, define_automata, define_bigarrays, define_channels, define_comparison,
          define_digests, define_gc, define_hashing, define_marshal, define_maths, define_number_text,
          define_objects, define_strings, define_system}) {
      define(all);
    }
    return all;
  }();
  return registry.find(name);
}

}  // namespace flambdascope::eval
