#pragma once

#include <string_view>
#include <vector>

#include "support/text.h"
#include "trace/view/phrase.h"

// Splits printed Fexpr, for comparing and for colouring. Any text will do.
namespace flambdascope::fexpr {

constexpr auto is_word_character(char c) -> bool {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '\'' ||
         (c & 0x80) != 0;
}

struct Token {
  std::string_view text{};
  trace::Ink ink = trace::Ink::punctuation;  // Names of every sort but symbols are variables.
};

// Together they make up the whole line.
auto tokens_of(std::string_view line) -> std::vector<Token>;
auto runs_of(std::string_view line) -> trace::Runs;
auto lines_of(std::string_view text) -> std::vector<std::string_view>;
// Tells Fexpr from OCaml and Lambda, in text that has no file name.
auto looks_like_fexpr(std::string_view text) -> bool;
// The length of the quoted text that `text` starts with.
auto quoted_length(std::string_view text) -> size_t;

}  // namespace flambdascope::fexpr
