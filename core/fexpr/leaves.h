#pragma once

#include "fexpr/cursor.h"
#include "fexpr/syntax.h"
#include "terms/terms.h"

namespace flambdascope::fexpr {

// Parses the forms that hold no expression.
class LeafParser {
 public:
  LeafParser(Cursor& cursor, Terms& terms, syntax::Unit& unit)
      : cursor_(cursor), terms_(terms), unit_(unit) {}

  auto operand() -> syntax::Operand;
  // Nothing, if no parenthesis is next.
  auto parameters() -> std::vector<syntax::Parameter>;
  auto jump() -> syntax::Jump;

  // These start after the keyword, or after the `=`.
  auto call() -> syntax::Call;
  auto value(syntax::Name name) -> syntax::LetValue;
  auto data(syntax::Name name) -> syntax::LetData;
  void closure(syntax::Name name, syntax::LetClosures& set);
  void captures(syntax::LetClosures& set);
  void skip_depth();
  // Nothing for code that is only declared to be deleted.
  auto function_header() -> std::optional<syntax::Function>;

 private:
  auto operands(std::string_view open, std::string_view close, std::string_view separator)
      -> syntax::Operands;
  auto arguments() -> syntax::Operands {
    return cursor_.at("(") ? operands("(", ")", ",") : syntax::Operands{};
  }
  auto regions() -> std::vector<syntax::Name>;
  auto option() -> syntax::Option;
  auto arity() -> std::vector<syntax::Parameter>;
  auto mutability() -> Mutability;
  auto in_parentheses(std::initializer_list<std::string_view> words) -> size_t;
  auto natural_in_parentheses(uint32_t most) -> uint32_t;
  auto request(std::string_view keyword, Request& request) -> bool;
  auto inline_attribute(std::string_view keyword, InlineAttribute& attribute) -> bool;
  auto code_attribute(syntax::Function& function) -> bool;
  auto call_attribute(Apply& apply) -> bool;
  auto manner(syntax::Call& call) -> bool;
  void callee(syntax::Call& call);

  Cursor& cursor_;
  Terms& terms_;
  syntax::Unit& unit_;
};

}  // namespace flambdascope::fexpr
