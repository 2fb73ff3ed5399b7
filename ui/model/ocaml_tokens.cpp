#include "ui/model/ocaml_tokens.h"

#include <algorithm>
#include <array>
#include <string>

// Each `*_length` function measures the token that starts its text, and gives 0 if that is not one of its
// kind.
#include "support/text.h"

namespace flambdascope::ui {
namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"and",      "as",      "asr",    "assert", "begin",     "class",    "constraint",  "do",      "done",
     "downto",   "effect",  "else",   "end",    "exception", "external", "false",       "for",     "fun",
     "function", "functor", "if",     "in",     "include",   "inherit",  "initializer", "land",    "lazy",
     "let",      "lor",     "lsl",    "lsr",    "lxor",      "match",    "method",      "mod",     "module",
     "mutable",  "new",     "nonrec", "object", "of",        "open",     "or",          "private", "rec",
     "sig",      "struct",  "then",   "to",     "true",      "try",      "type",        "val",     "virtual",
     "when",     "while",   "with"});
static_assert(std::ranges::is_sorted(keywords));

auto identifier_length(std::string_view text) -> size_t {
  return static_cast<size_t>(std::ranges::find_if_not(text, is_identifier_byte) - text.begin());
}

auto character_length(std::string_view text) -> size_t {
  if (text.size() < 3 || text[0] != '\'') return 0;
  if (text[1] != '\\') return text[2] == '\'' ? 3 : 0;
  const size_t close = text.substr(0, 8).find('\'', 3);
  return close == std::string_view::npos ? 0 : close + 1;
}

auto quoted_string_length(std::string_view text) -> size_t {
  const size_t bar = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1);
  if (bar == std::string_view::npos || text[bar] != '|') return 0;
  const std::string closer = "|" + std::string(text.substr(1, bar - 1)) + "}";
  const size_t close = text.find(closer, bar + 1);
  return close == std::string_view::npos ? text.size() : close + closer.size();
}

auto literal_length(std::string_view text) -> size_t {
  if (text[0] == '{') return quoted_string_length(text);
  if (text[0] != '"') return character_length(text);
  size_t at = 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// Comments nest, and a literal inside one hides what it holds.
auto comment_length(std::string_view text) -> size_t {
  if (!text.starts_with("(*")) return 0;
  size_t at = 2;
  for (int depth = 1; depth > 0 && at < text.size();) {
    const auto rest = text.substr(at);
    const int change = rest.starts_with("(*") ? 1 : rest.starts_with("*)") ? -1 : 0;
    depth += change;
    at += change != 0 ? 2 : std::max<size_t>(literal_length(rest), 1);
  }
  return at;
}

auto number_length(std::string_view text) -> size_t {
  if (!is_digit(text[0])) return 0;
  const std::string_view exponents = text.starts_with("0x") || text.starts_with("0X") ? "pP" : "eE";
  size_t at = 1;
  while (at < text.size() && (is_identifier_byte(text[at]) || text[at] == '.' ||
                              ((text[at] == '-' || text[at] == '+') && exponents.contains(text[at - 1])))) {
    ++at;
  }
  return at;
}

auto attribute_length(std::string_view text) -> size_t {
  if (!text.starts_with("[@")) return 0;
  size_t at = std::min(text.find_first_not_of('@', 1), text.size());
  at += identifier_length(text.substr(at));
  // A payload of plain words counts as part of it.
  size_t end = at;
  while (end < text.size() && (text[end] == ' ' || is_identifier_byte(text[end]))) ++end;
  return text.substr(end).starts_with(']') ? end + 1 : at;
}

auto next_token(std::string_view text) -> std::pair<Token, size_t> {
  if (const size_t length = comment_length(text)) return {Token::comment, length};
  if (const size_t length = literal_length(text)) return {Token::string, length};
  if (const size_t length = number_length(text)) return {Token::number, length};
  if (const size_t length = attribute_length(text)) return {Token::attribute, length};
  const auto word = text.substr(0, identifier_length(text));
  if (word.empty()) return {Token::sign, 1};
  if (word[0] >= 'A' && word[0] <= 'Z') return {Token::capitalised, word.size()};
  return {std::ranges::binary_search(keywords, word) ? Token::keyword : Token::plain, word.size()};
}

}  // namespace

auto classify_ocaml(std::string_view text) -> std::vector<Token> {
  std::vector<Token> tokens;
  tokens.reserve(text.size());
  while (!text.empty()) {
    const auto [token, length] = next_token(text);
    tokens.insert(tokens.end(), length, token);
    text.remove_prefix(length);
  }
  return tokens;
}

auto comments_in(std::string_view text) -> std::vector<ByteRange> {
  std::vector<ByteRange> comments;
  for (size_t at = 0; at < text.size();) {
    const auto [token, length] = next_token(text.substr(at));
    if (token == Token::comment) comments.push_back({at, at + length});
    at += length;
  }
  return comments;
}

}  // namespace flambdascope::ui
