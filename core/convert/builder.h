#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>

#include "lambda/lambda.h"
#include "terms/terms.h"

namespace flambdascope {

// What lowering a Lambda primitive needs from closure conversion. It is written in direct style: each call
// appends to the term at the current point, and may move that point into a new continuation.
class Builder {
 public:
  Builder() = default;
  Builder(const Builder&) = delete;
  auto operator=(const Builder&) -> Builder& = delete;
  virtual ~Builder() = default;

  virtual auto terms() -> Terms& = 0;
  virtual auto source() const -> const lambda::Unit& = 0;

  // Binds a primitive to a new variable.
  virtual auto emit(const Primitive& primitive, std::span<const Simple> args) -> Simple = 0;
  auto emit(const Primitive& primitive, std::initializer_list<Simple> args) -> Simple {
    return emit(primitive, std::span<const Simple>(args));
  }

  // Makes a call, of which only `kind`, `callee`, `external` and `args` are filled in, and gives its result.
  virtual auto call(Apply apply) -> Simple = 0;

  // Writes some code and gives its result.
  using Arm = std::function<Simple()>;

  // Raises `exception` unless `condition` gives the naked immediate 1. As in OxCaml, what the condition binds
  // is out of scope afterwards.
  virtual void check(const Arm& condition, Simple exception) = 0;

  // Chooses on a naked immediate that is 1 or 0. Both arms give a result of `kind`.
  virtual auto choose(Simple condition, Kind kind, const Arm& if_one, const Arm& if_zero) -> Simple = 0;

  // A symbol for constant data, shared with equal data if it is immutable.
  virtual auto declare(const StaticData& data) -> Simple = 0;

  // Stops conversion with an error at the place of the primitive.
  [[noreturn]] virtual void refuse(std::string message) = 0;
};

// Gives the value of a Lambda primitive on evaluated arguments. Conversion itself handles `&&`, `||` and
// `raise`.
auto lower_primitive(Builder& builder, const lambda::Primitive& primitive, std::span<const Simple> args)
    -> Simple;

}  // namespace flambdascope
