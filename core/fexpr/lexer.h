#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostic.h"

namespace flambdascope::fexpr {

struct Lexeme {
  enum class Sort : uint8_t { word, quoted_word, symbol, primitive, number, string, punctuation, end };
  Sort sort = Sort::end;
  std::string text{};  // Without quotes or `$`. A string's is its bytes.
  std::string unit{};  // Of a symbol that names one.
  Extent extent{};

  // A keyword or punctuation.
  auto is(std::string_view spelling) const -> bool {
    return (sort == Sort::word || sort == Sort::punctuation) && text == spelling;
  }
  auto is_name() const -> bool { return sort == Sort::word || sort == Sort::quoted_word; }
};

// The last is `end`. Throws InputError.
auto lex(std::string_view text, const std::string& file) -> std::vector<Lexeme>;

}  // namespace flambdascope::fexpr
