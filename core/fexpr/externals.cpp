#include "fexpr/externals.h"

namespace flambdascope::fexpr {
namespace {

// OxCaml writes only a function's native name, and the evaluator goes by its name in bytecode.
auto bytecode_name(const std::string& native, bool takes_float) -> std::string {
  for (const std::string_view suffix : {"_unboxed", "_untagged"}) {
    if (native.ends_with(suffix)) return native.substr(0, native.size() - suffix.size());
  }
  if (!takes_float || native.ends_with("_float")) return native;
  return (native.starts_with("caml_") ? "" : "caml_") + (native == "pow" ? "power" : native) + "_float";
}

}  // namespace

auto external_of(const Cursor& cursor, Terms& terms, const syntax::Call& call, Range<Simple> args)
    -> ExternalId {
  if (!call.callee || call.callee->name->unit != "*extern*")
    cursor.fail(call.callee ? *call.callee->name : *call.return_cont,
                "A ccall needs a C function, such as $`*extern*`.caml_ml_flush");
  External external = call.external;
  if (!call.has_signature) {
    std::vector<Kind> kinds;
    for (const Simple arg : terms[args]) kinds.push_back(terms.kind_of(arg));
    external.params = terms.list(kinds);
  }
  const std::string& name = call.callee->name->text;
  external.name = terms.intern(name);
  if (!external.native_name) {
    const bool takes_float = std::ranges::count(terms[external.params], Kind::float64) > 0;
    external.native_name = std::exchange(external.name, terms.intern(bytecode_name(name, takes_float)));
  }
  return terms.add(external);
}

}  // namespace flambdascope::fexpr
