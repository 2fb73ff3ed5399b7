#pragma once

#include "pipeline/comparison.h"

namespace flambdascope {

// Each closure, block, array and boxed number that either result builds, as native code lays it out. Those
// that are alike but for where they are built come once.
auto paired_layouts(const Compilation& left, const Compilation& right) -> std::vector<LayoutPair>;

}  // namespace flambdascope
