#pragma once

#include <tsl/robin_map.h>

#include <functional>

#include "types/typing_env.h"

namespace flambdascope {

// Copies types out of the place where their variables mean something: out of a function, into a call of it,
// or out of a unit.
class TypeTransfer {
 public:
  struct Rules {
    // What a variable becomes. With no answer, it gives way to what is known about it.
    std::function<Simple(VarId)> replace = [](VarId) { return Simple{}; };
    // Types say nothing of what fails these, which is what has been deleted.
    std::function<bool(SymbolId)> has_symbol = [](SymbolId) { return true; };
    std::function<bool(CodeId)> has_code = [](CodeId) { return true; };
    std::function<bool(ValueSlotId)> has_slot = [](ValueSlotId) { return true; };
    // Whether exported types, which are closed already, are left as they are.
    bool keeps_exported = true;
  };

  TypeTransfer(const TypingEnv& env, Rules rules) : env_(env), rules_(std::move(rules)) {}

  auto operator()(Type type) -> Type { return copy(type, 0); }

 private:
  auto copy(Type type, uint32_t depth) -> Type;
  auto copy(Range<Type> types, uint32_t depth) -> Range<Type>;
  auto copy_head(Type type, uint32_t depth) -> Type;
  auto copy_closure(const Closure& closure, uint32_t depth) -> Type;

  const TypingEnv& env_;
  Rules rules_;
  tsl::robin_map<uint32_t, Type, MixedHash> copies_;
};

}  // namespace flambdascope
