#pragma once

#include "simplify/options.h"
#include "terms/terms.h"
#include "trace/gate.h"
#include "trace/recorder.h"
#include "types/types.h"

namespace flambdascope {

// One round of simplification, of a raw unit or of what the last round gave. `types` says what the earlier
// units' symbols hold, and gains this one's. The recorder, if there is one, must have the raw unit's tree.
// Throws InputError if inlining runs away.
auto simplify_unit(Terms& terms, Types& types, const Unit& raw, Gate& gate, const SimplifyOptions& options,
                   trace::Recorder* recorder) -> Unit;

}  // namespace flambdascope
