#pragma once

#include "terms/terms.h"

namespace flambdascope {

// Completes a body whose expression is built: numbers what it binds, and finds its free names and size.
// The code of the closures that it makes must be finished already.
void finish_body(Terms& terms, Body& body);

}  // namespace flambdascope
