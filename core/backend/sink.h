#pragma once

#include <span>

#include "terms/terms.h"
#include "trace/gate.h"
#include "trace/recorder.h"

namespace flambdascope {

// OxCaml's back end builds an immutable block or box that is used once at that use, past any branch but never
// into a loop. That decides what a program allocates, so it is done here, on a unit's finished code and
// toplevel.
//
//   let p = block 0 (a, b) in switch c | 0 → k | 1 → k2    where k = call f (p)        the let moves into k
void sink_allocations(Terms& terms, std::span<const Statement> definitions, Body& toplevel, Gate& gate,
                      trace::Recorder* recorder);

}  // namespace flambdascope
