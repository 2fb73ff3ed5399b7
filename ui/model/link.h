#pragma once

#include "ui/model/saved_workspace.h"

// A workspace in a URL's fragment, which browsers send to no server: `#w=`, then its JSON, deflated, in
// base64.
namespace flambdascope::ui {

// Firefox follows no longer address.
inline constexpr size_t link_limit_bytes = 1'000'000;

// Throws InputError if it would be over the limit.
auto link_fragment(const SavedWorkspace& workspace) -> std::string;
// These take a whole link or only its fragment.
auto is_link(std::string_view text) -> bool;
// Throws InputError if it is damaged, too large or from a newer release.
auto read_link(std::string_view link) -> SavedWorkspace;

}  // namespace flambdascope::ui
