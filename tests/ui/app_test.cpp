#include "app_driver.h"

namespace flambdascope::ui {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST_F(AppTest, OpensOnTheExampleAndRests) {
  EXPECT_EQ(state["error"], nullptr);
  EXPECT_GT(state["steps"], 20);
  EXPECT_EQ(app->next_frame_in(), std::nullopt);
}

TEST_F(AppTest, APasteAndTheRightArrowStep) {
  paste("let f x = x * 2\r\n");
  press(ImGuiKey_RightArrow);
  EXPECT_EQ(state["text"], "let f x = x * 2\n");
  EXPECT_GT(state["step"], 0);

  click("editor");
  press(ImGuiKey_A, ImGuiMod_Ctrl);
  paste("let g y = y");
  EXPECT_EQ(state["step"], 0);
  EXPECT_TRUE(step_until("function", "g"));
  press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_EQ(state["text"], "let f x = x * 2\n");
}

TEST_F(AppTest, APasteIsNamedForItsLanguage) {
  paste("(setglobal A! (let (x/1 = 1) (makeblock 0 x/1)))");
  EXPECT_EQ(state["file"], "pasted.lambda");
  EXPECT_EQ(state["error"], nullptr);
  paste("let $camlA = Block 0 (1) in\ncont done ($camlA)");
  EXPECT_EQ(state["file"], "pasted.fl");
  paste("let x = (let y = 1 in y) (* not (setglobal A!) *)");
  EXPECT_EQ(state["file"], "pasted.ml");
  EXPECT_EQ(state["error"], nullptr);
}

TEST_F(AppTest, TheArrowsMoveTheCaretWhileEditing) {
  open({{"files", {{"a.ml", "let x = 1"}}}});
  click("editor");
  press(ImGuiKey_LeftArrow);
  type("2");
  press(ImGuiKey_RightArrow);
  EXPECT_EQ(state["text"], "let x = 21");
  EXPECT_EQ(state["step"], 0);
  press(ImGuiKey_RightArrow);
  EXPECT_EQ(state["keys"], "steps");
  EXPECT_GT(state["step"], 0);
}

TEST_F(AppTest, AnErrorLeavesTheLastGoodResult) {
  open({{"files", {{"a.ml", "let x = 1"}}}});
  const Json steps = state["steps"];
  click("editor");
  type(" + \"%s%n##\"");
  EXPECT_THAT(state["error"].get<std::string>(), HasSubstr("File \"a.ml\", line 1, characters 12-20"));
  EXPECT_TRUE(state["widgets"].contains("problem"));
  EXPECT_EQ(state["steps"], steps);
  press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_EQ(state["error"], nullptr);
}

TEST_F(AppTest, AChangeOfWidthStaysOnTheSameFold) {
  ASSERT_TRUE(step_until("rule", "fold_constant"));
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("1073741824")));
  click("width.32");
  EXPECT_EQ(state["rule"], "fold_constant");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("-1073741824")));
}

TEST_F(AppTest, ShowsTheLibrarySourceOfAnInlinedStep) {
  open({{"files", {{"a.ml", "let f x = Option.is_some (Some x)"}}}});
  ASSERT_TRUE(step_until("file", "stdlib/option.ml"));
  const Json text = state["text"];
  click("editor");
  type("x");
  EXPECT_EQ(state["text"], text);
  click("last");
  EXPECT_EQ(state["file"], "a.ml");
}

TEST_F(AppTest, StepsThroughOneFunction) {
  click("function");
  click("function.tile");
  for (const char* button : {"next", "last", "first"}) {
    click(button);
    EXPECT_EQ(state["function"], "tile");
  }
}

TEST_F(AppTest, ASelectionLastsAcrossSteps) {
  open({{"files", {{"a.ml", "let f\nparameter = parameter + 1"}}}});
  const auto editor = state["widgets"]["editor"].get<std::array<float, 4>>();
  const ImVec2 on_second_line(editor[0] + 70, editor[1] + 36);
  drag(on_second_line, on_second_line);
  EXPECT_EQ(state["selection"], "parameter");
  click("last");
  EXPECT_EQ(state["selection"], "parameter");
  press(ImGuiKey_Escape);
  EXPECT_EQ(state["selection"], "");
}

TEST_F(AppTest, SwitchesARuleOff) {
  click("rules");
  click("rule.fold_constant");
  press(ImGuiKey_Escape);
  click("last");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("1073741823 + 1")));
}

TEST_F(AppTest, SwitchesOnARuleOfOmaxAtALowerLevel) {
  open({{"files", {{"a.ml", "let f x y = x * y + y * x"}}}});
  EXPECT_FALSE(step_until("rule", "commute_operands"));
  io().DisplaySize.y = 3000;  // So that the whole menu is on screen.
  click("rules");
  click("rule.commute_operands");
  press(ImGuiKey_Escape);
  press(ImGuiKey_Home);
  EXPECT_TRUE(step_until("rule", "commute_operands"));
}

TEST_F(AppTest, ShowsAndFoldsAFunctionsBody) {
  open({{"files", {{"a.ml", "let f x = x * x"}}}});
  click("last");
  EXPECT_THAT(strings("rows"), testing::Not(Contains(HasSubstr("x * x"))));
  click("unfold");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("x * x")));
}

TEST_F(AppTest, RenamesAndReordersFiles) {
  open({{"files", {{"a.ml", "let y = B.x"}}}});
  click("add_file");
  type("let x = 1");
  click("tab.untitled.ml");
  type("b.ml");
  press(ImGuiKey_Enter);
  EXPECT_NE(state["error"], nullptr);
  drag(centre_of("tab.b.ml"), centre_of("tab.a.ml"));
  EXPECT_THAT(strings("files"), testing::ElementsAre("b.ml", "a.ml"));
  EXPECT_EQ(state["error"], nullptr);
}

TEST_F(AppTest, RunsBeforeAndAfter) {
  open({{"files", {{"a.ml", "let f x = fst (x, x)\nlet () = print_int (f (Sys.opaque_identity 7))"}}}});
  click("run");
  EXPECT_EQ(state["run"]["raw"]["output"], "7");
  EXPECT_EQ(state["run"]["simplified"]["output"], "7");
  EXPECT_LT(state["run"]["simplified"]["words"], state["run"]["raw"]["words"]);
}

// ImGui's assertions are the check that nothing is drawn wrongly.
TEST_F(AppTest, ReachesTheLastStepAtAnySize) {
  for (const ImVec2 size : {ImVec2(1600, 1000), ImVec2(640, 400), ImVec2(60, 40)}) {
    io().DisplaySize = size;
    press(ImGuiKey_Home);
    step_until("phase", "none");
    EXPECT_EQ(state["step"].get<int>() + 1, state["steps"]);
  }
}

}  // namespace
}  // namespace flambdascope::ui
