#include "terms/verifier.h"

#include <gmock/gmock.h>

#include "support/term_sketch.h"

namespace flambdascope {
namespace {

using testing::HasSubstr;

class Verifier : public testing::Test, public TermSketch {
 protected:
  auto problems(const Unit& whole) -> std::string {
    std::string text;
    for (const Diagnostic& problem : verify(terms, whole)) text += format_diagnostic(problem) + "\n";
    return text;
  }
  auto problems(const std::vector<Statement>& statements, const Terminator& terminator) -> std::string {
    return problems(unit(expr(statements, terminator)));
  }
  // `try body with _ -> 0`
  auto problems_in_try(const Terminator& body) -> std::string {
    return problems({let_handler(handler, {var("exn")}, finish(zero)), let_cont(k, {}, expr({}, body))},
                    jump(k, {}, {.action = Trap::Action::push, .handler = handler}));
  }

  VarId x = var("x");
  ContId k = cont("k");
  ContId handler = cont("handler");
  Trap pop{.action = Trap::Action::pop, .handler = handler};
};

TEST_F(Verifier, AcceptsEachWayOutOfATry) {
  EXPECT_EQ(problems_in_try(jump(done, {zero}, pop)), "");
  EXPECT_EQ(problems_in_try(jump(handler, {zero}, pop)), "");
}

TEST_F(Verifier, ChecksTheTrapStack) {
  EXPECT_THAT(problems_in_try(jump(done, {zero})), HasSubstr("done is reached with different trap stacks"));
  EXPECT_THAT(problems_in_try(call(zero, {zero}, done, handler)), HasSubstr("different trap stacks"));
  EXPECT_THAT(problems_in_try(jump(error, {zero}, {.action = Trap::Action::pop, .handler = error})),
              HasSubstr("error is not the top of the trap stack"));
  EXPECT_THAT(problems_in_try(jump(handler, {zero})), HasSubstr("handler is reached without a raise"));
  EXPECT_THAT(problems({}, call(zero, {zero}, done, done)), HasSubstr("done is not an exception handler"));
}

TEST_F(Verifier, AHandlerSeesOnlyWhatIsBoundBeforeIt) {
  const Statement bind_x{LetSimple{x, zero}};
  EXPECT_EQ(problems({bind_x, let_cont(k, {}, finish(x))}, jump(k)), "");
  EXPECT_THAT(problems({let_cont(k, {}, finish(x)), bind_x}, jump(k)),
              HasSubstr("variable x is not in scope"));
  EXPECT_THAT(problems({let_cont(k, {}, expr({}, jump(k)))}, jump(k)),
              HasSubstr("continuation k is not in scope"));
  EXPECT_EQ(problems({let_cont(k, {}, expr({}, jump(k)), true)}, jump(k)), "");
  EXPECT_THAT(problems({bind_x, bind_x}, jump(done, {x})), HasSubstr("variable x is bound twice"));
}

TEST_F(Verifier, ChecksKindsAndArities) {
  EXPECT_THAT(problems({let(x, {Op::int_add}, {zero, terms.naked(1)})}, jump(done, {x})),
              HasSubstr("int_add needs kind val but has kind imm"));
  EXPECT_THAT(problems({let(x, {Op::is_int}, {zero})}, jump(done, {x})), HasSubstr("x needs kind val"));
  EXPECT_THAT(problems({let(x, {Op::int_add}, {zero})}, jump(done, {x})),
              HasSubstr("takes 2 arguments but is given 1"));
  EXPECT_THAT(problems({let_cont(k, {x}, finish(x))}, jump(k)),
              HasSubstr("k takes 1 arguments but is given 0"));
  EXPECT_THAT(problems({}, jump(done, {terms.tagged(INT64_MAX)})), HasSubstr("too wide"));
  Apply direct = call(zero, {zero}, done, error);
  direct.kind = CallKind::direct;
  direct.code = code("f", {var("a"), var("b")});
  EXPECT_THAT(problems({{LetCode{direct.code}}}, direct), HasSubstr("f takes 2 arguments but is given 1"));
  EXPECT_THAT(problems({}, direct), HasSubstr("code f is not defined"));
}

TEST_F(Verifier, ChecksStaticDefinitions) {
  const SymbolId own = symbol("s");
  const Statement define{LetSymbol{own}};
  EXPECT_EQ(problems({define}, jump(done, {own})), "");
  EXPECT_EQ(problems({}, jump(done, {symbol("t", "Other")})), "");
  EXPECT_THAT(problems({}, jump(done, {own})), HasSubstr("symbol s is not defined"));
  EXPECT_THAT(problems({let_cont(k, {}, expr({define}, jump(k)), true)}, jump(k)),
              HasSubstr("in a function or a loop"));
}

TEST_F(Verifier, ChecksWhatTheBodyRecords) {
  Unit whole = unit(expr({{LetSimple{x, symbol("t", "Other")}}}, jump(done, {x})));
  whole.body.free_names = {};
  terms[x].local = 7;
  EXPECT_THAT(problems(whole),
              testing::AllOf(HasSubstr("recorded free symbols"), HasSubstr("x is misnumbered")));
}

TEST_F(Verifier, LocatesAProblem) {
  Statement bad{LetSimple{x, terms.naked(1)}, {terms.add(Span{terms.intern("m.ml"), {3, 4, 3, 9}})}};
  EXPECT_THAT(problems({bad}, jump(done, {x})), HasSubstr(R"(File "m.ml", line 3, characters 4-9:)"));
}

TEST_F(Verifier, NeedsNoCallStackForALongChain) { EXPECT_EQ(problems(chain_of_calls(100'000)), ""); }

}  // namespace
}  // namespace flambdascope
