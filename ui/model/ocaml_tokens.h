#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ui/model/text_buffer.h"

namespace flambdascope::ui {

enum class Token : uint8_t { plain, keyword, capitalised, number, string, comment, sign, attribute };

// What each byte of an OCaml source belongs to, for colouring. Any text will do, finished or not.
auto classify_ocaml(std::string_view text) -> std::vector<Token>;
// Each with its brackets. Those inside another are not listed.
auto comments_in(std::string_view text) -> std::vector<ByteRange>;

constexpr auto is_identifier_byte(char c) -> bool {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '\'' || (c & 0x80) != 0;
}

}  // namespace flambdascope::ui
