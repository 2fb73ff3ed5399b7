#pragma once

#include "trace/recorder.h"

namespace flambdascope::specialise {

// Edits rows that show one expression until they show another, which has the same names for what it keeps.
void redraw(const Terms& terms, trace::Recorder& recorder, trace::ListId rows, ExprId shown, ExprId wanted);

}  // namespace flambdascope::specialise
