#pragma once

#include <functional>

#include "fuzz/tree.h"

namespace flambdascope::fuzz {

// Makes a program as short as it can while `still_fails` holds of its text. Every program that it tries is
// well typed, ends, and is as fully specified as the first.
auto shrink(Tree program, const std::function<bool(const std::string&)>& still_fails) -> Tree;

}  // namespace flambdascope::fuzz
