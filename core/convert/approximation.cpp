#include "convert/approximation.h"

namespace flambdascope {
namespace {

// Enough for a function within a module within a module.
constexpr uint32_t deepest_exchanged = 4;

}  // namespace

auto Approximations::load(const Terms& terms, const Types& types, Type type, Simple known, uint32_t depth)
    -> ApproximationId {
  if (type.is_alias()) return store.add({.known = type.alias()});
  if (!type.is_head() || depth == deepest_exchanged) return {};
  if (const auto* closure = std::get_if<Closure>(&types[type])) {
    const ClosureFunction function = terms[closure->functions][closure->position];
    return store.add(
        {.form = Approximation::Form::closure, .known = known, .code = function.code, .slot = function.slot});
  }
  const auto* variant = std::get_if<Variant>(&types[type]);
  if (variant == nullptr || variant->cases.size != 1 || types[variant->cases][0].kind != Kind::value)
    return {};
  std::vector<ApproximationId> fields;
  for (const Type field : types[types[variant->cases][0].fields])
    fields.push_back(load(terms, types, field, {}, depth + 1));
  return store.add({.form = Approximation::Form::block, .known = known, .fields = lists.add(fields)});
}

auto Approximations::to_type(Terms& terms, Types& types, ApproximationId id, uint32_t depth) const -> Type {
  const Approximation value = (*this)[id];
  if (depth > 0 && value.known) return value.known;
  if (value.form == Approximation::Form::closure)
    return types.add(Closure{terms.list({ClosureFunction{value.slot, value.code}})});
  if (value.form != Approximation::Form::block || depth == deepest_exchanged) return {};
  std::vector<Type> fields;
  for (const ApproximationId field : lists[value.fields])
    fields.push_back(to_type(terms, types, field, depth + 1));
  return types.block({.fields = types.list(fields)});
}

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
