#include "app_driver.h"
#include "support/files.h"
#include "ui/model/keeper.h"

// Going through a teacher's own lessons in the app.
namespace flambdascope::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr auto sums = R"(let f x = x * (1 + 2)
let g x = x * (3 + 4)

(* @lesson Sums
   @options -O2
   Welcome.
   @stop fold_constant at `1 + 2`
   First.
   @stop fold_constant at `3 + 4`
   @ask What next?
   @answer Seven.
   @stop finish_function in g
   @options --width 32
   Narrow.
   @try Edit it. *)
)";

class GuideTest : public AppTest {
 protected:
  void open_lesson(const std::string& text, int page = 0) {
    open({{"files", {{"sums.ml", text}}}});
    for (int turn = 0; turn < page; ++turn) press(ImGuiKey_PageDown);
  }
  void type_at_the_top(const char* text) {
    press(ImGuiKey_Enter);
    press(ImGuiKey_Home, ImGuiMod_Ctrl);
    type(text);
    press(ImGuiKey_Escape);
  }
  auto sentence() -> std::string { return state["sentence"]; }
};

TEST_F(GuideTest, AFirstVisitOffersTheFirstLesson) {
  EXPECT_EQ(state["lesson"], nullptr);
  click("welcome.lesson");
  EXPECT_EQ(state["lesson"]["title"], "Continuation-passing style");
}

TEST_F(GuideTest, ALaterVisitOffersTheLastLesson) {
  click("lessons");
  click("lesson.11");
  app.emplace(platform);
  settle();
  EXPECT_EQ(state["lesson"], nullptr);
  click("welcome.lesson");
  EXPECT_EQ(state["lesson"]["title"], "Joins");
}

TEST_F(GuideTest, PagesSetTheStepAndTheOptions) {
  open_lesson(sums, 1);
  EXPECT_EQ(state["level"], 2);
  EXPECT_EQ(sentence(), "1 + 2 is 3.");
  for (int turn = 0; turn < 3; ++turn) click("lesson.next");
  EXPECT_EQ(state["width"], 32);
  EXPECT_EQ(state["rule"], "finish_function");
  EXPECT_EQ(state["function"], "g");
  press(ImGuiKey_PageUp);
  EXPECT_EQ(state["width"], 64);
  EXPECT_EQ(sentence(), "3 + 4 is 7.");

  open({{"files", {{"mine.ml", "let x = 1"}}}});
  EXPECT_EQ(state["lesson"], nullptr);
  EXPECT_EQ(state["level"], 3);
}

TEST_F(GuideTest, APastedLessonBringsItsOptions) {
  paste(sums);
  EXPECT_EQ(state["lesson"]["title"], "Sums");
  EXPECT_EQ(state["level"], 2);
}

TEST_F(GuideTest, TheTeachersGuideHasAnExampleThatWorks) {
  const std::string page = read_file(FLAMBDASCOPE_SOURCE_DIR "/docs/teaching.md");
  const size_t start = page.find("```ocaml\n") + 9;
  open_lesson(page.substr(start, page.find("```", start) - start), 3);
  EXPECT_THAT(strings("lesson_problem"), IsEmpty());
  EXPECT_THAT(sentence(), HasSubstr("is 86400"));
}

TEST_F(GuideTest, AQuestionHidesItsAnswerEverywhere) {
  open_lesson(sums, 2);
  EXPECT_THAT(strings("lesson_text"), ElementsAre("What next?"));
  EXPECT_EQ(app->announcement(), "What next?");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("3 + 4")));
  EXPECT_THAT(strings("rows"), Not(Contains(HasSubstr("7"))));
  EXPECT_TRUE(state["widgets"].contains("notes"));
  press(ImGuiKey_PageDown);
  EXPECT_THAT(strings("lesson_text"), ElementsAre("Seven."));
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("= 7")));
  click("notes");
  EXPECT_FALSE(state["widgets"].contains("notes"));
}

TEST_F(GuideTest, AQuestionShowsItsOwnFunction) {
  open_lesson(
      "let f k l = List.map (fun x -> x + k) l\n(* @lesson T\n@options -Omax\n@stop "
      "specialise_function\n@ask So?\n@answer So. *)",
      1);
  EXPECT_NE(state["function"], "f");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("call direct List.map")));
}

TEST_F(GuideTest, ThePageFollowsTheStep) {
  open_lesson(sums);
  ASSERT_TRUE(step_until("rule", "fold_constant"));
  EXPECT_THAT(strings("lesson_text"), ElementsAre("First."));
  const Json step = state["step"];
  press(ImGuiKey_RightArrow);
  click("lesson.restore");
  EXPECT_EQ(state["step"], step);

  open({{"files", {{"sums.ml", sums}}}, {"step", step}});
  EXPECT_EQ(state["lesson"]["page"], 1);
}

TEST_F(GuideTest, StopsOutlastAnEditAboveThem) {
  open_lesson(sums);
  type_at_the_top("let h x = x * (5 + 6) ");
  press(ImGuiKey_PageDown);
  EXPECT_EQ(sentence(), "1 + 2 is 3.");
}

TEST_F(GuideTest, TheUsersOptionsLastUntilTheyAskForThePages) {
  open_lesson(sums);
  click("level.classic");
  press(ImGuiKey_PageDown);
  EXPECT_EQ(state["level"], "classic");
  EXPECT_THAT(strings("lesson_problem"),
              ElementsAre(HasSubstr("no step is fold_constant at `1 + 2` (line 7)")));
  click("lesson.restore");
  EXPECT_EQ(sentence(), "1 + 2 is 3.");
  EXPECT_THAT(strings("lesson_problem"), IsEmpty());
}

TEST_F(GuideTest, AStopMatchesNoOtherLineFunctionOrSentence) {
  for (const std::string where : {"at `let g`", "at Welcome", "in g about `is 3`", "at `3 + 4` in f"}) {
    open_lesson("let f x = x * (1 + 2)\nlet g x = x * (3 + 4)\n(* @lesson T\nWelcome\n@stop fold_constant " +
                    where + " *)",
                1);
    EXPECT_THAT(strings("lesson_problem"), ElementsAre(HasSubstr("no step is"))) << where;
  }
}

TEST_F(GuideTest, SaysWhatIsWrongWithALesson) {
  open_lesson("let x = 1\n(* @lesson T\n@stop nope *)");
  EXPECT_THAT(strings("lesson_problem"), ElementsAre(HasSubstr("sums.ml, line 3: No rule is named nope")));
  open_lesson("let x = Lib.y\n(* @lesson T\n@with lib.ml\n@stop loopify *)", 1);
  EXPECT_THAT(strings("lesson_problem"), ElementsAre(HasSubstr("needs lib.ml")));
}

TEST_F(GuideTest, SeveralLessonsAreACourse) {
  app->keeper().open_files({{"one.ml", "let a = 1 (* @lesson One *)"},
                            {"lib.ml", "let y = 2"},
                            {"two.ml", "let b = Lib.y (* @lesson Two\n@with lib.ml *)"}});
  settle();
  EXPECT_THAT(strings("files"), ElementsAre("one.ml"));
  press(ImGuiKey_PageDown);
  EXPECT_THAT(strings("files"), ElementsAre("lib.ml", "two.ml"));
  EXPECT_EQ(state["error"], nullptr);
  press(ImGuiKey_PageDown);
  EXPECT_EQ(state["lesson"]["title"], "Two");

  press(ImGuiKey_D);
  press(ImGuiKey_UpArrow);
  press(ImGuiKey_Enter);
  EXPECT_EQ(state["lesson"]["title"], "One");
  EXPECT_EQ(state["keys"], "steps");
}

TEST_F(GuideTest, ALessonCanBePutAwayAndBroughtBack) {
  open_lesson(sums, 1);
  EXPECT_FALSE(state["widgets"].contains("graph"));
  click("lesson.close");
  EXPECT_TRUE(state["widgets"].contains("graph"));
  click("lessons");
  click("lesson.resume");
  EXPECT_THAT(strings("lesson_text"), ElementsAre("First."));
}

TEST_F(GuideTest, AClickerWorksAfterAClickInTheEditor) {
  open_lesson(sums);
  click("editor");
  press(ImGuiKey_PageDown);
  EXPECT_EQ(state["lesson"]["page"], 1);
  EXPECT_EQ(state["keys"], "steps");
}

TEST_F(GuideTest, AutoplayPausesAtTheNextPage) {
  open_lesson(sums);
  press(ImGuiKey_Space);
  while (state["playing"] == true) settle();
  EXPECT_EQ(sentence(), "1 + 2 is 3.");
}

// A label that ImGui parsed would lose what follows ##, and a format string would crash at %s or %n.
TEST_F(GuideTest, NamesAndNotesStayText) {
  const std::string odd = "%s%n {0} a##b###c \x01\x1b[31m </script>";
  const std::string program = "let ( %% ) a b = (a, b, \"" + odd + "\")\n";
  app->keeper().open_files(
      {{"%s##1.ml", program + "(* @lesson " + odd + "\n" + odd +
                        "\n@stop declare_constant\n@show declared_symbols\n" + odd + " *)"},
       {"%s##2.ml", "(* @lesson " + odd + " *)"}});
  settle();
  ASSERT_EQ(state["error"], nullptr);
  EXPECT_EQ(state["lesson"]["title"], odd);
  press(ImGuiKey_PageDown);
  EXPECT_THAT(strings("lesson_text"), ElementsAre(odd));
  EXPECT_THAT(strings("changes"), Contains(HasSubstr("%s%n {0} a##b###c")));
  click("function");
  click("function.%%");
  EXPECT_EQ(state["function"], "%%");
  click("lessons");
  click("lesson.2");
  EXPECT_EQ(state["file"], "%s##2.ml");
}

}  // namespace
}  // namespace flambdascope::ui
