#pragma once

#include "fuzz/tree.h"
#include "target/width.h"

namespace flambdascope::fuzz {

// A well-typed program that ends, and whose output and exit status OCaml specifies.
// The width only decides how wide its literals may be.
auto generate_program(uint64_t seed, Width width) -> Tree;

}  // namespace flambdascope::fuzz
