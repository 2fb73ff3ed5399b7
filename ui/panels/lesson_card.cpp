#include "ui/panels/lesson_card.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "ui/model/configuration.h"
#include "ui/model/lesson_stop.h"
#include "ui/model/navigator.h"
#include "ui/panels/backdrop.h"
#include "ui/panels/file_menu.h"
#include "ui/panels/lesson_menu.h"

namespace flambdascope::ui {
namespace {

using Sort = LessonPage::Sort;

constexpr auto directions =
    "Press Page Down, or Next, to go from stop to stop. The arrow keys show the steps in between. Rest the "
    "pointer on a dotted word for its meaning.";

// What stands between backquotes is code.
auto runs_of_note(std::string_view text) -> trace::Runs {
  trace::Runs runs;
  for (bool is_code = false; !text.empty(); is_code = !is_code) {
    const auto part = text.substr(0, text.find('`'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    runs.push_back({std::string(part), is_code ? trace::Ink::continuation : trace::Ink::prose});
  }
  return runs;
}

struct Paragraph {
  trace::Runs runs;
  bool is_bold = false;
};

auto paragraphs_of(std::string_view text, std::string_view question) -> std::vector<Paragraph> {
  std::vector<Paragraph> paragraphs;
  for (const auto part : std::views::split(text, '\n'))
    paragraphs.push_back({runs_of_note(std::string_view(part.begin(), part.end()))});
  if (!question.empty()) paragraphs.push_back({runs_of_note(question), true});
  return paragraphs;
}

auto style_of(const Context& ui, const Paragraph& paragraph, float size) -> RunStyle {
  return {.code = ui.mono(size + 1),
          .prose = paragraph.is_bold ? ui.bold(size) : ui.sans(size),
          .line_height = ui.px(size * 1.2F),
          .max_lines = 200,
          .marks_terms = true};
}

// As large as fits, down to a size that is still easy to read. Past that it scrolls.
void draw_note(Context& ui, const char* name, const ImRect& area, std::span<const Paragraph> paragraphs) {
  const float width = area.GetWidth() - ImGui::GetStyle().ScrollbarSize;
  const float gap = ui.px(7);
  const auto height_at = [&](float size) {
    float height = -gap;
    for (const Paragraph& paragraph : paragraphs)
      height += measure_runs(paragraph.runs, width, style_of(ui, paragraph, size)).size.y + gap;
    return height;
  };
  const float least = 19 / std::max(1.0F, ui.preferences.zoom / 1.5F);
  float size = 28;
  while (size > least && height_at(size) > area.GetHeight()) --size;
  const float height = height_at(size);
  if (height > area.GetHeight()) ui.widgets.emplace_back("lesson.overflow", area);

  const std::string id = fmt::format("{}.{}", name, ui.session.guide.page_number());
  const ScrollArea scrolling(id.c_str(), area, {0, height});
  for (ImVec2 pen = scrolling.origin; const Paragraph& paragraph : paragraphs) {
    pen.y += draw_runs(ui, paragraph.runs, pen, width, style_of(ui, paragraph, size)).size.y + gap;
    ui.show("lesson_text", trace::text_of(paragraph.runs));
  }
}

// A dot for each page, filled as far as the user has come. A question and its answer share one.
void draw_dots(Context& ui, ImRect& bar) {
  Guide& guide = ui.session.guide;
  const auto& pages = guide.lesson()->pages;
  const auto count =
      pages.size() - static_cast<size_t>(std::ranges::count(pages, Sort::answer, &LessonPage::sort));
  const float width = ui.px(16) * static_cast<float>(count);
  if (width > bar.GetWidth() * 0.45F) return;
  ImRect row = cut_right(bar, width + ui.px(8));
  const size_t now = guide.page_number() - (guide.page()->sort == Sort::answer ? 1 : 0);
  for (size_t index = 0; index < pages.size(); ++index) {
    if (pages[index].sort == Sort::answer) continue;
    const ImRect cell = cut_left(row, ui.px(16));
    if (claim(ui, fmt::format("page.{}", index), cell)) guide.turn_to(ui.session, index);
    ImDrawList* canvas = ImGui::GetWindowDrawList();
    if (index <= now)
      canvas->AddCircleFilled(cell.GetCenter(), ui.px(index == now ? 6 : 4), ui.colours.accent);
    if (index > now) canvas->AddCircle(cell.GetCenter(), ui.px(4), ui.colours.faint, 0, ui.px(1));
  }
}

void draw_lesson_header(Context& ui, ImRect bar) {
  const Rescale chrome(ui, ui.chrome_scale());
  Session& session = ui.session;
  Guide& guide = session.guide;
  const Lesson& lesson = *guide.lesson();
  const Sort sort = guide.page()->sort;
  const bool is_last = guide.page_number() + 1 == lesson.pages.size();
  const bool closes = button_right(
      ui, bar,
      {.name = "lesson.close", .icon = icon::cross, .help = "Put the lesson away, and show every panel"});
  bar.Max.x -= ui.px(4);
  const bool goes_on = draw_button(ui, cut_right(bar, ui.px(124)),
                                   {.name = "lesson.next",
                                    .icon = icon::right,
                                    .label = sort == Sort::question ? "Show answer"
                                             : is_last              ? "Next lesson"
                                                                    : "Next",
                                    .help = "Page Down",
                                    .look = Button::Look::primary,
                                    .is_enabled = !is_last || next_lesson(session) != nullptr});
  bar.Max.x -= ui.px(4);
  const bool goes_back = draw_button(ui, cut_right(bar, ui.px(34)),
                                     {.name = "lesson.previous",
                                      .icon = icon::left,
                                      .help = "Previous page (Page Up)",
                                      .look = Button::Look::framed,
                                      .is_enabled = guide.page_number() > 0});
  draw_dots(ui, bar);
  const bool has_strayed = sort != Sort::exercise && !session.is_compiling() && !guide.is_on_page(session);
  if (has_strayed && button_right(ui, bar,
                                  {.name = "lesson.restore",
                                   .icon = icon::undo,
                                   .label = "Back to the stop",
                                   .help = "Go back to this page's step and options"}))
    guide.restore(session);
  if (sort == Sort::question) chip(ui, bar, ui.colours.refined, "Question");
  if (sort == Sort::answer) chip(ui, bar, ui.colours.added, "Answer");
  if (sort == Sort::exercise) chip(ui, bar, ui.colours.accent, "Try it");
  draw_text(bar, ui.bold(20), ui.colours.text, lesson.title);
  if (goes_on || goes_back) turn_page(session, goes_on);
  if (closes) guide.is_put_away = true;
}

auto trouble_of(Session& session) -> std::string {
  const Guide& guide = session.guide;
  const auto& problems = guide.lesson()->problems;
  if (!problems.empty()) {
    return fmt::format("{}, line {}: {}{}", problems[0].file, problems[0].extent.line, problems[0].message,
                       problems.size() > 1 ? fmt::format(" (And {} more.)", problems.size() - 1) : "");
  }
  for (const std::string& name : guide.lesson()->companions) {
    const auto is_it = [&](const Document& document) { return ("/" + document.name).ends_with("/" + name); };
    if (std::ranges::none_of(session.workspace.documents(), is_it))
      return fmt::format("This lesson needs {}. Open the two together.", name);
  }
  if (session.is_compiling() || session.recording() == nullptr || guide.step() ||
      guide.page()->sort == Sort::exercise)
    return "";
  return fmt::format("With this program and these options, no step is {} (line {}).",
                     describe(*guide.page()->stop), guide.page()->line);
}

void draw_trouble(Context& ui, ImRect& area) {
  const std::string trouble = trouble_of(ui.session);
  if (trouble.empty()) return;
  const Rescale chrome(ui, ui.chrome_scale());
  const trace::Runs runs{{trouble}};
  const RunStyle style{
      .code = ui.sans(), .line_height = ui.px(20), .max_lines = 2, .colour = ui.colours.removed};
  const float width = area.GetWidth() - ui.px(22);
  ImRect row = cut_bottom(area, measure_runs(runs, width, style).size.y);
  draw_text(cut_left(row, ui.px(22)), ui.icons(), ui.colours.removed, icon::warning);
  draw_runs(ui, runs, row.Min, width, style);
  ui.show("lesson_problem", trouble);
}

}  // namespace

void draw_lesson_card(Context& ui, ImRect area) {
  ui.widgets.emplace_back("lesson", area);
  draw_card(ui, area);
  outline(area, ui.colours.accent, ui.px(8), ui.px(2));
  const float unit = ui.chrome_scale();
  area = {area.Min + ImVec2(16, 10) * unit, area.Max - ImVec2(8, 8) * unit};
  const ImRect header = cut_top(area, std::round(30 * unit));
  area.Min.y += std::round(6 * unit);
  draw_trouble(ui, area);
  const LessonPage& page = *ui.session.guide.page();
  draw_note(ui, "lesson", area,
            paragraphs_of(page.sort == Sort::title ? directions : std::string_view(page.text),
                          page.sort == Sort::question ? page.question : ""));
  draw_lesson_header(ui, header);
}

void draw_title_page(Context& ui, ImRect area) {
  const Lesson& lesson = *ui.session.guide.lesson();
  draw_card(ui, area);
  area = inset(area, ImMin(ui.px(30, 24), area.GetSize() / 16));
  if (area.GetHeight() > ui.px(150)) {
    const Font font = ui.bold(text_width(ui.bold(34), lesson.title) < area.GetWidth() ? 34 : 24);
    draw_text(cut_top(area, ui.px(40)), font, ui.colours.text, lesson.title);
    draw_text(cut_top(area, ui.px(24)), ui.sans(), ui.colours.muted, describe(lesson.pages.front().options));
    area.Min.y += ui.px(12);
  }
  draw_note(ui, "title", area, paragraphs_of(lesson.pages.front().text, ""));
}

void draw_welcome(Context& ui, ImRect area) {
  fill(area, faded(ui.colours.accent, 0.09F), ui.px(8));
  area = inset(area, ui.px(14, 8));
  ImRect bar = cut_bottom(area, ui.px(32));
  draw_text(cut_top(area, ui.px(26)), ui.bold(20), ui.colours.text, "Watch OCaml's optimiser think");
  draw_runs(ui, {{"Press → to step through this program, or edit it and see what changes."}}, area.Min,
            area.GetWidth(),
            {.code = ui.sans(17),
             .line_height = ui.px(21),
             .max_lines = std::max(1, static_cast<int>(area.GetHeight() / ui.px(21)))});
  const auto& own = ui.session.course_lessons();
  const auto& lessons = own.empty() ? built_in_lessons() : own;
  const auto last = std::ranges::find(lessons, ui.preferences.last_lesson, &CourseEntry::title);
  const bool is_new = last == lessons.end();
  const std::string label = is_new ? "New here? Start the first lesson" : "Back to “" + last->title + "”";
  if (button_left(
          ui, bar,
          {.name = "welcome.lesson", .icon = icon::book, .label = label, .look = Button::Look::primary}))
    ui.files.keeper.open_files(std::vector((is_new ? lessons.front() : *last).files));
  bar.Min.x += ui.px(8);
  const Button keys{
      .name = "welcome.keys", .icon = icon::keyboard, .label = "Keys", .look = Button::Look::framed};
  if (bar.GetWidth() > button_width(ui, keys) && button_left(ui, bar, keys))
    ui.navigator.mode = Navigator::Mode::help;
}

}  // namespace flambdascope::ui
