#include "convert/approximation.h"

namespace flambdascope {

auto Approximations::describe(trace::Phrasebook& words, ApproximationId id) const -> trace::Atom {
  // One level is enough: each field that has a name has its own entry.
  const auto briefly = [&](ApproximationId part) {
    const Approximation value = (*this)[part];
    if (value.known) return words.atom(value.known);
    if (value.form == Approximation::Form::closure) return words.type("closure {0}", value.code);
    return value.form == Approximation::Form::block ? words.type("block") : words.type("?");
  };
  const Approximation value = (*this)[id];
  if (value.form == Approximation::Form::closure) return words.type("closure {0}", value.code);
  if (value.form == Approximation::Form::boxed_number) return words.type("boxed {0}", value.content);
  if (value.form == Approximation::Form::opaque) return briefly(id);
  return words.type("block ({0})", words.each("{0*}", lists[value.fields], briefly));
}

}  // namespace flambdascope
