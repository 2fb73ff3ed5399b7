#include "fexpr/lexer.h"

#include <algorithm>

#include "fexpr/tokens.h"
#include "lambda/scanner.h"
#include "support/text.h"
#include "terms/spelling.h"

namespace flambdascope::fexpr {
namespace {

using Sort = Lexeme::Sort;

constexpr size_t most_lexemes = 4'000'000;

class Lexer {
 public:
  Lexer(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  auto all() -> std::vector<Lexeme> {
    std::vector<Lexeme> lexemes;
    do {
      skip_blanks();
      Lexeme& lexeme = lexemes.emplace_back();
      start_ = here();
      if (lexemes.size() > most_lexemes) fail(1, "This file is over the limit of 4,000,000 words and signs");
      read(lexeme);
      lexeme.extent = since_start();
    } while (lexemes.back().sort != Sort::end);
    return lexemes;
  }

 private:
  auto peek(size_t ahead = 0) const -> char { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  auto rest() const -> std::string_view { return text_.substr(at_); }
  auto here() const -> Extent { return {line_, static_cast<uint32_t>(at_ - line_start_)}; }
  auto since_start() const -> Extent { return {start_.line, start_.column, line_, here().column}; }

  auto take(size_t count) -> std::string_view {
    const std::string_view taken = rest().substr(0, count);
    for (const char c : taken) {
      ++at_;
      if (c != '\n') continue;
      ++line_;
      line_start_ = at_;
    }
    return taken;
  }
  template <class Belongs>
  auto take_while(Belongs belongs) -> std::string_view {
    size_t count = 0;
    while (belongs(count)) ++count;
    return take(count);
  }

  // The error's place is the first `length` bytes of what is being read.
  [[noreturn]] void fail(uint32_t length, std::string message) const {
    throw InputError({.file = file_,
                      .extent = {start_.line, start_.column, start_.line, start_.column + length},
                      .message = std::move(message)});
  }

  void skip_blanks() {
    while (true) {
      take_while([&](size_t i) { return std::string_view(" \t\r\n\f").contains(peek(i)); });
      if (rest().starts_with("(*")) {
        skip_comment();
      } else if (!skip_heading()) {
        return;
      }
    }
  }

  void skip_comment() {
    start_ = here();
    size_t depth = 0;
    do {
      if (rest().empty()) fail(2, "This comment is not closed");
      const bool opens = rest().starts_with("(*");
      const bool closes = rest().starts_with("*)");
      depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
      take(opens || closes ? 2 : 1);
    } while (depth > 0);
  }

  // OxCaml heads what it dumps to the terminal with a line such as "After simplify:".
  auto skip_heading() -> bool {
    if (at_ != line_start_ || !rest().starts_with("After ")) return false;
    const std::string_view line = rest().substr(0, rest().find_first_of("\r\n"));
    return line.ends_with(':') && !take(line.size()).empty();
  }

  auto word() -> std::string_view {
    return take_while([&](size_t i) { return is_word_character(peek(i)); });
  }

  auto quoted_word() -> std::string_view {
    const size_t end = rest().find_first_of("`\n", 1);
    if (end == std::string_view::npos || rest()[end] != '`') fail(1, "This backquote is not closed");
    return take(end + 1).substr(1, end - 1);
  }

  auto symbol_part() -> std::string {
    const std::string_view part = peek() == '`' ? quoted_word() : word();
    if (part.empty()) fail(1, "A symbol needs a name after its $");
    return std::string(part);
  }

  // `$name`, `$Unit.name` or `$Unit/linkage.name`.
  void read_symbol(Lexeme& lexeme) {
    take(1);
    lexeme = {Sort::symbol, symbol_part()};
    if (peek() == '/' && !take(1).empty()) symbol_part();
    if (peek() != '.') return;
    take(1);
    lexeme.unit = std::exchange(lexeme.text, symbol_part());
  }

  void read_string(Lexeme& lexeme) {
    const std::string_view literal = take(quoted_length(rest()));
    try {
      lexeme = {Sort::string, std::string(lambda::Scanner(literal, file_).string())};
    } catch (const InputError& error) {
      fail(1, error.diagnostic().message);
    }
  }

  auto number() -> std::string_view {
    const bool is_hexadecimal = rest().substr(peek() == '-' ? 1 : 0).starts_with("0x");
    const std::string_view exponents = is_hexadecimal ? "pP" : "eE";
    return take_while([&](size_t i) {
      const bool is_sign = peek(i) == '-' || peek(i) == '+';
      return is_word_character(peek(i)) || peek(i) == '.' ||
             (is_sign && (i == 0 || exponents.contains(peek(i - 1))));
    });
  }

  void read(Lexeme& lexeme) {
    const char first = peek();
    if (rest().empty()) return;
    if (first == '$') return read_symbol(lexeme);
    if (first == '"') return read_string(lexeme);
    if (first == '`') {
      lexeme = {Sort::quoted_word, std::string(quoted_word())};
    } else if (first == '%') {
      lexeme = {Sort::primitive, std::string(take(1))};
      lexeme.text += word();
    } else if (is_digit(first) || (first == '-' && is_word_character(peek(1)))) {
      lexeme = {Sort::number, std::string(number())};
    } else if (is_word_character(first)) {
      lexeme = {Sort::word, std::string(word())};
      if (peek() == '/' && is_digit(peek(1)))
        lexeme.text += take_while([&](size_t i) { return i == 0 || is_digit(peek(i)); });
    } else {
      read_punctuation(lexeme);
    }
  }

  void read_punctuation(Lexeme& lexeme) {
    const std::string_view pair = rest().substr(0, 2);
    const bool is_pair = pair == "->" || pair == "[|" || pair == "|]";
    if (!is_pair && !std::string_view(":,.;={}()[]*@~&^|").contains(peek()))
      fail(1, "The character " + quoted_string(pair.substr(0, 1)) + " has no meaning in Fexpr");
    lexeme = {Sort::punctuation, std::string(take(is_pair ? 2 : 1))};
  }

  std::string_view text_;
  const std::string& file_;
  size_t at_ = 0;
  size_t line_start_ = 0;
  uint32_t line_ = 1;
  Extent start_;
};

}  // namespace

auto lex(std::string_view text, const std::string& file) -> std::vector<Lexeme> {
  return Lexer(without_bom(text), file).all();
}

}  // namespace flambdascope::fexpr
