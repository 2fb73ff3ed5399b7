#include "ui/panels/screen.h"

#include <algorithm>
#include <utility>

#include "ui/panels/backdrop.h"
#include "ui/panels/help_overlay.h"
#include "ui/panels/lesson_card.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr float least_panel_width = 260;
constexpr float two_cards_width = 900;
constexpr float timeline_height = 66;
constexpr size_t usual_columns = 42;

auto gap_of(const Context& ui) -> float { return std::round(7 * ui.chrome_scale()); }

auto panels_that_fit(const Context& ui, const ImRect& area) -> size_t {
  return static_cast<size_t>(std::max(1.0F, area.GetWidth() / ui.px(least_panel_width)));
}

// Of a source panel that shows so many columns beside its gutter and scroll bar.
auto source_width(const Context& ui, size_t columns) -> float {
  return text_width(ui.mono(), "0") * static_cast<float>(columns + 3) + cost_icons_width(ui) + ui.px(40);
}

auto needs_source(const Context& ui) -> bool {
  return ui.session.keys == Keys::editor || ui.session.first_error() != nullptr;
}

// A page has few panels, so on a screen of a projector's size they can be set larger.
auto page_scale(const Context& ui) -> float {
  const bool has_room = ImGui::GetIO().DisplaySize.x >= 1100 * ui.session.platform().scale();
  return has_room && ui.preferences.zoom <= 2 ? ui.scale * 1.25F : ui.scale;
}

}  // namespace

struct Screen::Divider {
  std::string name;
  ImGuiAxis axis;
  float usual_share;
  float least_before;  // In logical pixels.
  float least_after;
};

// Takes the first part and a divider off `area`. A double click puts the divider back.
auto Screen::split(Context& ui, ImRect& area, const Divider& divider) -> ImRect {
  const bool is_row = divider.axis == ImGuiAxis_X;
  const auto cut = is_row ? cut_left : cut_top;
  const float gap = gap_of(ui);
  const float start = area.Min[divider.axis];
  const float length = std::max(area.GetSize()[divider.axis] - gap, 1.0F);
  const float squeeze = std::min(1.0F, length / ui.px(divider.least_before + divider.least_after));
  const auto dragged = shares.find(divider.name);
  const float share = dragged != shares.end() ? dragged->second : divider.usual_share;
  const float wanted = std::min(length * share, length - ui.px(divider.least_after) * squeeze);
  const ImRect first = cut(area, std::round(std::max(wanted, ui.px(divider.least_before) * squeeze)));
  const ImRect handle = cut(area, gap);
  claim(ui, divider.name, handle);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(is_row ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    fill(inset(handle, is_row ? ImVec2(2, gap) : ImVec2(gap, 2)), ui.colours.accent, ui.px(2));
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1))
    shares[divider.name] = (ImGui::GetMousePos()[divider.axis] - start - gap / 2) / length;
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    shares.erase(divider.name);
  return first;
}

void Screen::draw(Context& ui, ImRect area) {
  const bool was_blank = is_blank();
  presenter_.update(ui);
  if (was_blank || is_blank()) return fill(area, IM_COL32_BLACK);
  report.handle_keys(ui);
  area = inset(area, {gap_of(ui), gap_of(ui)});
  toolbar_.draw(ui, area);
  follow_lesson(ui);
  compare.shown.clear();
  const Pane enlarged = ui.preferences.enlarged;
  if (enlarged == Pane::compare) return compare.draw(ui, area);
  if (enlarged == Pane::card) {
    const Rescale large(ui, std::max(ui.scale, std::min(area.GetWidth() / 720, area.GetHeight() / 380)));
    return ui.session.guide.page() != nullptr ? draw_lesson_card(ui, area) : draw_step(ui, area, true);
  }

  const LessonPage* page = ui.session.guide.page();
  const float words = ui.px(page != nullptr ? 140 : area.GetHeight() > ui.px(800) ? 158 : 130);
  const bool has_timeline = page == nullptr || area.GetWidth() >= ui.px(two_cards_width);
  const float card =
      std::min(words + (has_timeline ? timeline_height * ui.chrome_scale() : 0), area.GetHeight() * 0.45F);
  const bool is_low = area.GetHeight() < ui.px(340);
  const ImRect panes = split(ui, area,
                             {page != nullptr ? "divider.lesson" : "divider.card", ImGuiAxis_Y,
                              1 - card / area.GetHeight(), is_low ? 80.0F : 160.0F,
                              is_low         ? 70.0F
                              : has_timeline ? 152.0F
                                             : 100.0F});
  // The cards go first, so that a click on them shows in the same frame.
  draw_cards(ui, area);
  follow_lesson(ui);
  if (enlarged != Pane::none) return draw_pane(ui, enlarged, panes);
  ui.session.guide.page() != nullptr ? draw_page(ui, panes) : draw_panes(ui, panes);
}

// Sets the panels as a new page wants them. The user may then change them.
void Screen::follow_lesson(Context& ui) {
  const Guide& guide = ui.session.guide;
  const LessonPage* page = guide.page();
  const auto now =
      page != nullptr ? std::optional(std::pair(guide.lesson()->title, guide.page_number())) : std::nullopt;
  if (std::exchange(page_, now) == now) return;
  environment.feature(page != nullptr ? page->sections : std::vector<Section>{});
  tree.show(TreePanel::View::outline);
  ui.preferences.report = Report::output;
  if (page == nullptr) return;
  ui.preferences.last_lesson = guide.lesson()->title;
  lesson_columns_ = 24;
  for (const Document& document : ui.session.workspace.documents())
    lesson_columns_ = std::max(lesson_columns_, widest_code(document.buffer));
  for (const Exhibit exhibit : page->exhibits) {
    if (exhibit == Exhibit::lambda) tree.show(TreePanel::View::lambda);
    if (exhibit == Exhibit::fexpr) tree.show(TreePanel::View::fexpr);
    if (exhibit == Exhibit::explain) ui.preferences.report = Report::explain;
    if (exhibit == Exhibit::inlining) ui.preferences.report = Report::inlining;
    if (exhibit == Exhibit::output && !ui.session.runs()) ui.session.start_run();
  }
}

void Screen::draw_cards(Context& ui, ImRect area) {
  if (ui.session.guide.page() == nullptr) return draw_step(ui, area, true);
  if (area.GetWidth() < ui.px(two_cards_width)) return draw_lesson_card(ui, area);
  const ImRect lesson = split(ui, area, {"divider.step", ImGuiAxis_X, 0.6F, 400, 300});
  draw_lesson_card(ui, lesson);
  draw_step(ui, area, false);
}

void Screen::draw_step(Context& ui, ImRect area, bool is_whole) {
  ui.widgets.emplace_back("card", area);
  draw_card(ui, area);
  {
    const Rescale chrome(ui, ui.chrome_scale());
    timeline_.draw(ui, inset(cut_bottom(area, ui.px(timeline_height)), ui.px(10, 3)));
    area = {area.Min + ui.px(14, 10), area.Max - ui.px(10, 8)};
  }
  const Stepper* stepper = ui.session.stepper();
  if (is_whole && area.GetWidth() > ui.px(760) && stepper != nullptr && stepper->step().index == 0) {
    draw_welcome(ui, cut_right(area, std::round(area.GetWidth() * 0.47F)));
    area.Max.x -= ui.px(20);
  }
  card_.draw(ui, area);
}

// As the text grows, the graph goes first, then the environment, then the source.
void Screen::draw_panes(Context& ui, ImRect area) {
  const size_t count = panels_that_fit(ui, area);
  if (count == 1) return draw_pane(ui, needs_source(ui) ? Pane::source : Pane::tree, area);
  const float share =
      std::clamp(source_width(ui, usual_columns) / area.GetWidth(), 0.3F, count > 2 ? 0.4F : 0.5F);
  ImRect left = split(ui, area, {"divider.source", ImGuiAxis_X, share, 200, count > 2 ? 420.0F : 200.0F});
  if (const auto height = ReportPanel::usual_height(ui)) {
    const float usual = 1 - ui.px(*height) / left.GetHeight();
    source_.draw(ui, split(ui, left, {"divider.run", ImGuiAxis_Y, usual, 120, 130}));
    report.draw(ui, left);
  } else if (ui.is_cramped()) {
    source_.draw(ui, left);
  } else {
    source_.draw(ui, cut_top(left, left.GetHeight() - ui.px(34) - gap_of(ui)));
    left.Min.y += gap_of(ui);
    report.draw(ui, left);
  }
  if (count == 2) return tree.draw(ui, area);
  if (count == 3) {
    tree.draw(ui, split(ui, area, {"divider.facts", ImGuiAxis_X, 0.54F, 200, 170}));
    return draw_facts(ui, area);
  }

  // Terms and graphs are both tall and narrow, so they stand side by side where there is room.
  const bool is_wide = area.GetWidth() > std::min(ui.px(700), 1.5F * area.GetHeight());
  ImRect middle = split(ui, area, {"divider.environment", ImGuiAxis_X, is_wide ? 0.69F : 0.62F, 240, 170});
  tree.draw(ui,
            split(ui, middle,
                  {"divider.tree", is_wide ? ImGuiAxis_X : ImGuiAxis_Y, is_wide ? 0.56F : 0.52F, 110, 110}));
  graph.draw(ui, middle);
  draw_facts(ui, area);
}

// The source, and as many of the page's exhibits as fit.
void Screen::draw_page(Context& ui, ImRect area) {
  const Rescale larger(ui, page_scale(ui));
  const LessonPage page = *ui.session.guide.page();
  const size_t room = panels_that_fit(ui, area);
  if (room == 1 && needs_source(ui)) return source_.draw(ui, area);
  if (room > 1) {
    const size_t counts = ui.session.runs() ? 4 : 0;
    const float share = std::min(source_width(ui, lesson_columns_ + counts) / area.GetWidth(), 0.5F);
    source_.draw(ui, split(ui, area, {"divider.program", ImGuiAxis_X, share, 200, 200}));
  }
  if (page.exhibits.empty()) return draw_title_page(ui, area);
  const size_t count = std::clamp<size_t>(room - 1, 1, page.exhibits.size());
  for (size_t index = 0; index + 1 < count; ++index) {
    const Divider divider{"divider.exhibit." + std::to_string(count - index), ImGuiAxis_X,
                          1.06F / static_cast<float>(count - index), 150, 150};
    draw_exhibit(ui, page.exhibits[index], split(ui, area, divider));
  }
  const Rescale alone(ui, count == 1 && page.exhibits[0] != Exhibit::graph && area.GetWidth() > ui.px(520)
                              ? ui.scale * 1.15F
                              : ui.scale);
  draw_exhibit(ui, page.exhibits[count - 1], area);
}

void Screen::draw_exhibit(Context& ui, Exhibit exhibit, const ImRect& area) {
  switch (exhibit) {
    case Exhibit::term:
    case Exhibit::lambda:
    case Exhibit::fexpr:
      return tree.draw(ui, area);
    case Exhibit::graph:
      return graph.draw(ui, area);
    case Exhibit::environment:
      return draw_facts(ui, area);
    case Exhibit::output:
    case Exhibit::explain:
    case Exhibit::inlining:
      return report.draw(ui, area);
    case Exhibit::table:
      if (ui.session.recording() == nullptr || !card_.table.follow(ui)) return tree.draw(ui, area);
      draw_card(ui, area);
      return card_.table.draw_rows(ui, inset(area, ui.px(6, 8)), true);
  }
}

// The selection's history goes under the environment.
void Screen::draw_facts(Context& ui, ImRect area) {
  if (ui.session.selection() == Selection{}) return environment.draw(ui, area);
  environment.draw(ui, split(ui, area, {"divider.history", ImGuiAxis_Y, 0.48F, 110, 110}));
  history_.draw(ui, area);
}

void Screen::draw_overlays(Context& ui) {
  // The filter's field is in the environment panel.
  if (ui.navigator.mode == Navigator::Mode::fact_filter &&
      std::ranges::count(ui.widgets, "environment", [](const auto& widget) { return widget.first; }) == 0)
    ui.preferences.enlarged = Pane::environment;
  const Rescale readable(ui, std::min(ui.scale, 1.5F * ui.chrome_scale()));
  search_.draw(ui);
  if (ui.navigator.mode == Navigator::Mode::help) draw_help(ui);
  if (ui.navigator.mode == Navigator::Mode::table) card_.table.draw_large(ui);
}

void Screen::draw_pane(Context& ui, Pane pane, const ImRect& area) {
  const Rescale larger(ui, ui.session.guide.page() != nullptr ? page_scale(ui) : ui.scale);
  if (pane == Pane::source) source_.draw(ui, area);
  if (pane == Pane::tree) tree.draw(ui, area);
  if (pane == Pane::graph) graph.draw(ui, area);
  if (pane == Pane::environment) draw_facts(ui, area);
  if (pane == Pane::run) report.draw(ui, area);
}

}  // namespace flambdascope::ui
