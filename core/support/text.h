#pragma once

#include <string_view>

namespace flambdascope {

// Some editors begin a UTF-8 file with a byte-order mark, which is no part of its text.
constexpr auto without_bom(std::string_view text) -> std::string_view {
  constexpr std::string_view bom = "\xef\xbb\xbf";
  return text.starts_with(bom) ? text.substr(bom.size()) : text;
}

}  // namespace flambdascope
