// The long part of `./dev sweep`: OCaml's own code, with each optional rule off in turn.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <set>

#include "fexpr/printer.h"
#include "lambda/reader.h"
#include "ocaml/process_front_end.h"
#include "support/files.h"
#include "support/programs.h"
#include "terms/verifier.h"

namespace flambdascope {
namespace {

// Every level whole, and then without each rule that fired, at the highest faithful level that has it.
void expect_same_under_settings(const Program& program) {
  const Outcome raw = run_capturing(shared_compiler().compile(program, {}), RunStage::raw);
  std::set<size_t> results;
  const auto expect_same = [&](const Options& options) {
    const Compilation result = shared_compiler().compile(program, options);
    std::string text(options.level == Level::max ? "max" : "");
    for (const CompiledUnit& unit : result.units) {
      EXPECT_TRUE(verify(result.terms, unit.simplified).empty());
      text += print_unit(result.terms, unit.simplified);
    }
    if (results.insert(std::hash<std::string>{}(text)).second) {
      const Outcome outcome = run_capturing(result, RunStage::simplified);
      EXPECT_TRUE(outcome.out == raw.out && outcome.result.status == raw.result.status)
          << outcome.result.problem.message;
    }
    return result.firings;
  };
  for (const Level level : {Level::classic, Level::o1, Level::o2, Level::o3, Level::max}) {
    SCOPED_TRACE("-O" + std::string(level_name(level)));
    const auto firings = expect_same({.level = level});
    for (const RuleInfo& info : all_rules()) {
      const auto index = static_cast<size_t>(info.rule);
      const Level own = info.first_level == Level::max ? Level::max : std::min(info.last_level, Level::o3);
      if (!info.optional || firings[index] == 0 || level != own) continue;
      SCOPED_TRACE("without " + std::string(info.name));
      expect_same({.level = level, .disabled = RuleSet().set(index)});
    }
  }
}

// The variable names a file that lists programs of OCaml's testsuite.
auto listed_programs() -> std::vector<std::string> {
  const char* const list = std::getenv("FLAMBDASCOPE_SWEEP_LIST");
  std::ifstream lines(list != nullptr ? list : "");
  return {std::istream_iterator<std::string>(lines), {}};
}

class TestsuiteUnderSettings : public testing::TestWithParam<std::string> {};

TEST_P(TestsuiteUnderSettings, AProgramPrintsTheSame) {
  const Program program = read_program(read_file(FLAMBDASCOPE_OCAML_TREE "/testsuite/tests/" + GetParam()));
  expect_same_under_settings(program);
}

INSTANTIATE_TEST_SUITE_P(Listed, TestsuiteUnderSettings, testing::ValuesIn(listed_programs()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(TestsuiteUnderSettings);

TEST(StdlibUnderSettings, AProgramPrintsTheSameWithTheLibraryAsItsOwnUnits) {
  if (std::getenv("FLAMBDASCOPE_SWEEP") == nullptr) GTEST_SKIP() << "only in ./dev sweep";
  Program program = read_program(read_test_program_file("functor_app.ml").value());
  FolderLibrary library(installed_library_folder());
  const std::vector<std::string> names = library.unit_names();
  // The last unit flushes the channels, so the program goes before it.
  for (const std::string& name : names) {
    const std::string text = library.lambda_text(name).value();
    program.units.insert(program.units.end() - (name == names.back() ? 0 : 1),
                         {text, lambda::read_unit(text, name + ".lambda")});
  }
  expect_same_under_settings(program);
}

}  // namespace
}  // namespace flambdascope
