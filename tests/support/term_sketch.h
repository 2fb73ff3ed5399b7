#pragma once

#include <string_view>
#include <vector>

#include "terms/body.h"
#include "terms/terms.h"

namespace flambdascope {

// Writes small terms by hand, well formed or not.
struct TermSketch {
  explicit TermSketch(Width width = Width::bits64) : terms(width) {}

  auto var(std::string_view name, Kind kind = Kind::value) -> VarId {
    return terms.add(Variable{.name = terms.intern(name), .kind = kind});
  }
  auto cont(std::string_view name) -> ContId { return terms.add(Continuation{terms.intern(name)}); }
  auto symbol(std::string_view name, std::string_view unit = "M") -> SymbolId {
    return terms.add(Symbol{terms.intern(name), terms.intern(unit)});
  }
  auto args(const std::vector<Simple>& simples) -> Range<Simple> { return terms.list(simples); }

  auto let(VarId bound, Primitive primitive, const std::vector<Simple>& operands) -> Statement {
    return {LetPrimitive{bound, primitive, args(operands)}};
  }
  auto let_cont(ContId label, const std::vector<VarId>& params, ExprId body, bool recursive = false)
      -> Statement {
    return {LetCont{terms.list({Handler{label, terms.list(params), body}}), recursive}};
  }
  auto let_handler(ContId label, const std::vector<VarId>& params, ExprId body) -> Statement {
    return {LetCont{terms.list({Handler{label, terms.list(params), body, true}})}};
  }
  auto jump(ContId target, const std::vector<Simple>& operands = {}, Trap trap = {}) -> Jump {
    return {target, args(operands), trap};
  }
  auto call(Simple callee, const std::vector<Simple>& operands, ContId next, ContId handler) -> Apply {
    return {.callee = callee, .args = args(operands), .return_cont = next, .exn_cont = handler};
  }
  auto expr(const std::vector<Statement>& statements, const Terminator& terminator) -> ExprId {
    return terms.add(Expr{terms.list(statements), terminator});
  }
  auto finish(Simple result) -> ExprId { return expr({}, jump(done, {result})); }

  // `fun params -> last of params`
  auto code(std::string_view name, const std::vector<VarId>& params) -> CodeId {
    Body body{terms.list(params), var("env"), cont("ret"), cont("fail")};
    body.expr = expr({}, jump(body.return_cont, {params.back()}));
    finish_body(terms, body);
    return terms.add(Code{.name = terms.intern(name), .unit = terms.intern("M"), .body = body});
  }
  auto unit(ExprId root) -> Unit {
    Unit result{.name = terms.intern("M"), .body = {.return_cont = done, .exn_cont = error, .expr = root}};
    finish_body(terms, result.body);
    return result;
  }

  // `x0 = 0 0; x1 = x0 x0; ...`, each call in the handler of the one before.
  auto chain_of_calls(int length) -> Unit {
    VarId result = var("x");
    ExprId rest = finish(result);
    for (int i = 0; i < length; ++i) {
      const VarId callee = var("x");
      const Simple operand = i + 1 < length ? Simple(callee) : zero;
      const ContId next = cont("k");
      rest = expr({let_cont(next, {std::exchange(result, callee)}, rest)},
                  call(operand, {operand}, next, error));
    }
    return unit(rest);
  }

  Terms terms;
  ContId done = cont("done");
  ContId error = cont("error");
  Simple zero = terms.tagged(0);
};

}  // namespace flambdascope
