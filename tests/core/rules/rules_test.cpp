#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/rules/examples.h"
#include "support/programs.h"
#include "terms/verifier.h"
#include "trace/view/phrase.h"

namespace flambdascope {
namespace {

auto compile(std::string_view source, Options options) -> Compilation {
  options.trace = true;
  Compilation result = shared_compiler().compile(read_example(source), options);
  EXPECT_TRUE(verify(result.terms, result.units[0].simplified).empty()) << source;
  return result;
}

auto first_sentence(const trace::Trace& trace, Rule rule) -> std::optional<std::string> {
  const auto step = std::ranges::find(trace.steps, rule, &trace::Step::rule);
  return step == trace.steps.end() ? std::nullopt
                                   : std::optional(text_of(trace, step->sentence, trace::Detail::plain));
}

class RuleTest : public testing::TestWithParam<RuleExample> {};

TEST_P(RuleTest, FiresOnItsExampleAndNotOnTheOther) {
  const auto [rule, fires, quiet, level, phantom_lets] = GetParam();
  const Compilation firing = compile(fires, GetParam().options());
  EXPECT_TRUE(first_sentence(firing.trace, rule)) << fires;
  EXPECT_GT(firing.firings[static_cast<size_t>(rule)], 0U);
  if (!quiet.empty()) {
    EXPECT_EQ(first_sentence(compile(quiet, GetParam().options()).trace, rule), std::nullopt) << quiet;
  }
  if (info_of(rule).optional) {
    const Compilation without =
        compile(fires, {.level = level, .disabled = RuleSet().set(static_cast<size_t>(rule))});
    EXPECT_EQ(first_sentence(without.trace, rule), std::nullopt) << fires;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, RuleTest, testing::ValuesIn(rule_examples().begin(), rule_examples().end()),
                         [](const auto& each) { return std::string(info_of(each.param.rule).name); });

TEST(Rules, EachHasAnExample) {
  EXPECT_TRUE(std::ranges::equal(all_rules(), rule_examples(), {}, &RuleInfo::rule, &RuleExample::rule));
}

auto levels_of(const RuleInfo& info) -> std::string {
  if (info.first_level == info.last_level) return fmt::format("`-O{}` only", level_name(info.first_level));
  return info.first_level == Level::classic ? "every level"
                                            : fmt::format("from `-O{}`", level_name(info.first_level));
}

auto rules_page() -> std::string {
  std::string page =
      "# Rules\n\n"
      "Every step of a trace is one of these rules. `--disable NAME` switches off an optional one. Each "
      "example is\n"
      "followed by the sentence of the rule's first step on it, at `-O3` unless it says otherwise.\n\n"
      "A test makes this page from the rule table and its own examples; `UPDATE_DOCS=1 ./dev test native` "
      "rewrites it.\n";
  std::optional<Phase> phase;
  for (const RuleExample& example : rule_examples()) {
    const RuleInfo& info = info_of(example.rule);
    if (std::exchange(phase, info.phase) != info.phase) {
      page += fmt::format("\n## {}\n", std::array{"Conversion", "Downwards", "Flow analysis",
                                                  "Upwards"}[static_cast<size_t>(info.phase)]);
    }
    const auto level = example.phantom_lets         ? "(* --phantom-lets *)\n"
                       : example.level == Level::o3 ? ""
                                                    : fmt::format("(* -O{} *)\n", level_name(example.level));
    page += fmt::format(
        "\n### `{}`\n\n{} {}; {}.\n\n```ocaml\n{}{}\n```\n```text\n{}\n```\n", info.name, info.explanation,
        info.optional ? "Optional" : "Always on", levels_of(info), level, example.fires,
        first_sentence(compile(example.fires, example.options()).trace, example.rule).value_or(""));
  }
  return page;
}

TEST(Rules, TheManualSaysWhatTheyDo) {
  const std::string path = source_folder() + "/docs/rules.md";
  const std::string page = rules_page();
  if (std::getenv("UPDATE_DOCS") != nullptr) std::ofstream(path) << page;
  EXPECT_EQ((std::stringstream() << std::ifstream(path).rdbuf()).str(), page);
}

}  // namespace
}  // namespace flambdascope
