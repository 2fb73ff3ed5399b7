#pragma once

#include <string_view>

#include "ui/model/session.h"

namespace flambdascope::ui {

// Applies the JSON that `App::open` takes. Throws std::invalid_argument, having changed nothing, if it is
// wrong.
void apply_open_request(Session& session, std::string_view json);

}  // namespace flambdascope::ui
