#pragma once

#include <vector>

#include "pipeline/compiler.h"
#include "pipeline/cost.h"

namespace flambdascope {

// What the simplified program still costs, and why, by file and line. The compilation must have been made
// with these options, which ask for a trace.
auto explain(const Compilation& compilation, const Options& options) -> std::vector<Cost>;

}  // namespace flambdascope
