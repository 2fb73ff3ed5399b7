#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flambdascope::ui {

// RFC 4648's alphabet for URLs, without padding.
auto to_base64(std::string_view bytes) -> std::string;
auto from_base64(std::string_view text) -> std::optional<std::string>;

}  // namespace flambdascope::ui
