#include "app_driver.h"
#include "pipeline/compare/diff.h"
#include "support/files.h"
#include "ui/model/configuration.h"

namespace flambdascope::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

auto differences(std::string_view left, std::string_view right) -> std::vector<std::string> {
  std::vector<std::string> found;
  for (const DiffRow& row : diff_up_to_renaming(left, right)) {
    if (row.differs) found.push_back(row.left + "|" + row.right);
  }
  return found;
}

TEST(Diff, OneMoreBindingDoesNotMakeTheRestDiffer) {
  EXPECT_THAT(
      differences("let t = %b (x) in\ncont k (t)", "let t = %a (x) in\nlet t_1 = %b (x) in\n cont k (t_1)"),
      ElementsAre("|let t = %a (x) in"));
}

TEST(Diff, AnotherVariableOfTheSameStemDiffers) {
  EXPECT_THAT(
      differences("let t = 1 in\nlet t_1 = 2 in\ncont k (t)", "let t = 1 in\nlet t_1 = 2 in\ncont k (t_1)"),
      ElementsAre("cont k (t)|cont k (t_1)"));
  EXPECT_THAT(differences("f (\"a_1\")", "f (\"a_2\")"), testing::SizeIs(1));
  EXPECT_THAT(differences("", "a"), ElementsAre("|a"));
}

TEST(Diff, CodeSlotsAndVariablesAreRenamedApart) {
  EXPECT_THAT(
      differences("let f = closure f @f with { f = x } in", "let f = closure f_1 @f_2 with { f_3 = x } in"),
      ElementsAre());
}

TEST(Diff, FindsIntegersButNotSizesOrFloats) {
  const auto pairs = differing_constants(diff_up_to_renaming("let code size(1) f =\ncont k (-5L, 0x1p+1, 7)",
                                                             "let code size(2) f =\ncont k (6L, 0x1p+2, 7)"));
  ASSERT_EQ(pairs.size(), 1);
  EXPECT_EQ(std::tuple(pairs[0].left, pairs[0].right, pairs[0].kind), std::tuple(-5, 6, Kind::int64));
}

TEST(Bits, OnlyTaggedIntegersOutsideJavaScriptHaveATag) {
  EXPECT_EQ(bits_of(2, Kind::value, Width::bits32).digits, std::string(29, '0') + "101");
  EXPECT_EQ(bits_of(2, Kind::value, Width::js).digits, std::string(30, '0') + "10");
  EXPECT_EQ(bits_of(-2, Kind::int64, Width::bits32).digits, std::string(63, '1') + "0");
}

class CompareTest : public AppTest {
 protected:
  void compare(const std::string& program) {
    open({{"files", {{"a.ml", program}}}});
    choose("compare");
  }
  void choose(const std::string& widget) {
    click(widget);
    settle();
  }
};

TEST_F(CompareTest, FindsWhereTwoWidthsPart) {
  compare(read_file(FLAMBDASCOPE_SOURCE_DIR "/tests/programs/width_2.ml"));
  EXPECT_THAT(strings("compare"), Contains("32-bit, -O3"));
  EXPECT_THAT(strings("compare"), Contains("The two runs give different output"));
  choose("compare.constants");
  EXPECT_THAT(strings("compare"), Contains("1073741823 = 0" + std::string(31, '1')));
  choose("left.parting");
  EXPECT_EQ(state["line"], 8);
  EXPECT_THAT(state["sentence"].get<std::string>(), HasSubstr("4611686018427387903"));

  choose("compare");
  choose("right.parting");
  EXPECT_EQ(state["width"], 32);
  EXPECT_THAT(state["sentence"].get<std::string>(), HasSubstr("1073741823"));
}

TEST_F(CompareTest, AWidthThatChangesNoTermIsNoParting) {
  compare("let adder a = Some (fun x -> x + a)");
  EXPECT_THAT(strings("compare"), Contains("The terms are alike at every step."));
  choose("compare.layouts");
  EXPECT_THAT(strings("compare"), Contains("Block of 1 field: 16 bytes"));
  EXPECT_THAT(strings("compare"), Contains("Block of 1 field: 8 bytes"));
  EXPECT_THAT(strings("compare"), Contains(HasSubstr("over a (line 1): 32 bytes")));
}

TEST_F(CompareTest, ASettingPartsAtTheCallThatItDecides) {
  compare("let double x = x * 2\nlet f x = double x + 1");
  choose("compare.copy");
  EXPECT_THAT(strings("compare"), Contains("The results are the same, up to renaming"));
  choose("right.settings");
  for (const char* setting : {"setting.small-function-size", "setting.large-function-size"}) {
    click(setting);
    type("0");
  }
  press(ImGuiKey_Escape);
  settle();
  EXPECT_THAT(strings("compare"), Contains(HasSubstr("They part in f, line 2")));
  EXPECT_THAT(strings("compare"), Not(Contains("The results are the same, up to renaming")));
}

TEST_F(CompareTest, WorksFromTheKeyboard) {
  open({{"files", {{"a.ml", "let f () = 3 + 4 + max_int"}}}});
  ASSERT_TRUE(step_until("rule", "fold_constant"));
  const int folding = state["step"];
  const auto key = [&](ImGuiKey letter, ImGuiKey modifier = ImGuiKey_None) {
    press(letter, modifier);
    settle();
  };
  key(ImGuiKey_K);
  EXPECT_THAT(strings("compare"), Contains("32-bit, -O3"));
  key(ImGuiKey_T);
  EXPECT_THAT(strings("compare"), Contains(HasSubstr(" = 1000")));
  key(ImGuiKey_Y);
  key(ImGuiKey_Q);
  EXPECT_THAT(strings("compare"),
              Contains(testing::AllOf(HasSubstr("JavaScript, -O"), Not(HasSubstr("-O3")))));
  key(ImGuiKey_K, ImGuiMod_Shift);
  EXPECT_THAT(strings("compare"), Contains("The terms are alike at every step."));
  key(ImGuiKey_Q, ImGuiMod_Shift);
  EXPECT_THAT(strings("compare"), Contains("64-bit, -O3, fold_constant off"));
  key(ImGuiKey_Home);
  key(ImGuiKey_W);
  EXPECT_EQ(state["step"], folding);
  EXPECT_THAT(strings("compare"), testing::IsEmpty());
  key(ImGuiKey_K);
  key(ImGuiKey_Escape);
  EXPECT_THAT(strings("compare"), testing::IsEmpty());
}

TEST_F(CompareTest, SetsAFexprFileBesideTheResult) {
  open({{"files", {{"a.ml", "let x = 3 + 4"}, {"a.fl", "let $camlA = Block 0 (8) in cont done ($camlA)"}}}});
  choose("compare");
  EXPECT_THAT(strings("compare"), testing::IsSupersetOf({"a.fl", "- let $camlA = Block 0 (7) in",
                                                         "+ let $camlA = Block 0 (8) in"}));
  choose("compare.given");
  EXPECT_THAT(strings("compare"), Contains("32-bit, -O3"));
}

TEST_F(CompareTest, SaysWhyABadProgramIsNotCompared) {
  compare("let x = y");
  EXPECT_THAT(strings("compare"), Contains(HasSubstr("Unbound value")));
}

}  // namespace
}  // namespace flambdascope::ui
