#pragma once

#include "convert/approximation.h"
#include "lambda/lambda.h"
#include "terms/terms.h"
#include "trace/gate.h"
#include "trace/recorder.h"

namespace flambdascope {

// Puts a unit into continuation-passing style and closes its functions, in one traversal. At the classic
// level this is also where it is optimised, and `other_units` says what they hold and is told what this one
// does. Throws InputError for what the machine's width cannot hold.
auto convert_unit(Terms& terms, const lambda::Unit& source, Gate& gate, trace::Recorder* recorder,
                  Types* other_units = nullptr) -> Unit;

}  // namespace flambdascope
