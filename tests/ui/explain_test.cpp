#include "app_driver.h"
#include "support/programs.h"
#include "ui/model/cost_lines.h"

namespace flambdascope::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class ExplainTest : public AppTest {
 protected:
  void open_list_closure() { open({{"files", {{"a.ml", *read_test_program_file("list_closure.ml")}}}}); }
  auto shows(const std::string& widget) -> bool { return state["widgets"].contains(widget); }
};

TEST_F(ExplainTest, TwoClicksLeadFromAMarkToTheDecidingStep) {
  open_list_closure();
  EXPECT_TRUE(shows("mark.8.box"));
  EXPECT_FALSE(shows("mark.5"));
  click("mark.8");
  EXPECT_THAT(strings("report"), Contains(HasSubstr("the loop of `List.fold_left` as `accu`")));
  EXPECT_EQ(state["keys"], "steps");
  click("reason.0");
  EXPECT_EQ(state["rule"], "enter_loop");
}

TEST_F(ExplainTest, ARunSaysHowOften) {
  open_list_closure();
  click("report.explain");
  click("run");
  EXPECT_TRUE(shows("mark.8.150k"));
  EXPECT_THAT(strings("report"), Contains("Line 8: 150,000 words"));
}

TEST_F(ExplainTest, KeysGoThroughTheLinesAndTabs) {
  open_list_closure();
  press(ImGuiKey_E);
  press(ImGuiKey_E);
  EXPECT_THAT(strings("report"), Contains(HasSubstr("returned from `count_roots`")));
  press(ImGuiKey_W);
  EXPECT_EQ(state["rule"], "keep_call");
  EXPECT_EQ(state["line"], 19);
  press(ImGuiKey_T);
  EXPECT_THAT(strings("report"), Contains("In horner"));
}

TEST_F(ExplainTest, InliningIsATreeOfCalls) {
  open({{"files", {{"a.ml", "let[@inline never] g x = x + 1\nlet f x = g x * 2\nlet h x = f x\n"}}}});
  click("report.inlining");
  EXPECT_THAT(strings("report"), ElementsAre("In f", HasSubstr("Not inlined: it is marked [@inline never]"),
                                             "In h", StartsWith("f | "), StartsWith("  g | ")));
  click("site.1");
  EXPECT_EQ(state["rule"], "inline_call");
}

TEST_F(ExplainTest, KeysGoThroughTheCallsThatWereWeighed) {
  open({{"files", {{"a.ml", "let[@inline never] g x = x + 1\nlet f x = g x * 2\nlet h x = f x\n"}}}});
  std::vector<std::string> visited;
  for (const ImGuiKey modifier :
       {ImGuiKey_None, ImGuiKey_None, ImGuiKey_None, ImGuiKey_None, ImGuiMod_Shift}) {
    press(ImGuiKey_Q, modifier);
    visited.push_back(state["rule"].get<std::string>() + " in " + state["function"].get<std::string>());
  }
  EXPECT_THAT(visited, ElementsAre("keep_call in f", "inline_call in h", "keep_call in h", "keep_call in f",
                                   "keep_call in h"));
}

TEST_F(ExplainTest, ARunCountsChecksAndComparisons) {
  open({{"files",
         {{"a.ml",
           "let () = for i = 0 to 1 do\n  ignore (Sys.opaque_identity ((Sys.opaque_identity "
           "\"ab\").[i]))\ndone"}}}});
  click("report.explain");
  click("run");
  EXPECT_TRUE(shows("mark.2.2"));
  EXPECT_THAT(strings("report"), Contains("Line 2: 2 bounds checks"));
}

TEST(CostLines, CountsAreShortenedToFourCharacters) {
  EXPECT_EQ(short_count(999), "999");
  EXPECT_EQ(short_count(1299), "1.2k");
  EXPECT_EQ(short_count(999'999), "999k");
  EXPECT_EQ(short_count(UINT64_MAX), "18E");
}

}  // namespace
}  // namespace flambdascope::ui
