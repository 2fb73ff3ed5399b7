#pragma once

#include "ui/model/lesson.h"
#include "ui/model/recording.h"

namespace flambdascope::ui {

// The step that a stop names, or nothing.
auto find_step(const Recording& recording, const Stop& stop) -> trace::StepId;
// As a lesson spells it.
auto describe(const Stop& stop) -> std::string;

}  // namespace flambdascope::ui
