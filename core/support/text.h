#pragma once

#include <string_view>

namespace flambdascope {

constexpr auto is_digit(char c) -> bool { return c >= '0' && c <= '9'; }

// A dump or a lesson may come from Windows.
constexpr auto base_name(std::string_view path) -> std::string_view {
  return path.substr(path.find_last_of("/\\") + 1);
}

// Some editors begin a UTF-8 file with a byte-order mark, which is no part of its text.
constexpr auto without_bom(std::string_view text) -> std::string_view {
  constexpr std::string_view bom = "\xef\xbb\xbf";
  return text.starts_with(bom) ? text.substr(bom.size()) : text;
}

}  // namespace flambdascope
