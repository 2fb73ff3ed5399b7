#include "fexpr/tokens.h"

#include <algorithm>

#include "fexpr/names.h"

namespace flambdascope::fexpr {
namespace {

using trace::Ink;

auto first_token(std::string_view text) -> Token {
  const char first = text[0];
  const auto run_of = [&](auto belongs) {
    size_t size = 1;
    while (size < text.size() && belongs(size)) ++size;
    return text.substr(0, size);
  };
  const auto in_word = [&](size_t at) { return is_word_character(text[at]); };
  if (first == '"') return {text.substr(0, quoted_length(text)), Ink::constant};
  if (first == '`') return {text.substr(0, quoted_length(text)), Ink::variable};
  if (first == '$') return {run_of(in_word), Ink::symbol};
  if (first == '%') return {run_of([&](size_t at) { return in_word(at) || text[at] == '.'; }), Ink::keyword};
  if (is_digit(first) || (first == '-' && text.size() > 1 && is_digit(text[1]))) {
    const auto in_number = [&](size_t at) {
      return in_word(at) || text[at] == '.' || (text[at - 1] == 'p' && (text[at] == '+' || text[at] == '-'));
    };
    return {run_of(in_number), Ink::constant};
  }
  if (!is_word_character(first)) return {text.substr(0, 1)};
  const auto word = run_of(in_word);
  return {word, identifier(word) == word ? Ink::variable : Ink::keyword};
}

}  // namespace

auto quoted_length(std::string_view text) -> size_t {
  size_t at = 1;
  while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

auto tokens_of(std::string_view line) -> std::vector<Token> {
  std::vector<Token> tokens;
  while (!line.empty()) line.remove_prefix(tokens.emplace_back(first_token(line)).text.size());
  return tokens;
}

auto runs_of(std::string_view line) -> trace::Runs {
  trace::Runs runs;
  for (const Token& token : tokens_of(line.substr(0, trace::default_text_limit)))
    runs.push_back({std::string(token.text), token.ink});
  return runs;
}

// A unit ends by giving `done` its module block, or by a call that returns there.
auto looks_like_fexpr(std::string_view text) -> bool {
  return text.contains("cont done ($") || (text.contains("-> done * error") && text.contains("apply"));
}

auto lines_of(std::string_view text) -> std::vector<std::string_view> {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

}  // namespace flambdascope::fexpr
