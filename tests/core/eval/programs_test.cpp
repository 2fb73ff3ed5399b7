#include "support/programs.h"

#include <gtest/gtest.h>

namespace flambdascope {
namespace {

class TestProgram : public testing::TestWithParam<std::string> {};

// NAME.expected is what OCaml prints. NAME.expected-32 and NAME.expected-js exist where they differ from it.
TEST_P(TestProgram, PrintsWhatOCamlPrintsRawAndSimplifiedAtEachWidth) {
  const Program program = read_program(read_test_program_file(GetParam() + ".ml").value());
  const std::string usual = read_test_program_file(GetParam() + ".expected").value();
  for (const Width width : all_widths) {
    const std::string name(width_name(width));
    const Compilation compilation = shared_compiler().compile(program, {.width = width});
    for (const RunStage stage : {RunStage::raw, RunStage::simplified}) {
      SCOPED_TRACE((stage == RunStage::raw ? "raw at " : "simplified at ") + name);
      const Outcome outcome = run_capturing(compilation, stage);
      EXPECT_EQ(outcome.result.problem.message, "");
      EXPECT_EQ(outcome.result.status, 0) << outcome.err;
      EXPECT_EQ(outcome.out, read_test_program_file(GetParam() + ".expected-" + name).value_or(usual));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Programs, TestProgram, testing::ValuesIn(test_program_names()),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace flambdascope
