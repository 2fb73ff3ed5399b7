// The trace is what really happened: these hold it against the passes' own data structures and results.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/rules/examples.h"
#include "fexpr/printer.h"
#include "support/programs.h"
#include "trace/view/environment.h"
#include "trace/view/tree.h"

namespace flambdascope {
namespace {

using namespace trace;

// The whole unit in full detail, with names numbered in order of appearance.
auto tree_up_to_renaming(const Trace& trace, StepId step) -> std::string {
  std::map<NameId, size_t> numbers;
  std::string text;
  for (const Row& row : rows_at(trace, trace.functions[0].body, step)) {
    text.append(row.depth, ' ');
    for (const Run& run : runs_of(trace, trace.nodes[row.node.index].label, Detail::full, SIZE_MAX)) {
      text += !run.name ? run.text
                        : fmt::format("{}/{}", text_of(trace, trace.names[run.name.index].text),
                                      numbers.try_emplace(run.name, numbers.size()).first->second);
    }
    text += '\n';
  }
  return text;
}

auto tree_of(const Terms& terms, const Unit& unit) -> std::string {
  Trace trace;
  Recorder(terms, trace).show_unit(unit);
  return tree_up_to_renaming(trace, {0});
}

auto step_of(const Trace& trace, Rule rule) -> StepId {
  return {static_cast<uint32_t>(std::ranges::find(trace.steps, rule, &Step::rule) - trace.steps.begin())};
}

void expect_tree_follows_terms(const Program& program, Options options) {
  const Compilation plain = shared_compiler().compile(program, options);
  options.trace = true;
  const Compilation traced = shared_compiler().compile(program, options);
  const CompiledUnit& unit = traced.units[0];
  EXPECT_EQ(tree_up_to_renaming(traced.trace, step_of(traced.trace, Rule::finish_conversion)),
            tree_of(traced.terms, options.level == Level::classic ? unit.simplified : unit.raw));
  EXPECT_EQ(tree_up_to_renaming(traced.trace, {size_of(traced.trace.steps) - 1}),
            tree_of(traced.terms, unit.simplified));

  EXPECT_EQ(print_unit(traced.terms, unit.simplified), print_unit(plain.terms, plain.units[0].simplified));
  EXPECT_EQ(traced.firings, plain.firings);
  EXPECT_TRUE(plain.trace.steps.empty());
}

void expect_history_replays(const Program& program, Options options, size_t stride) {
  std::vector<std::vector<Fact>> live;
  options.trace = true;
  const Compilation traced = shared_compiler().compile(
      program, options, {.observer = [&](std::span<const Fact> facts) {
        live.emplace_back(facts.begin(), live.size() % stride == 0 ? facts.end() : facts.begin());
      }});
  const Trace& trace = traced.trace;
  ASSERT_EQ(live.size(), trace.steps.size());

  const auto line = [&](const auto& fact) {
    return fmt::format("{}: {} ({}) {}", info_of(fact.section).name, text_of(trace, fact.key, Detail::full),
                       fact.key.bits(), text_of(trace, fact.value, Detail::full));
  };
  const EnvironmentHistory history(trace);
  for (size_t step = 0; step < live.size(); step += stride) {
    std::multiset<std::string> expected;
    std::multiset<std::string> replayed;
    for (const Fact& fact : live[step]) expected.insert(line(fact));
    for (const VersionId fact : history.facts_at({static_cast<uint32_t>(step)}))
      replayed.insert(line(trace.changes[fact.index]));
    ASSERT_EQ(replayed, expected) << "at step " << step;
  }
}

TEST(Recording, HoldsForEveryRulesExample) {
  for (const RuleExample& example : rule_examples()) {
    SCOPED_TRACE(example.fires);
    const Program program = read_example(example.fires);
    expect_tree_follows_terms(program, example.options());
    expect_history_replays(program, example.options(), 1);
  }
}

class RecordingTest : public testing::TestWithParam<std::string> {
 protected:
  static auto program() -> Program { return read_program(*read_test_program_file(GetParam() + ".ml")); }
};

TEST_P(RecordingTest, TheTreeStartsRawAndEndsAsTheResultAndTracingChangesNothing) {
  const Program source = program();
  for (const Level level : {Level::classic, Level::o1, Level::o3, Level::max})
    expect_tree_follows_terms(source, {.level = level});
  expect_tree_follows_terms(source, {.rounds = 2, .phantom_lets = true});
}

INSTANTIATE_TEST_SUITE_P(Programs, RecordingTest, testing::ValuesIn(test_program_names()),
                         [](const auto& each) { return each.param; });

TEST(Recording, TheReplayedEnvironmentIsTheLiveOneInWholePrograms) {
  for (const char* name : {"list_closure.ml", "local_exn.ml", "mut_record.ml"}) {
    const Program program = read_program(*read_test_program_file(name));
    for (const Level level : {Level::classic, Level::o3, Level::max})
      expect_history_replays(program, {.level = level}, 7);
  }
}

TEST(Recording, ATracePastItsLimitNarrowsToOneFunction) {
  const Program program =
      read_program(*read_test_program_file("functor_app.ml") + "let last x = fst (x, 1) + 1");
  const Compilation whole = shared_compiler().compile(program, {.trace = true});
  EXPECT_FALSE(whole.narrowing);

  const Compilation narrowed =
      shared_compiler().compile(program, {.trace = true}, {.limit_bytes = 1U << 19U, .function = "last"});
  EXPECT_NE(narrowed.narrowing.value().message.find("steps for last alone"), std::string::npos);
  EXPECT_EQ(print_unit(narrowed.terms, narrowed.units[0].simplified),
            print_unit(whole.terms, whole.units[0].simplified));
  const auto simplifier_steps = [](const Trace& trace, bool in_last) {
    return std::ranges::count_if(trace.steps, [&](const Step& step) {
      return info_of(step.rule).phase != Phase::convert &&
             (text_of(trace, trace.functions[step.function.index].name) == "last") == in_last;
    });
  };
  EXPECT_EQ(simplifier_steps(narrowed.trace, true), simplifier_steps(whole.trace, true));
  EXPECT_EQ(simplifier_steps(narrowed.trace, false), 1);
  EXPECT_THROW(shared_compiler().compile(program, {.trace = true}, {.limit_bytes = 1000}), InputError);
}

}  // namespace
}  // namespace flambdascope
