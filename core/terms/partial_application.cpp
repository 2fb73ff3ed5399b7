#include "terms/partial_application.h"

#include <fmt/format.h>

#include <vector>

#include "terms/body.h"

namespace flambdascope {

auto make_partial_application(Terms& terms, StringId unit, const Apply& apply, CodeId callee, Origin origin)
    -> SetId {
  const Code& full = terms[callee];
  const StringId name = terms.intern(fmt::format("partial_{}", terms[full.name]));
  const FunctionSlotId slot = terms.add(FunctionSlot{name, unit});
  Body body{.my_closure = terms.add(Variable{.name = terms.intern("my_closure")}),
            .return_cont = terms.add(Continuation{terms.intern("return")}),
            .exn_cont = terms.add(Continuation{terms.intern("on_raise")})};

  std::vector<Capture> captures;
  std::vector<Statement> projections;
  const auto inside_stub = [&](Simple outer, bool is_always_captured = false) -> Simple {
    if (!outer.is_var() && !is_always_captured) return outer;
    const VarId inner = terms.add(outer.is_var() ? terms[outer.var()] : Variable{.name = full.name});
    captures.push_back({terms.add(ValueSlot{terms[inner].name, unit}), outer});
    const Primitive projection{
        .op = Op::project_value_slot, .index = captures.back().slot.index, .from = slot};
    projections.push_back({LetPrimitive{inner, projection, terms.list({Simple(body.my_closure)})}, origin});
    return inner;
  };

  Apply call{.kind = CallKind::direct,
             .is_recursive = apply.is_recursive,
             .inlining_depth = apply.inlining_depth,
             // In OxCaml a recursive mention carries its depth, so even a symbol has to be captured.
             .callee = inside_stub(apply.callee, apply.is_recursive),
             .code = callee,
             .return_cont = body.return_cont,
             .exn_cont = body.exn_cont};
  // Whoever calls the stub knows whether the result may be on the stack.
  const auto callers_region = [&](bool ghost) -> Simple {
    if (!terms.has_stack_values) return {};
    const VarId var = terms.add(
        Variable{.name = terms.intern(ghost ? "my_ghost_region" : "my_region"), .kind = Kind::region});
    projections.push_back({LetPrimitive{var, {.op = Op::my_region, .ghost = ghost}}, origin});
    return var;
  };
  call.region = callers_region(false);
  call.ghost_region = callers_region(true);
  std::vector<Simple> args;
  for (const Simple arg : terms[apply.args]) args.push_back(inside_stub(arg));
  std::vector<VarId> params;
  for (const VarId param : terms[full.body.params].subspan(apply.args.size)) {
    params.push_back(terms.add(terms[param]));
    args.emplace_back(params.back());
  }
  call.args = terms.list(args);
  body.params = terms.list(params);
  body.expr = terms.add(Expr{terms.list(projections), call, origin});
  finish_body(terms, body);

  const CodeId stub = terms.next_id<Code>();
  terms.add(Code{.name = name,
                 .unit = unit,
                 .span = origin.span,
                 .first_version = stub,
                 .body = body,
                 .result = full.result,
                 .stub = true});
  return terms.add(
      SetOfClosures{terms.list({ClosureFunction{slot, stub}}), terms.list(captures), apply.region});
}

}  // namespace flambdascope
