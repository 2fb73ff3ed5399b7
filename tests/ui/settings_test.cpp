#include "app_driver.h"

namespace flambdascope::ui {
namespace {

constexpr auto doubling = "let double x = x * 2\nlet quadruple x = double (double x)";

TEST_F(AppTest, ASettingAppliesUntilItIsReset) {
  open({{"files", {{"a.ml", doubling}}}});
  const int usual = state["steps"];
  click("settings");
  click("rounds.more");
  EXPECT_GT(state["steps"], usual);
  click("rounds.fewer");
  EXPECT_EQ(state["steps"], usual);

  click("setting.small-function-size");
  type("0");
  click("setting.large-function-size");
  type("0");
  const int without_inlining = state["steps"];
  EXPECT_LT(without_inlining, usual);
  type("x");
  press(ImGuiKey_Escape);
  EXPECT_EQ(state["steps"], without_inlining);

  click("settings");
  click("reset_settings");
  EXPECT_EQ(state["steps"], usual);
}

TEST_F(AppTest, TheFunctionListIsSearched) {
  open({{"files", {{"a.ml", doubling}}}});
  click("function");
  settle();
  type("DRUP");
  EXPECT_FALSE(state["widgets"].contains("function.double"));
  press(ImGuiKey_Enter);
  EXPECT_EQ(state["function"], "quadruple");
  EXPECT_EQ(state["keys"], "steps");
}

}  // namespace
}  // namespace flambdascope::ui
