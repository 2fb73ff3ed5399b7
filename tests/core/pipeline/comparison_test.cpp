#include "pipeline/comparison.h"

#include <gtest/gtest.h>

#include "support/programs.h"

namespace flambdascope {
namespace {

TEST(Comparison, NarrowedTracesPartInTheChosenFunction) {
  std::string source =
      "let early () = 0x3fffffff + 2\nlet wide () = 0x3fffffff + 1\nlet total l = List.fold_left ( + ) 0 l\n";
  for (int i = 0; i < 100; ++i) source += "let f" + std::to_string(i) + " l = total l + total l + total l\n";
  const Program program = read_program(source);
  const auto traced = [&](Width width, const Tracing& tracing) {
    return shared_compiler().compile(program, {.width = width, .trace = true}, tracing);
  };
  const Compilation whole = traced(Width::bits64, {});
  for (const std::string function : {"wide", "f7"}) {
    const Tracing narrow{.limit_bytes = 1U << 20U, .function = function};
    const Compilation right = traced(Width::bits32, narrow);
    for (const Comparison& found :
         {compare(whole, right, function), compare(traced(Width::bits64, narrow), right, function)}) {
      EXPECT_TRUE(found.is_narrowed);
      ASSERT_EQ(found.left.parting.has_value(), function == "wide") << function;
      if (!found.left.parting) continue;
      EXPECT_EQ(found.left.parting->line, 2);
      EXPECT_TRUE(found.right.parting->sentence.contains("-1073741824"));
    }
  }
}

}  // namespace
}  // namespace flambdascope
