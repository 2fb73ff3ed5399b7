#pragma once

#include "types/typing_env.h"

namespace flambdascope {

// A type in words, as in `= x`, `0 | 1` or `block 0 (= a, int)`. There must be a recorder.
auto describe(TypingStore& store, Type type) -> trace::Atom;

}  // namespace flambdascope
