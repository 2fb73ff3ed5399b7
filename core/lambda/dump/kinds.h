#pragma once

#include "lambda/dump/dialects.h"
#include "lambda/lambda.h"
#include "lambda/scanner.h"

namespace flambdascope::lambda {

// Reads what a dump says about a value's representation, as a shape. No id means any value.
class Kinds {
 public:
  Kinds(Scanner& scanner, Unit& unit, const Dialect& dialect)
      : scanner_(scanner), unit_(unit), dialect_(dialect) {}

  // What may stand directly after a binder or its `=`: `[int]`, `?` or `[L][value<float>]`.
  struct Annotation {
    ShapeId shape{};
    bool is_local = false;
  };
  auto annotation() -> Annotation;
  // A function's `: float`, if it has one.
  auto result() -> ShapeId;
  // The `(int,*)` after a block's tag, if it has one. The fields' own values say more.
  void skip_fields();

 private:
  auto kind(uint32_t depth, bool is_boxed) -> ShapeId;
  auto named(Scanner::Mark start, std::string_view name, bool is_boxed) -> ShapeId;
  auto variant(uint32_t depth) -> ShapeId;
  auto word() -> std::string_view;

  Scanner& scanner_;
  Unit& unit_;
  const Dialect& dialect_;
};

}  // namespace flambdascope::lambda
