#include "app_driver.h"

namespace flambdascope::ui {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

constexpr const char* program = R"(let[@inline] twice x = x + x
let[@inline] quad x = twice (twice x)
let[@inline never] pick c n =
  let r, unused = if c then (3, n + 1) else (n, n * 2) in
  quad r + 1
let[@inline never] size o d =
  let v = match o with None -> 1 | Some _ -> 2 in
  v + d
let[@inline never] sum n k =
  let rec go i acc k junk = if i > n then acc else go (i + 1) (acc + k) k (junk + 1) in
  go 0 0 k 0
)";

class NavigationTest : public AppTest {
 protected:
  NavigationTest() {
    io().DisplaySize = {1600, 1400};
    open({{"files", {{"a.ml", program}}}});
  }

  void find(const std::string& query) {
    type(("/" + query).c_str());
    press(ImGuiKey_Enter);
  }
  auto step() -> int { return state["step"]; }
  auto navigation(const char* field) -> nlohmann::json { return state["navigation"][field]; }
};

TEST_F(NavigationTest, OneKeyFindsAFactLostAtAJoin) {
  type("j");
  EXPECT_EQ(state["rule"], "join_uses");
  EXPECT_EQ(strings("join").at(0), "lost r: [= 3] [n : int] → int");
  type("v");
  EXPECT_THAT(strings("join"),
              IsSupersetOf({"lost n + 1: [unused_1] [—] → not known", "widened t: [= 1i] [= 0i] → 0i | 1i",
                            "kept unused: [unused_1 : int] [unused_2 : int] → int",
                            "local unused_1: [int] [—] → out of scope"}));
  click("join.1.0");
  EXPECT_THAT(state["sentence"].get<std::string>(), StartsWith("n + 1 stays"));
  EXPECT_EQ(navigation("mode"), "none");
}

TEST_F(NavigationTest, AJoinWidensAndSharesAndALoopForgets) {
  type("jjv");
  EXPECT_THAT(strings("join"),
              IsSupersetOf({"widened v: [= 2] [= 1] → 1 | 2", "lost o: [block 0 (?)] [0] → 0 | block 0 (?)",
                            "kept is_int o: [t] [t] → cse"}));
  type("j");
  type("j");
  EXPECT_EQ(state["rule"], "enter_loop");
  EXPECT_THAT(strings("join"), Contains(ContainsRegex("^lost i_1: .*0.* → int$")));
  press(ImGuiKey_Escape);
  type("j");
  EXPECT_EQ(navigation("notice"), "No later join");
}

TEST_F(NavigationTest, FlowMarksLastThroughTheUpwardPass) {
  find("rule:find_live in:go ");
  EXPECT_THAT(strings("liveness"),
              ElementsAre(ContainsRegex(R"(^self: \[junk_1, .*\] \[k_1 = k\] \[i_1, acc_1\]$)")));
  EXPECT_THAT(strings("flow_marks"), Contains("1 aliased"));
  ASSERT_TRUE(step_until("rule", "remove_parameter"));
  EXPECT_THAT(strings("flow_marks"), Contains("1 aliased"));
  ASSERT_TRUE(step_until("rule", "inline_call"));
  EXPECT_THAT(strings("flow_marks"), IsEmpty());
}

TEST_F(NavigationTest, ARewriteShowsEachJumpBeforeAndAfter) {
  find("rule:remove_parameter in:pick ");
  EXPECT_THAT(strings("uses"), testing::UnorderedElementsAre("jump shared (3, unused_1) → jump shared (3)",
                                                             "jump shared (n, unused_2) → jump shared (n)"));
}

TEST_F(NavigationTest, AHistoryRunsFromBirthToDeath) {
  find("in:pick n + 1 stays");
  for (int tries = 0; tries < 5 && state["selection"] != "unused_1"; ++tries) type("s");
  EXPECT_THAT(strings("watch"), ElementsAre("unused_1 : int"));
  const auto history = strings("history");
  ASSERT_GE(history.size(), 4U);
  EXPECT_THAT(history[0], HasSubstr("made let unused_1 = n + 1"));
  EXPECT_THAT(history, IsSupersetOf({HasSubstr("copied let unused_1"), HasSubstr("learnt unused_1 : int"),
                                     HasSubstr("removed let unused_1")}));
  type("c");
  EXPECT_EQ(state["rule"], "remove_binding");
  EXPECT_THAT(strings("watch"), Not(IsEmpty()));
  click("event.0");
  EXPECT_EQ(state["phase"], "convert");
  type("h");
  EXPECT_THAT(strings("history"), Each(HasSubstr(" learnt ")));
}

TEST_F(NavigationTest, AHistoryFollowsInlining) {
  find("in:pick because x is r");
  type("s");
  ASSERT_EQ(state["selection"], "x");
  EXPECT_THAT(strings("history"), Contains(HasSubstr("copied let x = r")));
  type("b");
  EXPECT_EQ(state["rule"], "inline_call");
}

TEST_F(NavigationTest, TheSelectionOutlastsARecompilation) {
  find("rule:unbox_parameter ");
  type("s");
  ASSERT_EQ(state["selection"], "r");
  click("width.32");
  EXPECT_EQ(state["selection"], "r");
  press(ImGuiKey_Enter);
  press(ImGuiKey_Home, ImGuiMod_Ctrl);
  type("let r = 1 ");
  EXPECT_EQ(state["selection"], "r");
  EXPECT_THAT(strings("history"), Contains(HasSubstr("shared (r, unused)")));
  open({{"files", {{"a.ml", "let r = 2"}}}});
  EXPECT_EQ(state["selection"], "");
}

TEST_F(NavigationTest, StepsIntoOverAndOut) {
  find("rule:inline_call in:pick ");
  const int call = step();
  type("i");
  EXPECT_EQ(step(), call + 1);
  type("U");
  EXPECT_EQ(step(), call);
  type("iu");
  const int after = step();
  EXPECT_GT(after, call + 1);
  EXPECT_EQ(state["line"], 5);
  type("O");
  EXPECT_EQ(step(), call);
  click("over");
  EXPECT_EQ(step(), after);
  type("I");
  EXPECT_GT(step(), call);
  EXPECT_LT(step(), after);
}

TEST_F(NavigationTest, GoesBackAndForward) {
  find("40");
  find("line:8");
  const int on_line = step();
  EXPECT_EQ(state["line"], 8);
  type("[");
  EXPECT_EQ(step(), 40);
  click("back");
  EXPECT_EQ(step(), 0);
  type("]]]");
  EXPECT_EQ(step(), on_line);
}

TEST_F(NavigationTest, RunsToARuleByPartOfItsName) {
  type("rjoin_u");
  EXPECT_THAT(strings("matches"), ElementsAre("rule:join_uses"));
  press(ImGuiKey_Enter);
  press(ImGuiKey_DownArrow);
  press(ImGuiKey_Enter);
  EXPECT_EQ(state["function"], "size");
  EXPECT_EQ(state["keys"], "steps");
  type("n");
  EXPECT_EQ(state["function"], "pick");
}

TEST_F(NavigationTest, ABadQueryGoesNowhere) {
  for (const char* query :
       {"rule:nonesuch", "99999999999999999999", "999999", "line:x", "in:%s##", "phase:z"}) {
    find(query);
    EXPECT_THAT(strings("matches"), IsEmpty()) << query;
    press(ImGuiKey_Enter, ImGuiMod_Shift);
    EXPECT_EQ(navigation("filter"), "");
    EXPECT_EQ(step(), 0);
  }
  EXPECT_EQ(state["text"], program);
  EXPECT_EQ(app->next_frame_in(), std::nullopt);
}

TEST_F(NavigationTest, AFilterConfinesTheArrowsAndOutlastsARecompilation) {
  type("/phase:flow in:pick");
  press(ImGuiKey_Enter, ImGuiMod_Shift);
  click("level.2");
  press(ImGuiKey_End);
  EXPECT_EQ(state["phase"], "flow");
  EXPECT_EQ(state["function"], "pick");
  type("x");
  press(ImGuiKey_End);
  EXPECT_EQ(step() + 1, state["steps"]);
}

TEST_F(NavigationTest, DiffsAnyTwoStepsAndFiltersFacts) {
  find("rule:enter_function in:pick ");
  type("pj");
  EXPECT_THAT(strings("changes"), IsSupersetOf({"+ unused : int", "+ quad = $quad"}));
  type("p");
  find("rule:inline_call in:pick ");
  type("funused_un");
  press(ImGuiKey_Enter);
  EXPECT_THAT(strings("changes"), IsEmpty());
  EXPECT_THAT(strings("facts"),
              testing::UnorderedElementsAre("unused : tagged unused_untagged", "unused_untagged : unknown"));
  click("fact.unused_untagged");
  EXPECT_EQ(state["rule"], "unbox_parameter");
  type("f");
  press(ImGuiKey_Escape);
  type("a");
  EXPECT_THAT(strings("facts"), Contains("n : int"));
}

TEST_F(NavigationTest, TheTimelineZoomsAboutTheStep) {
  type("j");
  const int join = step();
  type("+++");
  EXPECT_EQ(navigation("zoom"), 8);
  click("timeline");
  EXPECT_NEAR(step(), join, 20);
  type("0");
  EXPECT_EQ(navigation("zoom"), 1);
}

TEST_F(NavigationTest, HelpHoldsTheKeysAndTheEditorKeepsItsLetters) {
  type("?");
  EXPECT_THAT(strings("help"), Contains(StartsWith("J: Next join")));
  press(ImGuiKey_RightArrow);
  press(ImGuiKey_Escape);
  EXPECT_THAT(strings("help"), IsEmpty());
  press(ImGuiKey_Enter);
  type("j?");
  EXPECT_EQ(step(), 0);
  EXPECT_THAT(state["text"].get<std::string>(), HasSubstr("j?"));
}

}  // namespace
}  // namespace flambdascope::ui
