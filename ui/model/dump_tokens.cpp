#include "ui/model/dump_tokens.h"

#include "fexpr/tokens.h"

namespace flambdascope::ui {
namespace {

auto class_of(const fexpr::Token& token) -> Token {
  if (token.text.starts_with('"')) return Token::string;
  if (token.ink == trace::Ink::keyword) return Token::keyword;
  if (token.ink == trace::Ink::constant) return Token::number;
  if (token.ink == trace::Ink::symbol) return Token::capitalised;
  return token.ink == trace::Ink::punctuation ? Token::sign : Token::plain;
}

}  // namespace

auto classify_dump(std::string_view text) -> std::vector<Token> {
  std::vector<Token> classes;
  for (const std::string_view line : fexpr::lines_of(text)) {
    for (const fexpr::Token& token : fexpr::tokens_of(line))
      classes.insert(classes.end(), token.text.size(), class_of(token));
    classes.push_back(Token::plain);
  }
  classes.resize(text.size());
  return classes;
}

}  // namespace flambdascope::ui
