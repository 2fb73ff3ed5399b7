#pragma once

namespace flambdascope::ui {

// `ImGui::NewFrame`, except that the frame sees at most one key press, with the modifiers that were down at
// that press. ImGui alone ends a frame's input only where one key changes twice, so after a slow frame it
// would take Ctrl down, A down, Ctrl up for a plain A.
void begin_frame();
// Some input is left for later frames.
auto input_is_queued() -> bool;

}  // namespace flambdascope::ui
