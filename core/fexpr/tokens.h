#pragma once

#include <string_view>
#include <vector>

#include "trace/view/phrase.h"

// Splits printed Fexpr, for comparing and for colouring. Any text will do.
namespace flambdascope::fexpr {

struct Token {
  std::string_view text{};
  trace::Ink ink = trace::Ink::punctuation;  // Names of every sort but symbols are variables.
};

// Together they make up the whole line.
auto tokens_of(std::string_view line) -> std::vector<Token>;
auto runs_of(std::string_view line) -> trace::Runs;
auto lines_of(std::string_view text) -> std::vector<std::string_view>;
// The length of the quoted text that `text` starts with.
auto quoted_length(std::string_view text) -> size_t;

}  // namespace flambdascope::fexpr
