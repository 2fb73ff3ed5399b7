#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/diagnostic.h"

namespace flambdascope::lambda {

// The characters of a Lambda text. Methods skip white space first, unless their names say `adjacent`.
class Scanner {
 public:
  Scanner(std::string_view text, std::string_view file);

  // The next character, or 0 at the end.
  auto peek() -> char {
    while (next_ != end_ && is_space(*next_)) ++next_;
    return peek_adjacent();
  }
  auto peek_adjacent() const -> char { return next_ == end_ ? '\0' : *next_; }
  auto accept(char expected) -> bool { return peek() == expected && accept_adjacent(expected); }
  auto accept_adjacent(char expected) -> bool {
    if (next_ == end_ || *next_ != expected) return false;
    ++next_;
    return true;
  }
  auto accept_adjacent(std::string_view expected) -> bool {
    if (!std::string_view(next_, end_).starts_with(expected)) return false;
    next_ += expected.size();
    return true;
  }
  // A whole word, and not the start of a longer name or of a variable.
  auto accept_keyword(std::string_view keyword) -> bool;
  void expect(char expected);
  void expect_keyword(std::string_view keyword);
  void expect_end();

  // Everything up to white space, a bracket, `@`, `.` or `:`. It may be empty.
  auto adjacent_word() -> std::string_view;
  // Likewise, but with dots.
  auto number_text() -> std::string_view;
  // An identifier, or any text in quotes. The view lasts until the next name or string.
  auto name() -> std::string_view;
  auto string() -> std::string_view;
  // As in `'a'` or `'\n'`.
  auto character() -> char;
  auto integer() -> int64_t;
  auto natural(uint32_t limit = UINT32_MAX) -> uint32_t {
    peek();
    return adjacent_natural(limit);
  }
  auto adjacent_natural(uint32_t limit = UINT32_MAX) -> uint32_t;
  // `@3:4-9` or `@3:4-5:9`.
  auto adjacent_place() -> std::optional<Extent>;

  using Mark = const char*;
  auto mark() -> Mark {
    peek();
    return next_;
  }
  auto rest() const -> std::string_view { return {next_, end_}; }
  void return_to(Mark mark) { next_ = mark; }

  // The error's place is the token that starts at `mark`, or the next one.
  [[noreturn]] void fail_at(Mark mark, std::string message) const;
  [[noreturn]] void fail_expecting(std::string_view expected);

  static auto is_space(char c) -> bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

 private:
  auto escape() -> char;

  const char* start_;
  const char* next_;
  const char* end_;
  std::string_view file_;
  std::string unescaped_;
};

}  // namespace flambdascope::lambda
