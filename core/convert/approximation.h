#pragma once

#include "terms/terms.h"
#include "trace/phrasebook.h"
#include "types/types.h"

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

  // Units export types, whatever they were compiled by. These two go between the two forms.
  auto load(const Terms& terms, const Types& types, Type type, Simple known = {}, uint32_t depth = 0)
      -> ApproximationId;
  auto to_type(Terms& terms, Types& types, ApproximationId id, uint32_t depth = 0) const -> Type;
};

}  // namespace flambdascope
