#pragma once

#include "convert/approximation.h"
#include "lambda/lambda.h"
#include "terms/terms.h"
#include "trace/gate.h"
#include "trace/recorder.h"

namespace flambdascope {

// Puts a unit into continuation-passing style and closes its functions, in one traversal. At the classic
// level this is also where it is optimised, and `loader` says what other units hold.
// Throws InputError for what the machine's width cannot hold.
auto convert_unit(Terms& terms, const lambda::Unit& source, Gate& gate, trace::Recorder* recorder,
                  ApproximationLoader loader = {}) -> Unit;

}  // namespace flambdascope
