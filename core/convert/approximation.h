#pragma once

#include <functional>

#include "terms/terms.h"
#include "trace/phrasebook.h"

namespace flambdascope {

using ApproximationId = Id<struct Approximation>;

// What closure conversion knows about a value. It is far less than a type: there are no alternatives, and
// nothing is learnt from a branch. No id means that nothing is known.
struct Approximation {
  enum class Form : uint8_t { opaque, closure, block, boxed_number };
  Form form = Form::opaque;
  Simple known{};  // The constant or symbol that the value is, if it is one.
  CodeId code{};
  FunctionSlotId slot{};
  Range<ApproximationId> fields{};
  Simple content{};  // Of a boxed number. It is in scope only where the box was made.
};

struct Approximations {
  Store<Approximation> store;
  Pool<ApproximationId> lists;

  auto operator[](ApproximationId id) const -> Approximation { return id ? store[id] : Approximation{}; }
  auto describe(trace::Phrasebook& words, ApproximationId id) const -> trace::Atom;
};

// Approximates a symbol of another unit from what that unit exports.
using ApproximationLoader = std::function<ApproximationId(SymbolId, Approximations&)>;

}  // namespace flambdascope
