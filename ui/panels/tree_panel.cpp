#include "ui/panels/tree_panel.h"

#include <algorithm>
#include <utility>

#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

using Fold = Outline::Fold;
using Mark = Outline::Mark;

auto sign_of(Mark mark) -> std::string_view {
  return mark == Mark::added ? "+" : mark == Mark::removed ? "−" : " ";
}

}  // namespace

void TreePanel::draw(Context& ui, ImRect area) {
  ImRect header = panel_header(ui, area, Pane::tree, "Term");
  visible_rows_.clear();
  const Recording* recording = ui.session.recording();
  if (recording == nullptr) return;
  const bool opens = outline_.opens_functions();
  if (button_right(ui, header,
                   {.name = "unfold",
                    .icon = opens ? icon::fold : icon::unfold,
                    .help = opens ? "Fold the functions' bodies" : "Show every function's body"})) {
    outline_.open_functions(!opens);
    is_refolded_ = true;
  }
  const auto function = (*recording)[ui.moment().step].function;
  if (!function) return;
  draw_text(
      header, ui.sans(), ui.colours.muted,
      ((*recording)[function].code ? "of " : "of the unit ") + std::string(recording->name_of(function)));

  const float height = ui.row_height();
  const ImRect signature = cut_top(area, height + ui.px(8));
  fill(signature, ui.colours.sunken);
  draw_runs(ui, ui.runs((*recording)[function].header), signature.Min + ui.px(11, 4),
            signature.GetWidth() - ui.px(20), {.code = ui.mono(), .line_height = height});

  const float wanted = follow(ui, area);
  const auto& lines = outline_.lines();
  const ScrollArea scrolling("tree", area, {0, static_cast<float>(lines.size()) * height + ui.px(8)},
                             {-1, wanted});
  scroll_ = scrolling.scroll.y;
  if (lines.empty()) draw_placeholder(ui, area, "Empty so far. Rows appear as conversion makes them.");
  for (auto index = static_cast<size_t>(std::max(0.0F, scroll_ - ui.px(4)) / height); index < lines.size();
       ++index) {
    const float top = scrolling.origin.y + ui.px(4) + static_cast<float>(index) * height;
    if (top > area.Max.y) break;
    draw_line(ui, lines[index], {scrolling.view.Min.x, top, scrolling.view.Max.x, top + height});
  }
}

// Brings the outline up to date. Gives where to scroll, or -1.
auto TreePanel::follow(Context& ui, const ImRect& area) -> float {
  const Recording& recording = *ui.session.recording();
  const Moment old = std::exchange(moment_, ui.moment());
  const bool is_picked = std::exchange(selection_, ui.session.selection()) != ui.session.selection();
  if (old.generation != moment_.generation) outline_.forget_folds();
  if (std::exchange(is_refolded_, false) || old != moment_) outline_.show(recording, moment_.step);

  const auto& lines = outline_.lines();
  std::optional<size_t> target;
  if (old != moment_) {
    target = outline_.line_of_interest();
  } else if (is_picked && !ImGui::IsMouseHoveringRect(area.Min, area.Max)) {
    const auto found =
        std::ranges::find_if(lines, [&](const auto& line) { return selection_.has(recording, line.node); });
    if (found != lines.end()) target = static_cast<size_t>(found - lines.begin());
  }
  if (!target) return -1;
  size_t end = *target + 1;
  while (end < lines.size() && lines[end].mark != Mark::none) ++end;
  const float height = ui.row_height();
  return scroll_to_show(scroll_, area.GetHeight() - ui.px(8), static_cast<float>(*target) * height,
                        static_cast<float>(end) * height, 2 * height);
}

void TreePanel::draw_line(Context& ui, const Outline::Line& line, ImRect row) {
  const Recording& recording = *ui.session.recording();
  const Palette& colours = ui.colours;
  const trace::Node& node = recording[line.node];
  const ImRect whole = row;
  const bool is_removed = line.mark == Mark::removed;
  const bool is_picked = !is_removed && selection_.has(recording, line.node);
  const ImU32 mark_colour = is_removed ? colours.removed : colours.added;
  if (line.mark != Mark::none) {
    fill(row, faded(mark_colour, is_removed ? 0.08F : 0.12F));
  } else if (line.is_focus) {
    fill(row, faded(colours.focus, 0.2F));
  } else if (is_hovered(row)) {
    fill(row, faded(colours.text, 0.04F));
  }
  if (line.is_focus) fill({row.Min, {row.Min.x + ui.px(3), row.Max.y}}, colours.focus);
  if (is_picked) outline(inset(row, ui.px(1, 0)), colours.picked, ui.px(3));
  row.Min.x += ui.px(5);
  draw_centred(cut_left(row, ui.px(10)), ui.mono(), mark_colour, sign_of(line.mark));

  const float step = ui.px(13);
  const auto levels =
      std::min(line.depth, static_cast<uint32_t>(std::max(0.0F, row.GetWidth() * 0.5F / step)));
  for (uint32_t level = 0; level < levels; ++level) {
    const float x = std::floor(cut_left(row, step).GetCenter().x);
    fill({x, row.Min.y, x + 1, row.Max.y}, colours.border);
  }
  const ImRect handle = cut_left(row, step);
  if (line.fold != Fold::leaf)
    draw_centred(handle, ui.icons(), colours.faint, line.fold == Fold::open ? icon::open : icon::closed);
  row.Max.x -= ui.px(6);

  const trace::Runs runs = ui.runs(node.label);
  const auto drawn = draw_runs(ui, runs, row.Min, row.GetWidth(),
                               {.code = ui.mono(),
                                .line_height = row.GetHeight(),
                                .colour = is_removed ? colours.removed : 0,
                                .is_struck = is_removed});
  row.Min.x += drawn.size.x + ui.px(12);
  if (node.inlined) {
    const auto note = "from " + std::string(trace::text_of(
                                    recording.trace, recording.trace.inlined[node.inlined.index].callee));
    if (text_width(ui.sans(14), note) < row.GetWidth()) put_right(row, ui.sans(14), colours.faint, note);
  }
  visible_rows_.push_back(std::string(sign_of(line.mark)) + std::string(2 * line.depth + 1, ' ') +
                          trace::text_of(runs));
  ui.widgets.emplace_back("row." + std::to_string(visible_rows_.size() - 1), whole);

  if (line.fold != Fold::leaf && is_clicked({whole.Min, handle.Max})) {
    outline_.toggle(recording, line.node);
    is_refolded_ = true;
  } else if (!drawn.is_on_name && is_clicked(whole)) {
    ui.session.selection() = is_picked ? Selection{} : Selection::of_node(recording, line.node);
  }
}

}  // namespace flambdascope::ui
