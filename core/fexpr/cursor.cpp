#include "fexpr/cursor.h"

#include <fmt/format.h>

namespace flambdascope::fexpr {
namespace {

constexpr size_t longest_quotation = 40;

auto describe(const Lexeme& lexeme) -> std::string {
  if (lexeme.sort == Lexeme::Sort::end) return "the end of the file";
  if (lexeme.sort == Lexeme::Sort::string) return "a string";
  return fmt::format("`{}{}`", lexeme.sort == Lexeme::Sort::symbol ? "$" : "",
                     lexeme.text.substr(0, longest_quotation));
}

}  // namespace

auto Cursor::accept_one_of(std::initializer_list<std::string_view> words) -> std::optional<size_t> {
  for (size_t index = 0; const std::string_view word : words) {
    if (accept(word)) return index;
    ++index;
  }
  return std::nullopt;
}

void Cursor::expect(std::string_view spelling) {
  if (!accept(spelling)) fail_expecting(fmt::format("`{}`", spelling));
}

auto Cursor::expect(Lexeme::Sort sort, std::string_view what) -> const Lexeme* {
  if (!at(sort)) fail_expecting(what);
  return take();
}

auto Cursor::expect_name(std::string_view what) -> const Lexeme* {
  constexpr auto structural = std::to_array<std::string_view>(
      {"let", "in", "and", "with", "where", "andwhere", "cont", "apply", "switch", "closure"});
  if (!peek().is_name() ||
      std::ranges::any_of(structural, [this](std::string_view word) { return at(word); }))
    fail_expecting(what);
  return take();
}

auto Cursor::expect_one_of(std::initializer_list<std::string_view> words) -> size_t {
  if (const auto found = accept_one_of(words)) return *found;
  std::string list;
  for (const std::string_view word : words)
    list += fmt::format("{}`{}`", list.empty() ? "one of " : ", ", word);
  fail_expecting(list);
}

auto Cursor::extent_from(const Lexeme& first) const -> Extent {
  const Extent& last = lexemes_[position - 1].extent;
  return {first.extent.line, first.extent.column, last.end_line, last.end_column};
}

void Cursor::fail(const Lexeme& place, std::string message) const {
  throw InputError({.file = file_, .extent = place.extent, .message = std::move(message)});
}

void Cursor::fail_expecting(std::string_view what) const {
  fail(peek(), fmt::format("Syntax error: expected {}, but found {}", what, describe(peek())));
}

void Cursor::refuse(const Lexeme& place, std::string_view what) const {
  fail(place, fmt::format("Flambdascope does not handle {}", what));
}

}  // namespace flambdascope::fexpr
