#include <set>

#include "app_driver.h"
#include "ui/model/keeper.h"
#include "ui/model/lesson.h"
#include "ui/panels/lesson_menu.h"

// The lessons of assets/lessons, as a class would see them at 1280 by 720.
namespace flambdascope::ui {
namespace {

using testing::IsEmpty;

auto lesson_of(const CourseEntry& entry) -> Lesson {
  return read_lesson(entry.files.back().name, entry.files.back().text).value();
}

class CourseTest : public AppTest, public testing::WithParamInterface<size_t> {
 protected:
  void expect_to_show(const LessonPage& page) {
    SCOPED_TRACE("the page at line " + std::to_string(page.line));
    EXPECT_THAT(strings("lesson_problem"), IsEmpty());
    EXPECT_EQ(state["lesson"]["is_on_page"], true);
    EXPECT_FALSE(state["widgets"].contains("lesson.overflow")) << "Its words do not fit.";
    if (!page.stop || page.sort == LessonPage::Sort::question) return;
    EXPECT_EQ(state["rule"], info_of(page.stop->rule).name);
    for (const Section section : page.sections)
      EXPECT_TRUE(state["widgets"].contains("section." + std::string(info_of(section).name)))
          << info_of(section).name;
  }
};

TEST_P(CourseTest, EveryPageResolvesAndFits) {
  const CourseEntry& entry = built_in_lessons()[GetParam()];
  app->keeper().session.open(entry.files);
  settle();
  ASSERT_EQ(state["error"], nullptr);
  EXPECT_EQ(state["warnings"], 0);
  const Lesson lesson = lesson_of(entry);
  EXPECT_EQ(lesson.pages.back().sort, LessonPage::Sort::exercise);
  for (size_t page = 0; page < lesson.pages.size(); ++page) {
    if (page > 0) press(ImGuiKey_PageDown);
    ASSERT_EQ(state["lesson"]["page"], page);
    expect_to_show(lesson.pages[page]);
  }
}

INSTANTIATE_TEST_SUITE_P(Lessons, CourseTest, testing::Range<size_t>(0, built_in_lessons().size()),
                         [](const auto& test) {
                           std::string name = built_in_lessons()[test.param].files.back().name;
                           name.resize(name.find('.'));
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

// The test above holds that each section that a page names is on screen.
TEST(Course, ShowsEverySectionOfTheThreeEnvironments) {
  EXPECT_GE(built_in_lessons().size(), 20);
  std::set<Section> shown;
  for (const CourseEntry& entry : built_in_lessons()) {
    const Lesson lesson = lesson_of(entry);
    for (const LessonPage& page : lesson.pages) shown.insert(page.sections.begin(), page.sections.end());
  }
  for (const SectionInfo& info : all_sections()) EXPECT_TRUE(shown.contains(info.section)) << info.name;
}

TEST(Course, StopsAtEveryOptionalRuleOfOmax) {
  std::set<Rule> shown;
  for (const CourseEntry& entry : built_in_lessons()) {
    const Lesson lesson = lesson_of(entry);
    for (const LessonPage& page : lesson.pages) {
      if (page.stop) shown.insert(page.stop->rule);
    }
  }
  for (const RuleInfo& info : all_rules())
    EXPECT_TRUE(!info.optional || info.first_level != Level::max || shown.contains(info.rule)) << info.name;
}

}  // namespace
}  // namespace flambdascope::ui
