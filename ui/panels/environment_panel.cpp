#include "ui/panels/environment_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace flambdascope::ui {
namespace {

// Later changes take one line each, so those that are off screen need no measuring.
constexpr size_t wrapped_changes = 24;

auto title_of(Env env) -> std::string_view {
  return std::array{"Accumulator", "Downwards", "Upwards"}[std::to_underlying(env)];
}

auto colour_of(const Palette& colours, Env env) -> ImU32 {
  return std::array{colours.convert, colours.down, colours.up}[std::to_underlying(env)];
}

// A link, at the right of a row, to the step that learnt a fact.
void link_to_step(Context& ui, ImRect row, trace::StepId step) {
  const ImRect whole = row;
  put_right(row, ui.sans(13), is_hovered(whole) ? ui.colours.accent : ui.colours.faint,
            std::to_string(step.index));
  if (!is_hovered(whole)) return;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ui.explain(fmt::format("Learnt at step {}. Click to go there.", step.index));
  if (is_clicked(whole)) ui.session.stepper()->seek(step);
}

void draw_unchanged(Context& ui, const std::vector<trace::VersionId>& facts, ImRect& rest,
                    const ImRect& view) {
  const Recording& recording = *ui.session.recording();
  const float height = ui.row_height();
  const ImRect all = cut_top(rest, height * static_cast<float>(facts.size()));
  for (auto index = static_cast<size_t>(std::max(0.0F, view.Min.y - all.Min.y) / height);
       index < facts.size(); ++index) {
    const float top = all.Min.y + height * static_cast<float>(index);
    if (top > view.Max.y) break;
    ImRect row(all.Min.x + ui.px(24), top, all.Max.x - ui.px(8), top + height);
    link_to_step(ui, cut_right(row, ui.px(34)), recording[facts[index]].step);
    draw_runs(ui, fact_runs(recording, facts[index], ui.preferences.detail), row.Min, row.GetWidth(),
              {.code = ui.mono(16), .line_height = height});
  }
}

void draw_legend(Context& ui, ImRect bar) {
  const auto entry = [&](ImU32 colour, std::string_view sign, std::string_view meaning) {
    put_left(bar, ui.mono(16), colour, sign, ui.px(4));
    put_left(bar, ui.sans(14), ui.colours.faint, meaning, ui.px(12));
  };
  entry(ui.colours.added, "+", "added");
  entry(ui.colours.refined, "~", "refined");
  entry(ui.colours.removed, "−", "out of scope");
}

}  // namespace

void EnvironmentPanel::draw(Context& ui, ImRect area) {
  const ImRect header = panel_header(ui, area, Pane::environment, "Environment");
  visible_changes_.clear();
  if (ui.session.recording() == nullptr) return;
  const bool has_moved = std::exchange(moment_, ui.moment()) != ui.moment();
  if (has_moved) sheet_ = fact_sheet(*ui.session.recording(), moment_.previous, moment_.step);
  if (std::ranges::all_of(sheet_, [](const FactSection& section) { return section.changed.empty(); })) {
    draw_text(header, ui.sans(), ui.colours.muted, "unchanged");
  }
  draw_legend(ui, inset(cut_bottom(area, ui.px(22)), ui.px(11, 0)));

  const ScrollArea scrolling("environment", area, {0, height_}, {-1, has_moved ? 0.0F : -1.0F});
  if (sheet_.empty()) draw_placeholder(ui, area, "Nothing is known yet.");
  ImRect rest(scrolling.origin, {scrolling.view.Max.x, FLT_MAX});
  std::optional<Env> env;
  for (const FactSection& section : sheet_) {
    const Env own = info_of(section.section).env;
    if (std::exchange(env, own) != own) {
      ImRect bar = inset(cut_top(rest, ui.px(32)), ui.px(9, 0));
      chip(ui, bar, colour_of(ui.colours, own), title_of(own));
    }
    draw_section(ui, section, rest, scrolling.view);
  }
  height_ = rest.Min.y - scrolling.origin.y;
}

void EnvironmentPanel::draw_section(Context& ui, const FactSection& section, ImRect& rest,
                                    const ImRect& view) {
  const SectionInfo& info = info_of(section.section);
  const bool is_unfolded = unfolded_.contains(section.section);
  const bool is_changed = !section.changed.empty();
  ImRect title = cut_top(rest, ui.px(24));
  if (claim(ui, "section." + std::string(info.name), title) && unfolded_.erase(section.section) == 0)
    unfolded_.insert(section.section);
  if (is_hovered(title)) {
    fill(title, faded(ui.colours.text, 0.04F));
    ui.explain(info.explanation);
  }
  title = inset(title, ui.px(8, 0));
  const ImRect handle = cut_left(title, ui.px(16));
  if (!section.unchanged.empty()) {
    draw_centred(handle, ui.icons(), ui.colours.faint, is_unfolded ? icon::open : icon::closed);
    put_right(title, ui.sans(14), ui.colours.faint,
              fmt::format("{}{}", section.unchanged.size(), is_changed ? " unchanged" : ""), ui.px(6));
  }
  draw_text(title, is_changed ? ui.bold(15) : ui.sans(15), is_changed ? ui.colours.text : ui.colours.muted,
            info.title);

  for (size_t index = 0; index < section.changed.size(); ++index) {
    draw_change(ui, section.changed[index], index < wrapped_changes ? 4 : 1, rest, view);
  }
  if (is_unfolded) draw_unchanged(ui, section.unchanged, rest, view);
  if (is_changed || is_unfolded) cut_top(rest, ui.px(6));
}

void EnvironmentPanel::draw_change(Context& ui, const trace::FactChange& change, int max_lines, ImRect& rest,
                                   const ImRect& view) {
  const float line = ui.px(20);
  if (max_lines == 1 && (rest.Min.y > view.Max.y || rest.Min.y + line < view.Min.y)) {
    cut_top(rest, line);
    return;
  }
  const Recording& recording = *ui.session.recording();
  const Palette& colours = ui.colours;
  const std::string_view sign = !change.before ? "+" : change.after ? "~" : "−";
  const ImU32 colour = !change.before ? colours.added : change.after ? colours.refined : colours.removed;
  const RunStyle style{.code = ui.mono(16),
                       .line_height = line,
                       .max_lines = change.after ? max_lines : 1,
                       .hanging_indent = ui.px(14),
                       .colour = change.after ? 0 : colours.muted};
  const auto runs = fact_runs(recording, change.latest(), ui.preferences.detail);
  const float width = rest.GetWidth() - ui.px(change.after ? 32 : 62);
  const float height = measure_runs(runs, width, style).size.y;
  const bool shows_old = change.before && change.after && max_lines > 1;

  ImRect box = cut_top(rest, height + (shows_old ? line : 0));
  if (box.Overlaps(view)) visible_changes_.push_back(std::string(sign) + " " + trace::text_of(runs));
  fill(box, faded(colour, change.after ? 0.11F : 0.06F));
  box = inset(box, ui.px(8, 0));
  ImRect first = cut_top(box, line);
  draw_centred(cut_left(first, ui.px(16)), ui.mono(), colour, sign);
  draw_runs(ui, runs, first.Min, width, style);
  if (!change.after) link_to_step(ui, cut_right(first, ui.px(30)), recording[change.before].step);
  if (!shows_old) return;
  ImRect old = cut_bottom(box, line);
  old.Min.x += ui.px(30);
  put_left(old, ui.sans(14), colours.muted, "was", ui.px(6));
  link_to_step(ui, cut_right(old, ui.px(30)), recording[change.before].step);
  draw_runs(ui, ui.runs(recording[change.before].value), old.Min, old.GetWidth(),
            {.code = ui.mono(16), .line_height = line, .colour = colours.muted});
}

}  // namespace flambdascope::ui
