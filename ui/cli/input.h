#pragma once

#include "ui/cli/arguments.h"

namespace flambdascope::cli {

// The files that the command line names, with its options; or the saved workspace that it names, with that
// workspace's. Throws InputError.
auto read_input(const Arguments& arguments) -> ui::SavedWorkspace;

}  // namespace flambdascope::cli
