#include "ui/panels/step_card.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/model/fact_sheet.h"
#include "ui/model/navigator.h"
#include "ui/model/nesting.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr size_t most_rows = 40;

auto lines_of(const Context& ui, std::span<const trace::Row> rows) -> trace::Runs {
  trace::Runs runs;
  for (const trace::Row& row : rows) {
    runs.push_back({(runs.empty() ? "" : "\n") + std::string(2 * row.depth, ' '), trace::Ink::punctuation});
    std::ranges::copy(ui.runs((*ui.session.recording())[row.node].label), std::back_inserter(runs));
  }
  return runs;
}

void draw_fragment(Context& ui, ImRect box, std::string_view title, ImU32 colour,
                   std::span<const trace::Row> rows) {
  fill(box, faded(colour, 0.07F), ui.px(6));
  box = inset(box, ui.px(10, 4));
  ImRect heading = cut_top(box, ui.px(20));
  const float line = ui.px(20);
  const auto room = static_cast<size_t>(std::max(1.0F, box.GetHeight() / line));
  put_left(heading, ui.bold(14), colour, title);

  if (rows.size() > room) {
    put_right(heading, ui.sans(14), ui.colours.faint,
              fmt::format("{}{} more", rows.size() - room, rows.size() == most_rows ? " or" : ""));
    if (is_hovered(box)) ui.tooltip = lines_of(ui, rows);
  }
  for (size_t index = 0; index < std::min(room, rows.size()); ++index) {
    // A row may wrap into the lines that later rows do not need.
    const int spare = static_cast<int>(box.GetHeight() / line) - static_cast<int>(rows.size() - index - 1);
    const RunStyle style{
        .code = ui.mono(), .line_height = line, .max_lines = std::max(spare, 1), .hanging_indent = ui.px(24)};
    box.Min.y += draw_runs(ui, lines_of(ui, rows.subspan(index, 1)), box.Min, box.GetWidth(), style).size.y;
  }
}

void draw_title(Context& ui, ImRect& area, trace::StepId step) {
  const Rescale smaller(ui, ui.is_cramped() ? ui.scale * 0.6F : ui.scale);
  const RuleInfo& rule = info_of((*ui.session.recording())[step].rule);
  ImRect title = cut_top(area, ui.px(26));
  if (!ui.navigator.notice().empty()) chip(ui, title, ui.colours.refined, ui.navigator.notice());
  if (ui.session.first_error() != nullptr) chip(ui, title, ui.colours.removed, "Last version that compiled");
  chip(ui, title, ui.colours.of(rule.phase), phase_title(rule.phase));
  if (is_hovered(title)) ui.explain(rule.explanation);
  put_left(title, ui.bold(19), ui.colours.text, rule.title, ui.px(10));
  draw_text(title, ui.sans(), ui.colours.muted, whereabouts(ui, step));
  area.Min.y += ui.px(4);
}

}  // namespace

auto whereabouts(const Context& ui, trace::StepId step) -> std::string {
  const Recording& recording = *ui.session.recording();
  constexpr size_t most_nests = 12;
  std::string text =
      recording[step].function ? "in " + std::string(recording.name_of(recording[step].function)) : "";
  const auto nests = nests_around(recording, step);
  for (const trace::NestId nest : std::span(nests).last(std::min(nests.size(), most_nests)))
    text += "  ›  " + trace::text_of(ui.runs(recording.trace.nests[nest.index].label));
  return text;
}

auto phase_title(Phase phase) -> std::string_view {
  return std::array{"Closure conversion", "Downward pass", "Flow analysis",
                    "Upward pass"}[std::to_underlying(phase)];
}

void StepCard::draw(Context& ui, ImRect area) {
  const Recording* recording = ui.session.recording();
  if (recording == nullptr) {
    return draw_placeholder(
        ui, area, ui.session.is_compiling() ? "Compiling…" : "The steps appear once the program compiles.");
  }
  if (std::exchange(moment_, ui.moment()) != ui.moment()) {
    fragments_ = trace::fragments_of(recording->trace, moment_.step, most_rows);
    reasons_ = recording->history.reasons(moment_.step);
  }
  if (moment_.in_question) return draw_centred(area, ui.bold(26), ui.colours.muted, "What happens next?");
  if (area.GetWidth() < ui.px(640)) return draw_words(ui, area);
  if (table.follow(ui)) {
    table.draw(ui, cut_right(area, std::round(area.GetWidth() * 0.58F)));
    area.Max.x -= ui.px(20);
    return draw_words(ui, area);
  }
  if (fragments_.before.empty() && fragments_.after.empty()) return draw_words(ui, area);

  ImRect change = cut_right(area, std::round(area.GetWidth() * 0.47F));
  area.Max.x -= ui.px(20);
  draw_words(ui, area);
  if (fragments_.before.empty())
    return draw_fragment(ui, change, "Added", ui.colours.added, fragments_.after);
  if (fragments_.after.empty())
    return draw_fragment(ui, change, "Removed", ui.colours.removed, fragments_.before);
  const float arrow = ui.px(28);
  draw_fragment(ui, cut_left(change, std::round((change.GetWidth() - arrow) / 2)), "Before",
                ui.colours.removed, fragments_.before);
  draw_centred(cut_left(change, arrow), ui.icons(), ui.colours.faint, icon::right);
  draw_fragment(ui, change, "After", ui.colours.added, fragments_.after);
}

void StepCard::draw_words(Context& ui, ImRect area) const {
  const Recording& recording = *ui.session.recording();
  const trace::Step& step = recording[moment_.step];
  const RuleInfo& rule = info_of(step.rule);
  draw_title(ui, area, moment_.step);

  // The sentence is set smaller if that is what it takes to show it whole.
  const float reason_height = ui.px(21);
  const bool has_reasons = area.GetWidth() > ui.px(500) && area.GetHeight() > ui.px(64);
  const auto reasons = std::span(reasons_).first(has_reasons ? reasons_.size() : 0);
  const float room = area.GetHeight() - reason_height * static_cast<float>(reasons.size());
  const auto sentence = ui.runs(step.sentence);
  RunStyle style;
  for (const float size : {23.0F, 21.0F, 19.0F, 17.0F, 14.0F, 12.0F}) {
    if (size > 21 && ui.session.guide.page() == nullptr) continue;
    if (size * ui.preferences.zoom < 17 && size < 17) break;
    style = {.code = ui.mono(size + 1), .prose = ui.sans(size), .line_height = ui.px(size + 4)};
    style.max_lines = std::max(1, static_cast<int>(room / style.line_height));
    if (!measure_runs(sentence, area.GetWidth(), style).is_cut) break;
  }
  area.Min.y += draw_runs(ui, sentence, area.Min, area.GetWidth(), style).size.y + ui.px(2);

  for (const trace::VersionId fact : reasons) {
    ImRect row = cut_top(area, reason_height);
    const auto learnt = recording[fact].step;
    const std::string link = fmt::format("step {}", learnt.index);
    const float link_width = text_width(ui.sans(15), link);
    put_left(row, ui.sans(15), ui.colours.muted, "Known", ui.px(8));
    row.Min.x += draw_runs(ui, fact_runs(recording, fact, ui.preferences.detail), row.Min,
                           row.GetWidth() - link_width - ui.px(50),
                           {.code = ui.mono(16), .line_height = reason_height})
                     .size.x +
                 ui.px(8);
    put_left(row, ui.sans(15), ui.colours.muted, "since", ui.px(4));
    const ImRect target = cut_left(row, link_width);
    if (claim(ui, fact == reasons_.front() ? "reason.0" : "reason.1", target))
      ui.session.stepper()->seek(learnt);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    draw_text(target, ui.sans(15), ui.colours.accent, link);
    fill({target.Min.x, target.Max.y - ui.px(2), target.Max.x, target.Max.y - ui.px(2) + 1},
         faded(ui.colours.accent, 0.5F));
  }
  const trace::Runs explanation{{std::string(rule.explanation)}};
  const RunStyle small{
      .code = ui.sans(15), .line_height = ui.px(20), .max_lines = 9, .colour = ui.colours.muted};
  if (reasons_.empty() && ui.session.guide.page() == nullptr &&
      measure_runs(explanation, area.GetWidth(), small).size.y <= area.GetHeight())
    draw_runs(ui, explanation, area.Min, area.GetWidth(), small);
}

}  // namespace flambdascope::ui
