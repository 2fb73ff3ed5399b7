// Whole programs under every setting: what they print must not change, and what they allocate must be what
// OxCaml's code does.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <sstream>

#include "ocaml/process_front_end.h"
#include "support/programs.h"
#include "terms/verifier.h"

namespace flambdascope {
namespace {

constexpr std::array faithful_levels = {Level::classic, Level::o1, Level::o2, Level::o3};

// `./dev sweep` tries everything that the usual run only samples.
auto is_sweep() -> bool { return std::getenv("FLAMBDASCOPE_SWEEP") != nullptr; }

void expect_valid(const Terms& terms, const Unit& unit) {
  for (const Diagnostic& problem : verify(terms, unit))
    ADD_FAILURE() << terms[unit.name] << ": " << format_diagnostic(problem);
}

class UnderSettings : public testing::TestWithParam<std::string> {
 protected:
  auto expect_right(const Options& options) -> Compilation {
    Compilation result = shared_compiler().compile(program_, options);
    expect_valid(result.terms, result.units[0].simplified);
    const auto special =
        read_test_program_file(GetParam() + ".expected-" + std::string(width_name(options.width)));
    const Outcome outcome = run_capturing(result, RunStage::simplified);
    EXPECT_EQ(outcome.result.problem.message, "");
    EXPECT_EQ(outcome.out, special ? *special : read_test_program_file(GetParam() + ".expected").value());
    return result;
  }

  // With each rule that fired switched off, and with the gate shut part of the way through.
  void expect_right_with_less(const Options& options, const Compilation& whole) {
    std::vector<Rule> fired;
    for (const RuleInfo& info : all_rules()) {
      if (info.optional && whole.firings[static_cast<size_t>(info.rule)] > 0) fired.push_back(info.rule);
    }
    if (!is_sweep() && !fired.empty()) fired = {fired[random_() % fired.size()]};
    for (const Rule rule : fired) {
      SCOPED_TRACE("without " + std::string(info_of(rule).name));
      Options less = options;
      less.disabled.set(static_cast<size_t>(rule));
      EXPECT_EQ(expect_right(less).firings[static_cast<size_t>(rule)], 0U);
    }
    for (int tries = is_sweep() ? 10 : 1; tries > 0; --tries) {
      Options less = options;
      less.rewrite_limit = random_() % (whole.rewrites + 1);
      SCOPED_TRACE("with " + std::to_string(*less.rewrite_limit) + " rewrites");
      EXPECT_EQ(expect_right(less).rewrites, less.rewrite_limit);
    }
  }

  Program program_ = read_program(read_test_program_file(GetParam() + ".ml").value());
  std::mt19937 random_{static_cast<uint32_t>(program_.units[0].text.size())};
};

TEST_P(UnderSettings, AProgramPrintsTheSame) {
  const Level sampled = faithful_levels[random_() % faithful_levels.size()];
  for (const Level level : {Level::classic, Level::o1, Level::o2, Level::o3, Level::max}) {
    SCOPED_TRACE("-O" + std::string(level_name(level)));
    const Compilation whole = expect_right({.level = level});
    if (is_sweep() || level == sampled || level == Level::max)
      expect_right_with_less({.level = level}, whole);
    if (!is_sweep()) continue;
    expect_right({.width = Width::bits32, .level = level});
    expect_right({.width = Width::js, .level = level});
  }
  expect_right({.rounds = 3, .phantom_lets = true});
  expect_right({.level = Level::max, .rounds = 2, .phantom_lets = true});
}

INSTANTIATE_TEST_SUITE_P(Programs, UnderSettings, testing::ValuesIn(test_program_names()),
                         [](const auto& each) { return each.param; });

// words.tsv has a program to a line, with the words that it allocates under bytecode and then under each
// level.
TEST(Faithfulness, ProgramsAllocateWhatOxCamlsCodeDoes) {
  std::istringstream table(read_test_program_file("words.tsv").value());
  std::string rest;
  std::getline(table, rest);
  int programs = 0;
  for (std::string name; table >> name >> rest; std::getline(table, rest), ++programs) {
    const Program program = read_program(read_test_program_file(name + ".ml").value());
    for (const Level level : faithful_levels) {
      double expected = 0;
      table >> expected;
      const auto words =
          run_capturing(shared_compiler().compile(program, {.level = level}), RunStage::simplified)
              .result.counts.words;
      EXPECT_NEAR(static_cast<double>(words), expected, 10) << name << " at -O" << level_name(level);
    }
  }
  EXPECT_EQ(programs, 24);
}

TEST(Stdlib, EveryUnitSimplifiesToValidTermsAtEachWidth) {
  Program program = read_program("");
  program.units[0].lambda.imports = FolderLibrary(installed_library_folder()).unit_names();
  for (const Width width : all_widths) {
    for (const Level level : {Level::o3, Level::max}) {
      const Compilation result = shared_compiler().compile(program, {.width = width, .level = level});
      EXPECT_EQ(result.library.size(), program.units[0].lambda.imports.size());
      for (const Unit& unit : result.library) expect_valid(result.terms, unit);
    }
  }
}

TEST(Rounds, ALaterOneLiftsNoLoadAboveItsSymbol) {
  const Program program = read_program(R"(
    let t = (Sys.opaque_identity 41, 0)
    let[@inline never] f c = let p = if c then t else t in Some (fst p)
    let () = match f true with Some n -> print_int n | None -> ())");
  // So that only flow analysis finds `p` to be `t`, and the load is new to the second round.
  const auto disabled = RuleSet().set(static_cast<size_t>(Rule::unbox_parameter));
  const Compilation result =
      shared_compiler().compile(program, {.level = Level::o1, .disabled = disabled, .rounds = 2});
  EXPECT_EQ(run_capturing(result, RunStage::simplified).out, "41");
}

auto refusal_of(const std::string& source, const Options& options = {}) -> std::string {
  try {
    shared_compiler().compile(read_program(source), options);
  } catch (const InputError& error) {
    return format_diagnostic(error.diagnostic());
  }
  return "";
}

TEST(Limits, ALiteralTooWideForTheMachineIsRefusedAtItsPlace) {
  const std::string source = "let small = 0x3fffffff\nlet big = 0x40000000";
  EXPECT_EQ(refusal_of(source, {.width = Width::bits32}),
            "File \"m.ml\", line 2, characters 10-20:\n"
            "Error: The literal 1073741824 does not fit in the 31 bits that an int has at width 32\n");
  EXPECT_EQ(refusal_of(source, {.width = Width::js}), "");
}

TEST(Limits, FunctionsMayNestTo250Deep) {
  const auto nested = [](int depth) {
    std::string source = "let f = ";
    for (int i = 0; i < depth; ++i) source += "fun x -> ignore (";
    return source + "()" + std::string(static_cast<size_t>(depth), ')');
  };
  EXPECT_EQ(refusal_of(nested(250), {.trace = true}), "");
  EXPECT_NE(refusal_of(nested(251)).find("nested more than 250 deep"), std::string::npos);
}

TEST(Limits, AChainOfWrappersKeepsOnlyAShortHistory) {
  std::string source = "let f0 x = x + 1\n";
  for (int i = 1; i < 400; ++i)
    source += "let f" + std::to_string(i) + " x = f" + std::to_string(i - 1) + " x\n";
  EXPECT_LT(shared_compiler().compile(read_program(source), {}).terms.next_id<Inlining>().index, 400U * 100);
}

TEST(Limits, InliningThatDoublesAtEachStepIsStopped) {
  std::string source = "let[@inline] f0 g = g ()\n";
  for (int i = 1; i < 40; ++i)
    source += "let[@inline] f" + std::to_string(i) + " g = f" + std::to_string(i - 1) + " g; f" +
              std::to_string(i - 1) + " g\n";
  EXPECT_NE(refusal_of(source).find("Inlining has grown this unit past the limit"), std::string::npos);
}

}  // namespace
}  // namespace flambdascope
