#pragma once

#include "ui/model/stepper.h"

// Moves as a debugger's do. The first stop of an inlined body, a trial or a function stands for the call,
// and the rest are inside it. Each gives a stop, or nothing if there is nowhere to go.
namespace flambdascope::ui {

// To the nearest inlined body, trial or second pass that the stepper is not in already.
auto step_into(const Recording& recording, const Stepper& stepper, bool forwards) -> trace::StepId;
// To the next stop that is no deeper.
auto step_over(const Recording& recording, const Stepper& stepper, bool forwards) -> trace::StepId;
// To just after what the stepper is inside, or back to its call.
auto step_out(const Recording& recording, const Stepper& stepper, bool forwards) -> trace::StepId;

// The inlined bodies, trials and second passes around a step within its function, outermost first.
auto nests_around(const Recording& recording, trace::StepId step) -> std::vector<trace::NestId>;

}  // namespace flambdascope::ui
