#include "ui/model/lesson.h"

#include <gmock/gmock.h>

#include <random>

#include "ui/model/configuration.h"
#include "ui/model/glossary.h"

namespace flambdascope::ui {
namespace {

using Sort = LessonPage::Sort;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view sample = R"(let f x = x + (1 + 2)

(* @lesson Sums
   @options -O2 --disable=fold_float,merge_arms --inline-threshold 5
   One
   two.

   Three.
   @stop fold_constant at `1 + 2` in f about `is 3` last
   @options --width 32
   @show graph cse
   Before.
   @ask What
   now?
   @answer This. *)
(* @try Edit it. *)
)";

auto problems_of(const std::string& notes) -> std::string {
  const Lesson lesson = read_lesson("a.ml", "let x = 1\n(* @lesson T\n" + notes + " *)").value();
  std::string all;
  for (const Diagnostic& problem : lesson.problems) all += format_diagnostic(problem);
  return all;
}

TEST(Lesson, HasAPageForEachPart) {
  const Lesson lesson = read_lesson("a.ml", sample).value();
  EXPECT_THAT(lesson.problems, IsEmpty());
  EXPECT_EQ(lesson.title, "Sums");
  const auto is = [](Sort sort) { return Field(&LessonPage::sort, sort); };
  ASSERT_THAT(lesson.pages,
              ElementsAre(is(Sort::title), is(Sort::question), is(Sort::answer), is(Sort::exercise)));
  EXPECT_EQ(lesson.pages[0].words(), "One two.\nThree.");
  EXPECT_EQ(lesson.pages[1].words(), "Before.\nWhat now?");
  EXPECT_EQ(lesson.pages[2].words(), "This.");
  EXPECT_EQ(lesson.pages[3].words(), "Edit it.");

  const LessonPage& page = lesson.pages[1];
  EXPECT_EQ(page.stop->rule, Rule::fold_constant);
  EXPECT_EQ(page.stop->fragment, "1 + 2");
  EXPECT_EQ(page.stop->function, "f");
  EXPECT_EQ(page.stop->words, "is 3");
  EXPECT_TRUE(page.stop->is_last);
  EXPECT_THAT(page.exhibits, ElementsAre(Exhibit::graph, Exhibit::environment));
  EXPECT_THAT(page.sections, ElementsAre(Section::cse));
  EXPECT_EQ(describe(lesson.pages[0].options), "64-bit, -O2, threshold 5, fold_float off, merge_arms off");
  EXPECT_EQ(describe(page.options), "32-bit, -O2, threshold 5, fold_float off, merge_arms off");
}

TEST(Lesson, CanEnableARuleOfAHigherLevel) {
  const Options options =
      read_lesson("a.ml", "(* @lesson T\n@options -O1 --enable join_uses *)").value().pages[0].options;
  EXPECT_EQ(options.enabled, RuleSet().set(static_cast<size_t>(Rule::join_uses)));
  EXPECT_TRUE(options.disabled.none());
}

TEST(Lesson, ReadsAlikeWithAByteOrderMarkCrlfAndTabs) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : sample) saved += c == '\n' ? std::string("\t\r\n\t") : std::string(1, c);
  const Lesson clean = read_lesson("a.ml", sample).value();
  const Lesson odd = read_lesson("a.ml", saved).value();
  EXPECT_THAT(odd.problems, IsEmpty());
  ASSERT_EQ(odd.pages.size(), clean.pages.size());
  for (size_t page = 0; page < clean.pages.size(); ++page) {
    EXPECT_EQ(odd.pages[page].words(), clean.pages[page].words());
    EXPECT_EQ(odd.pages[page].line, clean.pages[page].line);
  }
}

TEST(Lesson, OtherCommentsAndStringsMakeNone) {
  for (const char* text : {"", "(* a @lesson *)", "let s = \"(* @lesson A *)\"", "(* (* @lesson A *) *)",
                           "(* @lessons *)", "(** @lesson A *)", "(* @stop fold_constant *)"})
    EXPECT_FALSE(read_lesson("a.ml", text)) << text;
}

TEST(Lesson, SaysWhereEachMistakeIs) {
  EXPECT_THAT(problems_of("  @stop fold"), HasSubstr("File \"a.ml\", line 3, characters 2-12"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"@stop fold", "No rule is named fold"},
      {"@stop", "takes the name of a rule"},
      {"@stop loopify at x + 1", "not +"},
      {"@stop loopify at", "must follow at"},
      {"@stop loopify at `x", "never closed"},
      {"@options -O4", "The levels are"},
      {"@options --width", "64, 32 or js"},
      {"@options --disable start_unit", "No optional rule"},
      {"@options --rounds 11", "from 1 to 10"},
      {"@options --inline-threshold nan", "takes a number"},
      {"@options --fast", "--fast is not an option"},
      {"@show trem", "not trem"},
      {"@show term graph types table", "at most three"},
      {"@ask Why?", "belongs in a @stop"},
      {"@stop loopify\n@answer So.", "after an @ask"},
      {"@stop loopify\n@ask Why?", "line 4"},
      {"@lesson Again", "one lesson"},
      {"@stpo loopify", "@stpo is not a tag"},
      {std::string(2001, 'x'), "at most 2,000"}};
  for (const auto& [notes, message] : cases) EXPECT_THAT(problems_of(notes), HasSubstr(message)) << notes;
}

TEST(Lesson, AWrongStopLeavesTheOthers) {
  const Lesson lesson =
      read_lesson("a.ml", "(* @lesson T\n@stop nope\n@ask Lost?\nlost\n@stop loopify\nkept *)").value();
  EXPECT_EQ(lesson.problems.size(), 1);
  ASSERT_EQ(lesson.pages.size(), 2);
  EXPECT_EQ(lesson.pages[0].text, "");
  EXPECT_EQ(lesson.pages[1].text, "kept");
}

TEST(Lesson, OnlyNotesAtTheEndFoldAway) {
  EXPECT_EQ(start_of_notes(sample), sample.find("(* @lesson"));
  const std::string more = std::string(sample) + "let y = 2";
  EXPECT_EQ(start_of_notes(more), more.size());
}

TEST(Lesson, TakesItsCompanionsFromACourse) {
  const std::vector<SourceFile> files{
      {"a.ml", "(* @lesson A *)"}, {"b.ml", "(* @lesson B\n@with lib.ml *)"}, {"week/lib.ml", ""}};
  const auto lessons = lessons_in(files);
  const auto named = [](const char* name) { return Field(&SourceFile::name, name); };
  ASSERT_EQ(lessons.size(), 2);
  EXPECT_THAT(lessons[0].files, ElementsAre(named("a.ml")));
  EXPECT_THAT(lessons[1].files, ElementsAre(named("week/lib.ml"), named("b.ml")));
}

TEST(Lesson, KeepsItsShapeHoweverItIsDamaged) {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text(sample);
    for (int edit = 0; edit < 3; ++edit) {
      const std::string piece = text.substr(random() % text.size(), random() % 30);
      text.replace(random() % text.size(), random() % 12, piece);
    }
    const auto lesson = read_lesson("a.ml", text);
    if (!lesson) continue;
    ASSERT_EQ(lesson->pages.at(0).sort, Sort::title) << text;
    for (size_t page = 1; page < lesson->pages.size(); ++page)
      ASSERT_EQ(lesson->pages[page].sort == Sort::answer, lesson->pages[page - 1].sort == Sort::question)
          << text;
    ASSERT_NE(lesson->pages.back().sort, Sort::question) << text;
  }
}

TEST(Glossary, FindsWholeTermsAndPrefersTheLongest) {
  std::vector<std::string_view> titles;
  for (const TermUse& use :
       terms_in("Closure conversion boxes; a sandbox, tagline, two closures, the arm's end"))
    titles.push_back(use.term->title);
  EXPECT_THAT(titles, ElementsAre("Closure conversion", "Box", "Closure", "Arm"));
}

TEST(Glossary, NoEntryHidesAnother) {
  for (const Term& term : glossary()) {
    const auto uses = terms_in(term.forms.substr(0, term.forms.find('|')));
    ASSERT_EQ(uses.size(), 1) << term.title;
    EXPECT_EQ(uses[0].term, &term) << term.title;
  }
}

}  // namespace
}  // namespace flambdascope::ui
