#pragma once

#include "ui/model/saved_workspace.h"

namespace flambdascope::ui {

// The web app's HTML, made to open on this workspace in place of any that it had. Throws InputError if
// `page` is not the web app.
auto export_page(std::string_view page, const SavedWorkspace& workspace) -> std::string;

}  // namespace flambdascope::ui
