#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/programs.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using testing::HasSubstr;

constexpr std::array levels = {Level::classic, Level::o1, Level::o2, Level::o3, Level::max};

// A dump that exits with the value of `result`.
auto compile(std::string_view bindings, std::string_view result, const Options& options = {}) -> Compilation {
  const auto text = fmt::format("(letrec ({}) (seq (caml_sys_exit {}) (makeblock 0)))", bindings, result);
  return shared_compiler().compile(read_program(text, "m.lambda"), options);
}

auto run(const Compilation& compilation, RunStage stage = RunStage::simplified) -> eval::RunResult {
  return run_capturing(compilation, stage).result;
}

void expect_status(std::string_view bindings, std::string_view result, int status) {
  for (const Level level : levels) {
    const Compilation compilation = compile(bindings, result, {.level = level, .trace = true});
    for (const RunStage stage : {RunStage::raw, RunStage::simplified}) {
      const eval::RunResult outcome = run(compilation, stage);
      EXPECT_EQ(outcome.problem.message, "") << level_name(level) << ' ' << result;
      EXPECT_EQ(outcome.status, status) << level_name(level) << ' ' << result;
    }
  }
}

template <class Test>
auto count_statements(const Compilation& compilation, Test test) -> int {
  const Terms& terms = compilation.terms;
  int count = 0;
  for (std::vector<ExprId> bodies{compilation.units[0].simplified.body.expr}; !bodies.empty();) {
    const ExprId body = bodies.back();
    bodies.pop_back();
    for_each_expr(terms, body, [&](const Expr& expr) {
      for (const Statement& statement : terms[expr.statements]) {
        if (const auto* let = std::get_if<LetCode>(&statement.form))
          bodies.push_back(terms[let->code].body.expr);
        count += test(statement) ? 1 : 0;
      }
    });
  }
  return count;
}

auto count_of(const Compilation& compilation, Op op) -> int {
  return count_statements(compilation, [&](const Statement& statement) {
    const auto* let = std::get_if<LetPrimitive>(&statement.form);
    return let != nullptr && let->primitive.op == op;
  });
}

constexpr std::string_view lists = R"(
  upto/1 (function n/2 never_inline (if (%eq n/2 0) 0 (makelocalblock 0 n/2 (apply[L] upto/1 (%int_sub n/2 1)))))
  sum/3 (function l/4[L] never_inline (if (isint l/4) 0 (%int_add (field_imm 0 l/4) (apply sum/3 (field_imm 1 l/4)))))
  pair/5 (function a/6 always_inline (makelocalblock 0 a/6 0)))";

TEST(Regions, StackWordsAreCountedApart) {
  constexpr auto total = "(region (apply sum/3 (apply[L] upto/1 (opaque 10))))";
  expect_status(lists, total, 55);
  const eval::Counts counts = run(compile(lists, total)).counts;
  EXPECT_EQ(counts.stack_words, 30);
  EXPECT_EQ(counts.words, 0);
}

TEST(Regions, OneThatBecomesEmptyGoesWithItsGhost) {
  constexpr auto empty = "(region (field_imm 0 (apply[L] pair/5 (opaque 3))))";
  EXPECT_EQ(count_of(compile(lists, empty), Op::begin_region), 0);
  EXPECT_EQ(count_of(compile(lists, empty), Op::end_region), 0);
  const Compilation kept =
      compile(lists, empty, {.disabled = RuleSet().set(static_cast<size_t>(Rule::remove_region))});
  EXPECT_EQ(count_of(kept, Op::begin_region), 2);
  EXPECT_EQ(count_of(kept, Op::end_region), 2);
}

TEST(Regions, AnInlinedBodyAllocatesInItsCallersRegion) {
  constexpr auto escaping = "(apply sum/3 (opaque (region (apply[L] pair/5 (opaque 3)))))";
  for (const Level level : levels)
    EXPECT_THAT(run(compile(lists, escaping, {.level = level})).problem.message,
                HasSubstr("end of its region"));
}

TEST(Regions, AUseAfterTheEndIsAFault) {
  for (const auto* const use : {
           "(field_imm 0 (region (makelocalblock 0 (opaque 1))))",
           "(%int_of_float (region (%float_of_int[L] (opaque 1))))",
           "(switch* (region (makelocalblock 1 (opaque 1))) case tag 0: 0 case tag 1: 1)",
           "(caml_obj_tag (region (makelocalblock 1 (opaque 1))))",
           "(apply (opaque (region (function[L] x/9 (apply sum/3 x/9)))) 0)",
           "(apply (opaque (region (letrec (f/7 (function[L] x/9 g/8) g/8 (function[L] x/9 f/7)) g/8))) 0)",
           "(region (let (p/9 = (makelocalblock 0 (opaque 1) 0)) (applytail sum/3 p/9)))",
           "(region (let (p/9 = (makelocalblock 0 (opaque 1))) (exclave (field_imm 0 p/9))))",
           "(try (raise (makelocalblock 0 (opaque 1))) with e/9 (field_imm 0 e/9))",
           "(catch (region (exit 1 (makelocalblock 0 (opaque 1)))) with (1 p/9) (field_imm 0 p/9))",
       }) {
    const eval::RunResult result = run(compile(lists, use), RunStage::raw);
    EXPECT_EQ(result.ending, eval::Ending::fault) << use;
    EXPECT_THAT(result.problem.message, HasSubstr("after the end of its region")) << use;
    EXPECT_EQ(result.problem.file, "m.lambda") << use;
  }
}

TEST(Regions, WhatOutlivesARegionIsAllocatedOutsideIt) {
  expect_status(lists, "(region (apply sum/3 (region (exclave (apply[L] upto/1 4)))))", 10);
  expect_status(lists, "(region (apply sum/3 (region (applytail[L] upto/1 4))))", 10);
  expect_status(lists, "(region (apply sum/3 (try (apply[L] upto/1 4) with e/9 0)))", 10);
  expect_status(lists,
                "(region (apply sum/3 (region (catch (if (opaque 1) (exit 1) (exclave (exit 1)))"
                " with (1) exclave (apply[L] upto/1 4)))))",
                10);
  expect_status(lists, "(region (apply sum/3 (apply[L] (function n/9 (exclave (apply[L] upto/1 n/9))) 4)))",
                10);
  // The unit's own region never ends.
  expect_status(lists, "(let (l/9 = (apply[L] upto/1 4)) (seq (region 0) (apply sum/3 l/9)))", 10);
}

TEST(Regions, AnExclaveMustComeLast) {
  EXPECT_THROW(compile(lists, "(region (%int_add 1 (exclave 2)))"), InputError);
  EXPECT_THROW(compile(lists, "(region (catch (exclave (exit 1)) with (1) 0))"), InputError);
}

TEST(Regions, AValueOnTheStackNeverStandsForAnEqualOneOnTheHeap) {
  expect_status(lists,
                "(let (f/7 = (function x/8 never_inline (region (seq (apply sum/3 (makelocalblock 0 x/8 0))"
                " (makeblock 0 x/8 0))))) (apply sum/3 (apply f/7 (opaque 3))))",
                3);
  expect_status("copy/1 (function x/2[L] never_inline (%float_sub x/2 0.))",
                "(%int_of_float (region (apply copy/1 (%float_of_int[L] (opaque 3)))))", 3);
  expect_status(
      "copy/1 (function p/2[L][value<(consts ()) (non_consts ([0: *]))>] never_inline"
      " (makeblock 0 (field_imm 0 p/2)))",
      "(field_imm 0 (region (apply copy/1 (makelocalblock 0 (opaque 3)))))", 3);
}

TEST(Regions, StaticDataNeverPointsToTheStack) {
  constexpr auto result =
      "(region (let (l/7 = (apply[L] upto/1 2) f/8 = (opaque (function[L] x/9 l/7)))"
      " (apply sum/3 (makelocalblock 0 1 (apply[L] f/8 0)))))";
  expect_status(lists, result, 4);
  for (const Level level : levels) {
    const Compilation compilation = compile(lists, result, {.level = level});
    const auto is_static_with_variable = [&](const Statement& statement) {
      const auto* closures = std::get_if<LetClosures>(&statement.form);
      bool holds_list = false;
      for_each_operand(compilation.terms, statement, [&](Simple field) {
        holds_list = holds_list || (field.is_var() && compilation.terms[field.var()].kind == Kind::value);
      });
      return holds_list && (std::holds_alternative<LetSymbol>(statement.form) ||
                            (closures != nullptr && !is_allocated(compilation.terms, *closures)));
    };
    EXPECT_EQ(count_statements(compilation, is_static_with_variable), 0) << level_name(level);
  }
}

TEST(Regions, APartialApplicationPassesItsCallersRegionOn) {
  expect_status(fmt::format("{} cons/7 (function x/8 l/9[L] (makelocalblock 0 x/8 l/9))", lists),
                "(region (let (f/10 = (apply[L] cons/7 (opaque 5))) (apply sum/3 (apply[L] f/10 (apply[L] "
                "upto/1 2)))))",
                8);
}

TEST(Regions, ValuesOnTheStackSurviveCollections) {
  expect_status(lists,
                "(region (let (l/7 = (apply[L] upto/1 10))"
                " (seq (for i/8 1 to 300 (region (apply sum/3 (apply[L] upto/1 1000)))) (apply sum/3 l/7))))",
                55);
}

}  // namespace
}  // namespace flambdascope
