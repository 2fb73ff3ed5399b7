#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "fexpr/lexer.h"

namespace flambdascope::fexpr {

// A position among a file's lexemes.
class Cursor {
 public:
  Cursor(std::span<const Lexeme> lexemes, const std::string& file, size_t start)
      : position(start), lexemes_(lexemes), file_(file) {}

  auto peek(size_t ahead = 0) const -> const Lexeme& {
    return lexemes_[std::min(position + ahead, lexemes_.size() - 1)];
  }
  auto take() -> const Lexeme* {
    const Lexeme& taken = peek();
    if (taken.sort != Lexeme::Sort::end) ++position;
    return &taken;
  }
  auto at(std::string_view spelling) const -> bool { return peek().is(spelling); }
  auto at(Lexeme::Sort sort) const -> bool { return peek().sort == sort; }
  auto accept(std::string_view spelling) -> bool { return at(spelling) && take() != nullptr; }
  // The position of the word that was there.
  auto accept_one_of(std::initializer_list<std::string_view> words) -> std::optional<size_t>;

  void expect(std::string_view spelling);
  // `what` reads like "a variable".
  auto expect(Lexeme::Sort sort, std::string_view what) -> const Lexeme*;
  auto expect_name(std::string_view what) -> const Lexeme*;
  auto expect_one_of(std::initializer_list<std::string_view> words) -> size_t;

  // Calls `element` for each, until `close`.
  template <class Element>
  void until(std::string_view close, std::string_view separator, Element element) {
    while (!accept(close)) {
      element();
      if (!at(close) && !accept(separator))
        fail_expecting("`" + std::string(separator) + "` or `" + std::string(close) + "`");
    }
  }

  auto file() const -> const std::string& { return file_; }
  // From that lexeme to the last one taken.
  auto extent_from(const Lexeme& first) const -> Extent;
  [[noreturn]] void fail(const Lexeme& place, std::string message) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;
  // `what` is an extension of OxCaml's.
  [[noreturn]] void refuse(const Lexeme& place, std::string_view what) const;

  size_t position;

 private:
  std::span<const Lexeme> lexemes_;
  const std::string& file_;
};

}  // namespace flambdascope::fexpr
