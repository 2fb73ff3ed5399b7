#include <gtest/gtest.h>

#include <random>

#include "types/join.h"
#include "types/meet.h"
#include "types/provers.h"

namespace flambdascope {
namespace {

using Values = std::vector<int64_t>;

class TypesTest : public testing::Test {
 protected:
  auto define(TypingEnv& in, Type type = {}, Kind kind = Kind::value) -> Simple {
    const VarId var = terms.add(Variable{.kind = kind});
    in.define(var, type);
    return var;
  }
  auto block(int16_t tag, std::vector<Type> fields) -> BlockCase {
    return {tag, true, Kind::value, types.list(fields)};
  }
  auto option_of(Type content) -> Type {
    return types.add(Variant{terms.naked(0), types.list(std::array{block(0, {content})})});
  }
  static auto field(uint32_t index) -> Primitive { return {.op = Op::block_load, .index = index}; }

  Terms terms{Width::bits64};
  Types types;
  TypingStore store{terms, types, terms.intern("M"), nullptr};
  TypingEnv env{store};
};

TEST_F(TypesTest, TheCanonicalMemberIsAConstantOrElseTheOldestVariable) {
  const Simple older = define(env);
  const Simple newer = define(env);
  ASSERT_TRUE(add_equation(env, older, newer));
  EXPECT_EQ(env.canonical(newer), older);
  ASSERT_TRUE(add_equation(env, newer, terms.tagged(3)));
  EXPECT_EQ(env.canonical(older), terms.tagged(3));
  EXPECT_FALSE(add_equation(env, newer, terms.tagged(4)));
}

TEST_F(TypesTest, ACopyDoesNotSeeLaterEquations) {
  const Simple x = define(env);
  const TypingEnv before = env;
  ASSERT_TRUE(add_equation(env, x, terms.tagged(3)));
  EXPECT_EQ(before.canonical(x), x);
}

TEST_F(TypesTest, ARelationNarrowsItsSubject) {
  const Simple x = define(env, option_of({}));
  const Simple is_int = define(env, types.add(Relation{Op::is_int, x}), Kind::immediate);
  TypingEnv some = env;
  ASSERT_TRUE(add_equation(some, is_int, terms.naked(0)));
  EXPECT_EQ(prove_is_int(some, x), false);
  ASSERT_TRUE(add_equation(env, is_int, terms.naked(1)));
  EXPECT_EQ(env.simple_for(x), terms.tagged(0));
}

TEST_F(TypesTest, WhatACaseImpliesHoldsOnlyOnceItIsTheLastOneLeft) {
  const Simple content = define(env);
  const Simple x = define(env, option_of(content));
  ASSERT_TRUE(add_equation(env, x, option_of(terms.tagged(5))));
  EXPECT_EQ(env.canonical(content), content);
  ASSERT_TRUE(add_equation(env, x, types.block(block(0, {terms.tagged(5)}))));
  EXPECT_EQ(env.canonical(content), terms.tagged(5));
}

TEST_F(TypesTest, ASecondLoadFindsTheFirst) {
  const Simple pair = define(env);
  const Simple second = define(env);
  learn_projection(env, pair, field(1), second.var());
  EXPECT_EQ(env.simple_for(project(env, pair, field(1))), second);
  EXPECT_TRUE(project(env, pair, field(0)).is_unknown());
  EXPECT_TRUE(project(env, terms.tagged(0), field(0)).is_bottom());
}

TEST_F(TypesTest, AJoinKeepsCommonAliasesAndJoinsTheRest) {
  const Simple shared = define(env);
  TypingEnv left = env;
  TypingEnv right = env;
  const std::array sides{TypeAt{&left, define(left, types.block(block(0, {shared, terms.tagged(1)})))},
                         TypeAt{&right, define(right, types.block(block(0, {shared, terms.tagged(2)})))}};
  const Type joined = join(sides);
  EXPECT_EQ(env.simple_for(project(env, joined, field(0))), shared);
  EXPECT_EQ(possible_numbers(env, project(env, joined, field(1))), (Values{1, 2}));
}

TEST_F(TypesTest, AJoinFindsAnAliasThatOneSideKnowsAsAConstant) {
  const Simple x = define(env);
  TypingEnv known = env;
  ASSERT_TRUE(add_equation(known, x, terms.tagged(5)));
  EXPECT_EQ(join(std::array{TypeAt{&known, terms.tagged(5)}, TypeAt{&env, x}}), Type(x));
}

TEST_F(TypesTest, AFactThatOneUseLacksIsLostAtTheJoin) {
  const Simple on_both = define(env);
  const Simple on_one = define(env);
  TypingEnv left = env;
  TypingEnv right = env;
  ASSERT_TRUE(add_equation(left, on_both, terms.tagged(1)) && add_equation(left, on_one, terms.tagged(1)));
  ASSERT_TRUE(add_equation(right, on_both, terms.tagged(2)));
  TypingEnv result = env;
  EXPECT_EQ(join_refinements(result, env, std::array<const TypingEnv*, 2>{&left, &right}), 1U);
  EXPECT_EQ(possible_numbers(result, on_both), (Values{1, 2}));
  EXPECT_TRUE(result.type_of(on_one).is_unknown());
}

TEST_F(TypesTest, AnAliasStandsInForAVariableThatIsOutOfScope) {
  const TypingEnv fork = env;
  const uint32_t fork_time = env.now();
  const Simple inner = define(env);
  env.hide_since(fork, fork_time);
  EXPECT_FALSE(env.simple_for(inner));
  const Simple param = define(env, inner);
  EXPECT_EQ(env.simple_for(inner), param);
  env.enter_function();
  EXPECT_FALSE(env.simple_for(inner));
}

TEST_F(TypesTest, ScopeIsRightAfterManyHiddenSpans) {
  std::mt19937 random(2);
  std::vector<std::pair<Simple, bool>> expected;
  for (int i = 0; i < 500; ++i) {
    const TypingEnv fork = env;
    const uint32_t fork_time = env.now();
    const bool stays = random() % 2 == 0;
    expected.emplace_back(define(env), stays);
    if (!stays) env.hide_since(fork, fork_time);
  }
  for (const auto& [var, stays] : expected) ASSERT_EQ(env.is_in_scope(var), stays);
}

}  // namespace
}  // namespace flambdascope
