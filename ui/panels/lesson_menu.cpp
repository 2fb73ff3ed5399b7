#include "ui/panels/lesson_menu.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/text.h"
#include "ui/panels/file_menu.h"
#include "ui/panels/keys.h"
#include "ui/panels/option_controls.h"
#include "ui/resources.h"

namespace flambdascope::ui {
namespace {

constexpr float lesson_column_width = 330;

auto is_open(const Session& session, const CourseEntry& entry) -> bool {
  const Lesson* lesson = session.guide.lesson();
  return lesson != nullptr && lesson->title == entry.title && lesson->file == entry.files.back().name;
}

auto columns_of(const Context& ui) -> size_t {
  return ImGui::GetIO().DisplaySize.x > ui.px(2 * lesson_column_width + 30) ? 2 : 1;
}

}  // namespace

auto built_in_lessons() -> const std::vector<CourseEntry>& {
  static const std::vector<CourseEntry> lessons = [] {
    std::vector<SourceFile> files;
    for (const auto& [name, bytes] : resources()) {
      if (name.starts_with("lessons/")) files.push_back({std::string(base_name(name)), std::string(bytes)});
    }
    return lessons_in(files);
  }();
  return lessons;
}

auto next_lesson(const Session& session) -> const CourseEntry* {
  for (const auto* lessons : {&session.course_lessons(), &built_in_lessons()}) {
    const auto open =
        std::ranges::find_if(*lessons, [&](const auto& entry) { return is_open(session, entry); });
    if (open != lessons->end()) return open + 1 == lessons->end() ? nullptr : &open[1];
  }
  return nullptr;
}

void turn_page(Session& session, bool forwards) {
  Guide& guide = session.guide;
  const size_t page = guide.page_number();
  if (!forwards) return guide.turn_to(session, std::max<size_t>(page, 1) - 1);
  if (page + 1 < guide.lesson()->pages.size()) return guide.turn_to(session, page + 1);
  if (const CourseEntry* next = next_lesson(session)) session.open(std::vector(next->files));
}

void LessonMenu::draw(Context& ui, ImRect& bar, bool is_roomy) {
  Session& session = ui.session;
  const Button button{.name = "lessons",
                      .icon = is_roomy ? icon::book : "",
                      .label = "Lessons",
                      .help = "A course on Flambda 2, one idea at a time (D)",
                      .look = Button::Look::framed};
  const ImRect anchor = menu_button(ui, cut_left(bar, button_width(ui, button)), button);
  if (is_shortcut(ui, ImGuiKey_D)) ImGui::OpenPopup("lessons");
  Menu menu(ui, "lessons", anchor, ui.px(lesson_column_width * static_cast<float>(columns_of(ui))));
  if (!menu) return;

  const auto& own = session.course_lessons();
  const size_t count = std::max<size_t>(own.size() + built_in_lessons().size(), 1);
  const size_t old = cursor_;
  if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) ++cursor_;
  if (ImGui::IsKeyPressed(ImGuiKey_UpArrow)) cursor_ += count - 1;
  cursor_ %= count;
  has_cursor_moved_ = cursor_ != old;
  if (session.guide.lesson() != nullptr && session.guide.is_put_away &&
      menu.item({.name = "lesson.resume", .icon = icon::undo, .label = "Show the lesson again"})) {
    session.guide.turn_to(session, session.guide.page_number());
    ImGui::CloseCurrentPopup();
  }
  draw_course(ui, menu, "Your course", own, 0);
  draw_course(ui, menu, "Flambda 2, step by step", built_in_lessons(), own.size());
  if (!chosen_) return;
  ui.files.keeper.open_files(*std::exchange(chosen_, std::nullopt));
  ui.preferences.enlarged = Pane::none;
  ImGui::CloseCurrentPopup();
}

void LessonMenu::draw_course(Context& ui, Menu& menu, std::string_view heading,
                             std::span<const CourseEntry> lessons, size_t first) {
  if (lessons.empty()) return;
  menu.heading(heading);
  const size_t columns = columns_of(ui);
  const size_t rows = (lessons.size() + columns - 1) / columns;
  const ImRect table = menu.next_row(ui.px(30) * static_cast<float>(rows));
  const ImVec2 cell(std::floor(table.GetWidth() / static_cast<float>(columns)), ui.px(30));
  for (size_t index = 0; index < lessons.size(); ++index) {
    const size_t column = index / rows;
    const ImVec2 corner =
        table.Min + cell * ImVec2(static_cast<float>(column), static_cast<float>(index % rows));
    ImRect row(corner, corner + cell);
    const bool is_current = is_open(ui.session, lessons[index]);
    if (is_current && ImGui::IsWindowAppearing()) cursor_ = first + index;
    const bool has_cursor = cursor_ == first + index;
    if (has_cursor) outline(row, ui.colours.accent, ui.px(6));
    if (has_cursor && has_cursor_moved_) ImGui::ScrollToRect(ImGui::GetCurrentWindow(), row);
    if (draw_button(ui, row, {.name = fmt::format("lesson.{}", first + index + 1)}) ||
        (has_cursor && is_enter_pressed()))
      chosen_ = lessons[index].files;
    ImRect number = cut_left(row, ui.px(38));
    number.Max.x -= ui.px(9);
    put_right(number, ui.sans(15), ui.colours.muted, std::to_string(index + 1));
    draw_text(row, is_current ? ui.bold(18) : ui.sans(18), ui.colours.text, lessons[index].title);
  }
}

}  // namespace flambdascope::ui
