#pragma once

#include "ui/model/saved_workspace.h"
#include "ui/model/selection.h"
#include "ui/model/stepper.h"

namespace flambdascope::ui {

auto bookmark_of(const Recording& recording, const Stepper& stepper, const Selection& selection) -> Bookmark;
// Goes as near to the bookmark as this recording allows. Gives what of its selection is there.
auto go_to_bookmark(const Bookmark& bookmark, const Recording& recording, Stepper& stepper) -> Selection;

}  // namespace flambdascope::ui
