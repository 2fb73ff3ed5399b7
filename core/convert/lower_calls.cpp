#include <fmt/format.h>

#include <vector>

#include "convert/lower.h"

//   sqrt x    becomes    box (ccall sqrt (unbox x))    when it is declared [@@unboxed]
namespace flambdascope::lower {
namespace {

auto call_c(const Use& use, const External& external) -> Simple {
  Terms& terms = use.to.terms();
  const auto params = terms[external.params];
  std::vector<Simple> args(use.args.begin(), use.args.end());
  for (size_t i = args.size(); i-- > 0;) args[i] = unwrap(use.to, params[i], args[i]);
  const Simple result =
      use.to.call({.kind = CallKind::external, .external = terms.add(external), .args = terms.list(args)});
  return rewrap(use.to, external.result, result);
}

// The runtime's function for the access, which checks its bounds itself.
auto bigarray_function(const lambda::Primitive& source) -> std::string {
  using enum lambda::Op;
  if (source.op == bigarray_dimension) return fmt::format("caml_ba_dim_{}", source.index);
  const std::string_view verb = source.op == bigarray_load || source.op == bigstring_load ? "get" : "set";
  if (source.op == bigarray_load || source.op == bigarray_set)
    return fmt::format("caml_ba_{}_{}", verb, source.index);
  if (source.index == 8) return fmt::format("caml_ba_{}_1", verb);
  return fmt::format("caml_ba_uint8_{}{}", verb, source.index);
}

}  // namespace

auto external_call(const Use& use) -> Simple {
  Terms& terms = use.to.terms();
  const lambda::Unit& unit = use.to.source();
  const lambda::External& declared = unit.externals[use.source.external];
  return call_c(use, {.name = terms.intern(unit.strings[declared.name]),
                      .native_name = terms.intern(unit.strings[declared.native_name]),
                      .params = terms.list(unit.kind_lists[declared.params]),
                      .result = declared.result,
                      .noalloc = declared.noalloc});
}

auto bigarray_access(const Use& use) -> Simple {
  Terms& terms = use.to.terms();
  const StringId name = terms.intern(bigarray_function(use.source));
  return call_c(
      use,
      {.name = name, .native_name = name, .params = terms.list(std::vector(use.args.size(), Kind::value))});
}

auto effect(const Use& use, CallKind kind) -> Simple {
  return use.to.call({.kind = kind, .args = use.to.terms().list(use.args)});
}

}  // namespace flambdascope::lower
