#pragma once

#include "simplify/inlining/parameters.h"
#include "terms/terms.h"
#include "trace/gate.h"
#include "trace/recorder.h"
#include "types/types.h"

namespace flambdascope {

// Simplifies a raw unit, in one round. `types` says what the earlier units' symbols hold, and gains this
// one's. The recorder, if there is one, must have the raw unit's tree. Throws InputError if inlining runs
// away.
auto simplify_unit(Terms& terms, Types& types, const Unit& raw, Gate& gate,
                   const InliningParameters& parameters, trace::Recorder* recorder) -> Unit;

}  // namespace flambdascope
