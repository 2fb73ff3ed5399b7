#include "ui/panels/inlining_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

using Cells = std::array<std::string, 3>;

// Takes the columns of numbers off the right of a row.
void draw_cells(const Context& ui, ImRect& row, Font font, ImU32 colour, const Cells& cells) {
  constexpr std::array widths = {36.0F, 52.0F, 68.0F};
  for (size_t index = cells.size(); index-- > 0;) {
    ImRect cell = cut_right(row, ui.px(widths[index]));
    put_right(cell, font, colour, cells[index]);
  }
}

// Only a trial measures a benefit, and only a trial or classic mode uses the threshold.
auto cells_of(const trace::Decision& decision, Phase phase) -> Cells {
  return {std::to_string(decision.size), decision.had_trial ? fmt::format("{:.1f}", decision.benefit) : "–",
          decision.had_trial || phase == Phase::convert ? fmt::format("{:g}", decision.threshold) : "–"};
}

auto place_name(const Recording& recording, trace::PlaceId place) -> std::string {
  if (!place) return {};
  const std::string_view file = recording.file_of(place);
  const bool is_only_file = recording.files.size() == 1 && recording.files[0].name == file;
  return is_only_file ? fmt::format("line {}", recording[place].extent.line)
                      : fmt::format("{}:{}", base_name(file), recording[place].extent.line);
}

// These give the row's text.
auto draw_heading(Context& ui, trace::FunctionId function, ImRect row) -> std::string {
  const Recording& recording = *ui.session.recording();
  const std::string title = fmt::format("In {}", recording.name_of(function));
  row = inset(row, ui.px(10, 0));
  put_left(row, ui.bold(15), ui.colours.text, title, ui.px(8));
  draw_text(row, ui.sans(13), ui.colours.faint,
            recording[function].code ? place_name(recording, recording[function].place) : "toplevel");
  return title;
}

auto draw_site(Context& ui, const trace::CallSite& site, ImRect row) -> std::string {
  const Recording& recording = *ui.session.recording();
  const trace::Trace& trace = recording.trace;
  const trace::Decision& decision = trace.decisions[site.decision];
  const std::string_view callee = trace::text_of(trace, trace.names[decision.callee.index].text);
  const std::string verdict = fmt::format("{}: {}", decision.is_inlined ? "Inlined" : "Not inlined",
                                          trace::inlining_reason(trace, decision.step));
  if (claim(ui, "site." + std::to_string(site.decision), row)) ui.session.stepper()->seek(decision.step);
  if (decision.step == ui.session.stepper()->step()) fill(row, faded(ui.colours.focus, 0.2F));
  if (ImGui::IsItemHovered()) {
    fill(row, faded(ui.colours.text, 0.06F));
    ui.explain(verdict + ".");
  }
  row = inset(row, ui.px(10, 0));
  const Cells cells = cells_of(decision, recording.phase_of(decision.step));
  draw_cells(ui, row, ui.sans(14), ui.colours.muted, cells);
  if (row.GetWidth() > ui.px(640))
    draw_text(cut_right(row, row.GetWidth() - ui.px(380)), ui.sans(14), ui.colours.muted, verdict);
  row.Min.x += std::min(ui.px(12) * static_cast<float>(site.depth), row.GetWidth() / 2);
  draw_text(cut_left(row, ui.px(17)), ui.icons(11),
            decision.is_inlined ? ui.colours.added : ui.colours.removed,
            decision.is_inlined ? icon::tick : icon::cross);
  put_left(row, ui.mono(15), ui.colours.text, callee, ui.px(7));
  const std::string place = place_name(recording, recording[decision.step].place);
  if (text_width(ui.sans(13), place) < row.GetWidth()) draw_text(row, ui.sans(13), ui.colours.faint, place);
  return fmt::format("{:{}}{} | {} | {} | {} | {}", "", 2 * site.depth, callee, cells[0], cells[1], cells[2],
                     verdict);
}

}  // namespace

void InliningPanel::update(const Session& session) {
  if (std::exchange(generation_, session.generation()) == session.generation()) return;
  rows_.clear();
  sought_.reset();
  for (const trace::FunctionCalls& calls : trace::call_sites(session.recording()->trace)) {
    rows_.push_back({.heading = calls.function});
    for (const trace::CallSite& site : calls.sites) rows_.push_back({.site = site});
  }
}

void InliningPanel::seek_next(Session& session, bool forwards) {
  update(session);
  if (rows_.empty()) return;
  const trace::StepId now = session.stepper()->step();
  const auto step_of = [&](const Row& row) {
    return row.heading ? trace::StepId{} : session.recording()->trace.decisions[row.site.decision].step;
  };
  // Unsigned distances wrap round, past the last step to the first.
  const auto distance = [&](const Row& row) {
    const uint32_t ahead = step_of(row).index - now.index;
    return row.heading ? UINT32_MAX : forwards ? ahead : 0 - ahead;
  };
  auto index = static_cast<size_t>(std::ranges::min_element(rows_, {}, distance) - rows_.begin());
  for (bool stays = step_of(rows_[index]) == now; stays || rows_[index].heading; stays = false)
    index = (index + (forwards ? 1 : rows_.size() - 1)) % rows_.size();
  sought_ = index;
  session.stepper()->seek(step_of(rows_[index]));
}

void InliningPanel::draw(Context& ui, ImRect area, std::vector<std::string>& shown) {
  update(ui.session);
  if (rows_.empty())
    return draw_placeholder(ui, area, "No call of a known function was weighed for inlining.");

  const float bar = ImGui::GetStyle().ScrollbarSize;
  const float width = area.GetWidth() - bar;
  const float height = ui.row_height();
  ImRect titles = inset(cut_top(area, height), ui.px(10, 0));
  titles.Max.x -= bar;
  draw_cells(ui, titles, ui.sans(13), ui.colours.faint, {"Size", "Benefit", "Threshold"});
  draw_text(titles, ui.sans(13), ui.colours.faint, "Call");

  const float top = height * static_cast<float>(sought_.value_or(0));
  const float wanted = sought_ ? scroll_to_show(scroll_, area.GetHeight(), top, top + height, height) : -1;
  const ScrollArea scrolling("inlining", area, {1, height * static_cast<float>(rows_.size())}, {-1, wanted});
  scroll_ = scrolling.scroll.y;
  sought_.reset();
  for (auto index = static_cast<size_t>(scrolling.scroll.y / height); index < rows_.size(); ++index) {
    const ImVec2 corner = scrolling.origin + ImVec2(0, height * static_cast<float>(index));
    if (corner.y > area.Max.y) break;
    const ImRect box(corner, corner + ImVec2(width, height));
    const Row& row = rows_[index];
    shown.push_back(row.heading ? draw_heading(ui, row.heading, box) : draw_site(ui, row.site, box));
  }
}

}  // namespace flambdascope::ui
