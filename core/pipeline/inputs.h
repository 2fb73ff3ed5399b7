#pragma once

#include "pipeline/compiler.h"

namespace flambdascope {

// Sorts the files by their extensions, and adds their units to the program in link order. Throws InputError.
void read_inputs(FrontEnd& front_end, std::span<const SourceFile> files, Program& program);

// Adds to the files, from the disk, the sources that the dumps among them have places in.
void add_sources_of_dumps(std::vector<SourceFile>& files);

}  // namespace flambdascope
