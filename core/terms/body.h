#pragma once

#include "terms/terms.h"

namespace flambdascope {

// Completes a body whose expression is built: numbers what it binds, and finds its free names and size.
// The code of the closures that it makes must be finished already.
void finish_body(Terms& terms, Body& body);

// After a change that OxCaml leaves to its back end, so that other units weigh the size that it would export.
void finish_body_keeping_size(Terms& terms, Body& body);

// Puts a unit's code and constants in front of its toplevel, and finishes its body.
void prepend_definitions(Terms& terms, Unit& unit, std::span<const Statement> definitions);

}  // namespace flambdascope
