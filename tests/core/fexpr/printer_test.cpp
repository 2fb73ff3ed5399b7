#include "fexpr/printer.h"

#include <gtest/gtest.h>

#include "support/term_sketch.h"

namespace flambdascope {
namespace {

// With `skipped` ids used up beforehand.
auto example(TermSketch& s, int skipped = 0) -> Unit {
  for (int i = 0; i < skipped; ++i) {
    s.var("x");
    s.symbol("f");
  }
  const CodeId code = s.code("f", {s.var("size"), s.var("x")});
  const SymbolId closure = s.symbol("f");
  const SetId set = s.terms.add(
      SetOfClosures{s.terms.list({ClosureFunction{s.terms.add(FunctionSlot{s.terms.intern("f")}), code}})});
  const ContId join = s.cont("k");
  const ContId arm = s.cont("k");
  const ContId after = s.cont("k");
  const VarId result = s.var("x");
  const VarId test = s.var("x", Kind::immediate);
  const VarId returned = s.var("x");
  const ExprId calls =
      s.expr({s.let_cont(after, {returned}, s.finish(returned))}, s.call(closure, {result}, after, s.error));
  const Switch choice{test,
                      s.terms.list({Arm{0, s.jump(arm)}, Arm{1, s.jump(join, {s.symbol("g", "Other")})}})};
  return s.unit(s.expr(
      {{LetCode{code}},
       {LetClosures{set, s.args({closure})}},
       s.let_cont(join, {result}, calls),
       s.let(test, {Op::is_int}, {closure}),
       s.let_cont(arm, {},
                  s.expr({}, s.jump(s.error, {s.zero}, {.action = Trap::Action::pop, .handler = s.error})))},
      choice));
}

TEST(Printer, WritesHandlersAfterTheirUsesWithNamesByScope) {
  TermSketch sketch(Width::bits32);
  EXPECT_EQ(print_unit(sketch.terms, example(sketch)), R"(width 32
stdlib "19648c94"
let code size(1) f (`size`, x) env -> ret * fail =
  cont ret (x)
in
let $camlM__f = closure f @f in
(let x = %is_int ($camlM__f) in
switch x
  | 0 -> k_1
  | 1 -> k ($Other.camlOther__g)
  where k_1 =
    cont error pop(regular error) (0))
  where k (x) =
   (apply $camlM__f (x) -> k_1 * error
  where k_1 (x_1) =
    cont done (x_1))
)");
}

TEST(Printer, DoesNotDependOnIds) {
  TermSketch first;
  TermSketch second;
  EXPECT_EQ(print_unit(first.terms, example(first)), print_unit(second.terms, example(second, 5)));
}

TEST(Printer, FindsAFunctionByName) {
  TermSketch sketch;
  const Unit unit = example(sketch);
  EXPECT_EQ(print_function(sketch.terms, unit, "f"),
            "let code size(1) f (`size`, x) env -> ret * fail =\n  cont ret (x)\nin\n");
  EXPECT_EQ(print_function(sketch.terms, unit, "g"), std::nullopt);
}

TEST(Printer, WritesALongChainInLinearSpace) {
  constexpr int calls = 100'000;
  TermSketch sketch;
  const std::string text = print_unit(sketch.terms, sketch.chain_of_calls(calls));
  EXPECT_EQ(std::ranges::count(text, '\n'), 2 * calls + 1);
  EXPECT_LT(text.size(), 100 * calls);
}

}  // namespace
}  // namespace flambdascope
