#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>

#include "fuzz/campaign.h"
#include "fuzz/generator.h"
#include "fuzz/process.h"
#include "fuzz/shrink.h"
#include "ocaml/process_front_end.h"

namespace flambdascope::fuzz {
namespace {

using testing::HasSubstr;

// The Stdlib, except that `string_of_int` writes in hexadecimal.
class WrongLibrary final : public Library {
 public:
  auto unit_names() -> std::vector<std::string> override { return right_.unit_names(); }
  auto source(std::string_view unit) -> std::optional<SourceFile> override { return right_.source(unit); }
  auto lambda_text(std::string_view unit) -> std::optional<std::string> override {
    std::optional<std::string> text = right_.lambda_text(unit);
    if (unit == "Stdlib") text->replace(text->find("%d"), 2, "%x");
    return text;
  }

 private:
  FolderLibrary right_{installed_library_folder()};
};

class Fuzz : public testing::Test {
 protected:
  ProcessFrontEnd front_end{installed_library_folder(), std::chrono::minutes(10)};
  FolderLibrary library{installed_library_folder()};
  Oracle oracle{FLAMBDASCOPE_OCAML_TREE, ""};
};

TEST_F(Fuzz, GeneratedProgramsAgreeAndFireEveryRule) {
  Campaign campaign(front_end, library, oracle);
  for (const Failure& failure : campaign.run(0, 300)) {
    ADD_FAILURE() << "./dev fuzz 1 " << failure.seed << ": " << failure.fault.detail;
  }
  // Nested loops and recursions multiply, so a rare program outlasts the limit in OCaml too.
  EXPECT_LE(campaign.tally().too_long, 3);
  EXPECT_GE(campaign.tally().against_ocaml + campaign.tally().too_long, 150);
  for (const RuleInfo& info : all_rules()) {
    // Only OxCaml's dumps have regions.
    if (info.rule == Rule::convert_region || info.rule == Rule::remove_region) continue;
    EXPECT_GT(campaign.tally().firings[static_cast<size_t>(info.rule)], 0) << info.name << " needs a form";
  }
}

TEST_F(Fuzz, FindsAndShrinksADifferenceFromOCaml) {
  WrongLibrary wrong;
  Campaign campaign(front_end, wrong, oracle);
  std::vector<Failure> failures;
  for (uint64_t seed = 0; seed < 20 && failures.empty(); seed += 2) failures = campaign.run(seed, 1);
  ASSERT_EQ(failures.size(), 1);
  EXPECT_THAT(failures[0].fault.detail, HasSubstr("and OCaml behave differently"));
  ASSERT_EQ(failures[0].files.size(), 1);
  EXPECT_LE(std::ranges::count(failures[0].files[0].text, '\n'), 12) << failures[0].files[0].text;
}

TEST_F(Fuzz, OracleGivesOutputAndStatus) {
  const std::vector<std::string> programs = {"let () = print_int max_int\n", "let () = print_int 1; exit 3\n",
                                             "let () = print_int 2; raise Exit\n"};
  EXPECT_THAT(
      oracle.run(programs, Width::bits64),
      testing::ElementsAre(behaviour("4611686018427387903", 0), behaviour("1", 3), behaviour("2", 2)));
}

TEST_F(Fuzz, ShrinkingKeepsProgramsWellTyped) {
  std::vector<SourceFile> tried;
  for (uint64_t seed = 0; seed < 10; ++seed) {
    const Tree program = generate_program(seed, Width::bits64);
    const size_t half = text_of(program).size() / 2;
    const std::string shrunk =
        text_of(shrink(program, [&](const std::string& text) { return text.size() >= half; }));
    EXPECT_LT(shrunk.size(), text_of(program).size());
    std::ranges::move(files_of(shrunk, seed), std::back_inserter(tried));
  }
  Compiler compiler(front_end, library);
  EXPECT_FALSE(compiler.read(tried).has_errors());
}

TEST(Generator, ASeedDecidesItsProgram) {
  const std::string first = text_of(generate_program(7, Width::js));
  EXPECT_NE(text_of(generate_program(8, Width::js)), first);
  EXPECT_EQ(text_of(generate_program(7, Width::js)), first);
}

TEST(Isolation, ACrashOrAnExceptionIsAResult) {
  EXPECT_NE(run_isolated(10, [] { std::raise(SIGABRT); }).failure, "");
  const ProcessResult thrown = run_isolated(10, [] { throw std::runtime_error("wrong"); });
  EXPECT_NE(thrown.failure, "");
  EXPECT_EQ(thrown.output, "wrong");
}

}  // namespace
}  // namespace flambdascope::fuzz
