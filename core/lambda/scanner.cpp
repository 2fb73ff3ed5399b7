#include "lambda/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "support/text.h"

namespace flambdascope::lambda {
namespace {

using CharacterSet = std::array<bool, 256>;

constexpr auto set_of(std::string_view characters) -> CharacterSet {
  CharacterSet set{};
  for (const char c : characters) set[static_cast<uint8_t>(c)] = true;
  return set;
}

constexpr auto in_name = set_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_'*");
constexpr auto ends_word = set_of(" \n\r\t()[]@.:");
constexpr auto ends_number = set_of(" \n\r\t()[]@:|");

auto has(const CharacterSet& set, char c) -> bool { return set[static_cast<uint8_t>(c)]; }

auto find_in(const CharacterSet& set, const char* from, const char* end) -> const char* {
  while (from != end && !has(set, *from)) ++from;
  return from;
}

}  // namespace

Scanner::Scanner(std::string_view text, std::string_view file)
    : start_(without_bom(text).data()), next_(start_), end_(text.data() + text.size()), file_(file) {}

auto Scanner::accept_keyword(std::string_view keyword) -> bool {
  const Mark start = mark();
  if (accept_adjacent(keyword) && !has(in_name, peek_adjacent()) && peek_adjacent() != '/') return true;
  return_to(start);
  return false;
}

void Scanner::expect(char expected) {
  if (!accept(expected)) fail_expecting(fmt::format("\"{}\"", expected));
}

void Scanner::expect_keyword(std::string_view keyword) {
  if (!accept_keyword(keyword)) fail_expecting(fmt::format("\"{}\"", keyword));
}

void Scanner::expect_end() {
  if (mark() != end_) fail_expecting("the end of the text");
}

auto Scanner::adjacent_word() -> std::string_view {
  const char* start = next_;
  next_ = find_in(ends_word, start, end_);
  return {start, next_};
}

auto Scanner::number_text() -> std::string_view {
  const Mark start = mark();
  next_ = find_in(ends_number, start, end_);
  return {start, next_};
}

auto Scanner::name() -> std::string_view {
  if (peek() == '"') return string();
  const char* start = next_;
  while (next_ != end_ && has(in_name, *next_)) ++next_;
  if (next_ == start) fail_expecting("a name");
  return {start, next_};
}

auto Scanner::escape() -> char {
  static constexpr std::string_view letters = "ntrb\\\"'";
  static constexpr std::string_view meanings = "\n\t\r\b\\\"'";
  const Mark backslash = next_ - 1;
  if (const size_t letter = letters.find(peek_adjacent()); letter != std::string_view::npos) {
    ++next_;
    return meanings[letter];
  }
  uint8_t code = 0;
  if (end_ - next_ >= 3) {
    const auto [stop, error] = std::from_chars(next_, next_ + 3, code);
    if (error == std::errc() && stop == next_ + 3) {
      next_ = stop;
      return static_cast<char>(code);
    }
  }
  fail_at(backslash, "This escape is not valid.");
}

auto Scanner::string() -> std::string_view {
  const Mark start = mark();
  if (!accept_adjacent('"')) fail_expecting("a string");
  unescaped_.clear();
  while (!accept_adjacent('"')) {
    if (next_ == end_) fail_at(start, "This string has no end.");
    const char c = *next_++;
    unescaped_ += c == '\\' ? escape() : c;
  }
  return unescaped_;
}

auto Scanner::character() -> char {
  expect('\'');
  if (next_ == end_) fail_expecting("a character");
  const char first = *next_++;
  const char c = first == '\\' ? escape() : first;
  if (!accept_adjacent('\'')) fail_expecting("the end of the character");
  return c;
}

auto Scanner::integer() -> int64_t {
  const Mark start = mark();
  int64_t value = 0;
  const auto [stop, error] = std::from_chars(start, end_, value);
  if (error == std::errc::result_out_of_range) fail_at(start, "This number is too large.");
  if (error != std::errc()) fail_expecting("a number");
  next_ = stop;
  return value;
}

auto Scanner::adjacent_natural(uint32_t limit) -> uint32_t {
  const Mark start = next_;
  uint64_t value = 0;
  for (; next_ != end_ && is_digit(*next_); ++next_) {
    value = (value * 10) + static_cast<uint64_t>(*next_ - '0');
    if (value > limit) fail_at(start, fmt::format("This number may be at most {}.", limit));
  }
  if (next_ == start) fail_expecting("a number");
  return static_cast<uint32_t>(value);
}

auto Scanner::adjacent_place() -> std::optional<Extent> {
  if (!accept_adjacent('@')) return std::nullopt;
  Extent extent;
  extent.line = extent.end_line = adjacent_natural();
  expect(':');
  extent.column = adjacent_natural();
  expect('-');
  extent.end_column = adjacent_natural();
  // Two colons would begin a shape.
  if (end_ - next_ >= 2 && is_digit(next_[1]) && accept_adjacent(':')) {
    extent.end_line = extent.end_column;
    extent.end_column = adjacent_natural();
  }
  return extent;
}

void Scanner::fail_at(Mark mark, std::string message) const {
  const std::string_view before(start_, mark);
  const auto line = static_cast<uint32_t>(std::ranges::count(before, '\n') + 1);
  const auto column = static_cast<uint32_t>(before.size() - (before.rfind('\n') + 1));
  const auto length = mark == end_ ? 0 : static_cast<uint32_t>(find_in(ends_number, mark + 1, end_) - mark);
  throw InputError({.file = std::string(file_),
                    .extent = {line, column, line, column + length},
                    .message = std::move(message)});
}

void Scanner::fail_expecting(std::string_view expected) {
  const Mark here = mark();
  fail_at(here,
          fmt::format("Expected {}{}.", expected, here == end_ ? ", but the Lambda text ends here" : ""));
}

}  // namespace flambdascope::lambda
