#pragma once

#include <string_view>
#include <vector>

#include "eval/value.h"

// The C functions of OCaml's runtime, by the names that its bytecode uses.
namespace flambdascope::eval {

class Machine;

// The arguments of one call, with the kinds that the `external` declaration gives them and its result.
struct Invocation {
  Machine& machine;
  const Value* args;
  const Kind* params;
  Kind result;
};

struct Implementation {
  using Erased = void (*)();

  // A number may be declared naked or as a value. The adapter boxes and unboxes to suit.
  auto accepts(std::span<const Kind> declared_params, Kind declared_result) const -> bool;

  Value (*adapter)(const Invocation&, Erased) = nullptr;
  Erased function = nullptr;
  std::vector<Kind> params;
  Kind result = Kind::value;
};

// Nothing if the runtime has no such function.
auto find_external(std::string_view name) -> const Implementation*;

}  // namespace flambdascope::eval
