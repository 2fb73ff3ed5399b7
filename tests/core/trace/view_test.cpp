#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "support/trace_sketch.h"
#include "trace/view/bytes.h"
#include "trace/view/environment.h"
#include "trace/view/graph.h"
#include "trace/view/phrase.h"
#include "trace/view/tree.h"

namespace flambdascope::trace {
namespace {

using Sort = Node::Sort;
auto number(uint32_t value) -> Atom { return {Atom::Form::number, value}; }

TEST(Phrase, FillsHolesAndKeepsNamesApart) {
  TraceSketch s;
  const NameId x = s.name("x");
  s.trace.names[x.index].suffix = 2;
  const Atom call = s.phrase("let {0} = {{{1*; }}", {s.atom(x), number(1), {}, number(2)}, "{0} ({1*})");
  EXPECT_EQ(text_of(s.trace, call, Detail::plain), "let x_2 = {1; 2}");
  EXPECT_EQ(text_of(s.trace, call, Detail::full), "x_2 (1, 2)");
  const Runs runs = runs_of(s.trace, call, Detail::plain);
  EXPECT_EQ(runs[0].ink, Ink::keyword);
  EXPECT_EQ(runs[2].name, x);
}

TEST(Phrase, KeepsAnyNumberOfAtoms) {
  Trace trace;
  for (const uint32_t count : {0U, 14U, 15U, 16U, 1000U}) {
    std::vector<Atom> atoms;
    for (uint32_t i = 0; i < count; ++i) atoms.push_back(number(i));
    const Phrase phrase = phrase_at(trace, add_phrase(trace, {100000 + count}, atoms));
    EXPECT_EQ(phrase.pattern.index, 100000 + count);
    EXPECT_TRUE(std::ranges::equal(phrase.atoms, atoms, {}, {}, &Atom::bits));
  }
}

TEST(Phrase, CutsAnExponentialTextBetweenCharacters) {
  TraceSketch s;
  Atom atom = s.words("é");
  for (int i = 0; i < 100; ++i) atom = s.phrase("{0}{0}", {atom});
  EXPECT_EQ(text_of(s.trace, atom, Detail::plain, 5), "éé…");
}

TEST(EnvironmentHistory, AgreesWithCopiedMapsOnRandomTrees) {
  std::mt19937 random(1);
  const auto below = [&](uint32_t bound) { return static_cast<uint32_t>(random() % bound); };
  TraceSketch s;
  using Facts = std::map<uint32_t, uint32_t>;
  std::map<VersionId, Facts> expected{{{}, {}}};
  for (uint32_t i = 0; i < 300; ++i) {
    if (i > 0 && below(4) == 0) s.environment = below(9) == 0 ? VersionId{} : VersionId{below(i)};
    Facts facts = expected[s.environment];
    const uint32_t key = below(8);
    const uint32_t value = below(4);
    facts[key] = value;
    if (value == 0) facts.erase(key);
    expected[s.learn(number(key), value == 0 ? Atom{} : number(value))] = facts;
  }
  const EnvironmentHistory history(s.trace);
  const auto key = [&](VersionId fact) { return s.trace.changes[fact.index].key.index(); };
  const auto value = [&](VersionId fact) { return fact ? s.trace.changes[fact.index].value.index() : 0; };
  for (const auto& [to, facts] : expected) {
    Facts replayed;
    for (const VersionId fact : history.facts(to))
      ASSERT_TRUE(replayed.emplace(key(fact), value(fact)).second);
    ASSERT_EQ(replayed, facts);
    const VersionId from{below(300)};
    Facts patched = expected[from];
    for (const FactChange& change : history.diff(from, to)) {
      ASSERT_EQ(patched[key(change.latest())], value(change.before));
      ASSERT_NE(value(change.before), value(change.after));
      patched[key(change.latest())] = value(change.after);
      if (!change.after) patched.erase(key(change.latest()));
    }
    ASSERT_EQ(patched, facts);
  }
}

TEST(EnvironmentHistory, FindsTheFactBehindAStep) {
  TraceSketch s;
  s.learn(number(1), number(5));
  const VersionId refined = s.learn(number(1), number(6));
  s.step("learn");
  s.learn(number(2), number(7));
  const StepId use = s.step("use", {.because = {number(1), {}}});
  EXPECT_EQ(EnvironmentHistory(s.trace).reasons(use), std::vector{refined});
}

// A call is replaced by an inlined body at step 1.
auto inlining() -> Trace {
  TraceSketch s;
  const Function f = s.function("f");
  const NameId k = s.name("k");
  const NameId j = s.name("j");
  s.add(s.handler(f.body, k, "k:"), "return", {.sort = Sort::jump, .target = f.return_cont});
  s.add(f.body, "let a");
  const NodeId call = s.add(f.body, "call", {.sort = Sort::call, .target = k, .exn_target = f.exn_cont});
  s.step("start");
  const ListId body = s.list();
  const ListId arms = s.list();
  s.add(s.handler(body, j, "j:"), "raise", {.sort = Sort::raise, .exn_target = f.exn_cont});
  s.add(body, "switch", {.sort = Sort::branch, .children = arms});
  s.add(arms, "0", {.sort = Sort::arm, .target = j});
  s.add(arms, "1", {.sort = Sort::arm, .target = k});
  s.replace(call, s.add(f.body, "", {.sort = Sort::group, .children = body}));
  s.step("inline");
  return s.trace;
}

TEST(Tree, ReadsLikeFexprAtEachStep) {
  const Trace trace = inlining();
  EXPECT_EQ(tree_text(trace, {0}, {0}, Detail::plain), "f\n  let a\n  call\n  k:\n    return\n");
  EXPECT_EQ(rows_text(trace, rows_at(trace, {0}, {1}, {.with_removed = true}), Detail::plain),
            "let a\ncall\nswitch\n  0\n  1\nj:\n  raise\nk:\n  return\n");
  const Fragments fragments = fragments_of(trace, {1});
  EXPECT_EQ(rows_text(trace, fragments.before, Detail::plain), "call\n");
  EXPECT_EQ(rows_text(trace, fragments.after, Detail::plain), "switch\n  0\n  1\nj:\n  raise\n");
}

TEST(Tree, KeepsALongChainOfCallsLevel) {
  TraceSketch s;
  ListId list = s.function("f").body;
  for (int i = 0; i < 100'000; ++i) {
    const NameId k = s.name("k");
    const ListId next = s.handler(list, k, "k:");
    s.add(list, "call", {.sort = Sort::call, .target = k});
    list = next;
  }
  const auto rows = rows_at(s.trace, {0}, s.step("done"));
  EXPECT_EQ(rows.size(), 200'000U);
  EXPECT_EQ(std::ranges::max(rows, {}, &Row::depth).depth, 1U);
  EXPECT_EQ(graph_at(s.trace, {0}, {0}).edges.size(), 100'000U);
}

TEST(Graph, FollowsTheTree) {
  const Trace trace = inlining();
  const auto edges_at = [&](uint32_t step) {
    const Graph graph = graph_at(trace, {0}, {step});
    std::string text;
    for (const auto& edge : graph.edges) {
      text += text_of(trace, graph.blocks[edge.from].name) + ">" +
              text_of(trace, graph.blocks[edge.to].name) + " ";
    }
    return text;
  };
  EXPECT_EQ(edges_at(0), ">k >exn k>return ");
  EXPECT_EQ(edges_at(1), ">j >k k>return j>exn ");
}

TEST(TraceBytes, RoundTripAndRefuseATruncatedMessage) {
  const Trace trace = inlining();
  const std::string bytes = to_bytes(trace);
  const auto copy = from_bytes<Trace>(bytes);
  EXPECT_EQ(tree_text(copy, {0}, {1}, Detail::full), tree_text(trace, {0}, {1}, Detail::full));
  EXPECT_EQ(to_bytes(copy), bytes);
  EXPECT_THROW(from_bytes<Trace>(bytes.substr(0, bytes.size() - 1)), InternalError);
}

}  // namespace
}  // namespace flambdascope::trace
