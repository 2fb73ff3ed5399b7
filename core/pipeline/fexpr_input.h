#pragma once

#include "pipeline/compiler.h"

namespace flambdascope {

auto is_fexpr(const SourceFile& file) -> bool;

// Adds the units of the .fl files among these, after those that the program has. One that cannot be linked
// with those, being OxCaml's or having the name of one, is a result to compare with. Throws InputError.
void add_fexpr_units(std::span<const SourceFile> files, Program& program);

}  // namespace flambdascope
