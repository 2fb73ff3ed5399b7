#include "ui/panels/history_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/model/fact_sheet.h"
#include "ui/model/navigator.h"
#include "ui/panels/backdrop.h"
#include "ui/panels/overlay.h"

namespace flambdascope::ui {
namespace {

auto colour_of(const Palette& colours, Event::Sort sort) -> ImU32 {
  return std::array{colours.removed, colours.muted, colours.added, colours.added,
                    colours.refined, colours.type,  colours.muted, colours.muted}[std::to_underlying(sort)];
}

void draw_event(Context& ui, const ImRect& box, const Event& event, size_t index) {
  const Recording& recording = *ui.session.recording();
  const trace::Step& step = recording[event.step];
  const trace::StepId now = ui.session.stepper()->step();
  if (claim(ui, fmt::format("event.{}", index), box)) ui.session.stepper()->seek(event.step);
  const bool is_pointed_at = ImGui::IsItemHovered();
  if (event.step == now) fill(box, faded(ui.colours.focus, 0.16F));
  if (is_pointed_at) fill(box, faded(ui.colours.text, 0.04F));
  // The bar runs as far as the steps have.
  if (event.step <= now) fill({box.Min, {box.Min.x + ui.px(3), box.Max.y}}, ui.colours.picked);

  ImRect body = inset(box, ui.px(10, 2));
  ImRect title = cut_top(body, ui.px(17));
  put_right(title, ui.sans(13), ui.colours.accent, std::to_string(event.step.index), ui.px(6));
  put_left(title, ui.bold(13), colour_of(ui.colours, event.sort), verb_of(event.sort), ui.px(6));
  draw_text(title, ui.sans(13), ui.colours.muted,
            fmt::format("in {} · {}", recording.name_of(step.function), info_of(step.rule).title));
  const auto runs =
      event.fact ? fact_runs(recording, event.fact, ui.preferences.detail)
                 : ui.runs(event.node && event.sort != Event::Sort::discarded ? recording[event.node].label
                                                                              : step.sentence);
  draw_runs(ui, runs, body.Min, body.GetWidth(),
            {.code = ui.mono(16),
             .prose = ui.sans(15),
             .line_height = ui.px(20),
             .is_struck = event.sort == Event::Sort::removed,
             .is_live = false});
  ui.show("history", fmt::format("{} {} {}", event.step.index, verb_of(event.sort), trace::text_of(runs)));
  if (!is_pointed_at) return;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ui.tooltip = runs;
  if (!event.fact && !event.node) return;
  ui.tooltip.push_back({"\n"});
  std::ranges::copy(ui.runs(step.sentence), std::back_inserter(ui.tooltip));
}

void draw_header(Context& ui, ImRect header) {
  const auto name = ui.session.selection().name();
  if (button_right(ui, header,
                   {.name = "history.close", .icon = icon::cross, .help = "Clear the selection (Esc)"}))
    ui.session.selection() = {};
  if (name && button_right(ui, header,
                           {.name = "history.type",
                            .label = "Type",
                            .help = "List only what was learnt about it (H)",
                            .look = ui.navigator.watches_type ? Button::Look::primary : Button::Look::flat}))
    ui.navigator.watches_type = !ui.navigator.watches_type;
  header.Min.x += ui.px(7);
  put_left(header, ui.bold(), ui.colours.text, "History", ui.px(8));
  draw_text(header, name ? ui.mono(16) : ui.sans(), ui.colours.picked,
            name ? trace::text_of(ui.session.recording()->trace, name) : "of the row");
}

void draw_watch(Context& ui, ImRect row, trace::VersionId fact) {
  fill(row, ui.colours.sunken);
  row = inset(row, ui.px(10, 0));
  put_left(row, ui.sans(14), ui.colours.muted, "Now", ui.px(8));
  const auto runs = fact ? fact_runs(*ui.session.recording(), fact, ui.preferences.detail)
                         : trace::Runs{{"no fact in scope"}};
  draw_runs(ui, runs, row.Min, row.GetWidth(),
            {.code = ui.mono(16),
             .prose = ui.sans(14),
             .line_height = row.GetHeight(),
             .colour = fact ? 0 : ui.colours.faint});
  ui.show("watch", trace::text_of(runs));
}

}  // namespace

void HistoryPanel::draw(Context& ui, ImRect area) {
  const Selection selection = ui.session.selection();
  const std::vector<Event>& events = ui.navigator.history();
  const bool has_moved = moment_ != ui.moment() || selection_ != selection || count_ != events.size();
  moment_ = ui.moment();
  selection_ = selection;
  count_ = events.size();
  if (has_moved) fact_ = fact_in_scope(*ui.session.recording(), selection.name(), moment_.step);

  ui.widgets.emplace_back("history", area);
  draw_card(ui, area);
  area = {area.Min + ImVec2(1, 1), area.Max - ui.px(1, 4)};
  draw_header(ui, inset(cut_top(area, ui.px(32)), ui.px(4, 3)));
  if (selection.name()) draw_watch(ui, cut_top(area, ui.px(24)), fact_);
  if (events.empty()) return draw_placeholder(ui, area, "No step touches it.");

  const float height = ui.px(41);
  const auto past = std::ranges::lower_bound(events, moment_.step, {}, &Event::step) - events.begin();
  const float centred = height * (static_cast<float>(past) + 0.5F) - area.GetHeight() / 2;
  // A row that was just clicked stays under the pointer.
  const bool follows = has_moved && !was_clicked_;
  const ScrollArea scrolling("history", area, {0, height * static_cast<float>(events.size())},
                             {-1, follows ? std::max(centred, 0.0F) : -1});
  was_clicked_ = is_clicked(area);
  const RowSpan shown = rows_in_view(scrolling.scroll.y, area.GetHeight(), height, events.size());
  for (size_t index = shown.first; index < shown.end; ++index) {
    const float top = scrolling.origin.y + height * static_cast<float>(index);
    draw_event(ui, {area.Min.x, top, scrolling.view.Max.x, top + height}, events[index], index);
  }
}

}  // namespace flambdascope::ui
