#include "ui/panels/tree_panel.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ui/panels/keys.h"
#include "ui/panels/option_controls.h"

namespace flambdascope::ui {
namespace {

using Fold = Outline::Fold;
using Mark = Outline::Mark;

// In a longer outline each row takes one line, so that rows off screen need no measuring.
constexpr size_t most_wrapped_rows = 400;
constexpr float indent = 13;
constexpr float gutter = 15;

auto sign_of(Mark mark) -> std::string_view {
  return mark == Mark::added ? "+" : mark == Mark::removed ? "−" : " ";
}

// Indentation never takes more than half the width.
auto levels_of(const Context& ui, const Outline::Line& line, float width) -> uint32_t {
  return std::min(line.depth, static_cast<uint32_t>(std::max(0.0F, width / 2 / ui.px(indent))));
}

auto text_left(const Context& ui, const Outline::Line& line, float width) -> float {
  return ui.px(gutter) + static_cast<float>(levels_of(ui, line, width) + 1) * ui.px(indent);
}

auto row_style(const Context& ui, int max_lines) -> RunStyle {
  return {
      .code = ui.mono(), .line_height = ui.row_height(), .max_lines = max_lines, .hanging_indent = ui.px(24)};
}

auto callee_of(const Recording& recording, trace::NodeId node) -> std::string_view {
  const auto inlined = recording[node].inlined;
  return inlined ? trace::text_of(recording.trace, recording.trace.inlined[inlined.index].callee) : "";
}

// Gives the place of the line's fold handle.
auto draw_margin(Context& ui, const Outline::Line& line, ImRect row, uint32_t levels) -> ImRect {
  const Palette& colours = ui.colours;
  const bool is_removed = line.mark == Mark::removed;
  const ImU32 mark_colour = is_removed ? colours.removed : colours.added;
  if (line.mark != Mark::none) {
    fill(row, faded(mark_colour, is_removed ? 0.08F : 0.12F));
  } else if (line.is_focus) {
    fill(row, faded(colours.focus, 0.2F));
  } else if (is_hovered(row)) {
    fill(row, faded(colours.text, 0.04F));
  }
  if (line.is_focus) fill({row.Min, {row.Min.x + ui.px(3), row.Max.y}}, colours.focus);
  ImRect sign = cut_left(row, ui.px(gutter));
  sign.Min.x += ui.px(5);
  draw_centred(cut_top(sign, ui.row_height()), ui.mono(), mark_colour, sign_of(line.mark));
  for (uint32_t level = 0; level < levels; ++level) {
    const float x = std::floor(cut_left(row, ui.px(indent)).GetCenter().x);
    fill({x, row.Min.y, x + 1, row.Max.y}, colours.border);
  }
  const ImRect handle(row.Min, row.Min + ImVec2(ui.px(indent), ui.row_height()));
  if (line.fold != Fold::leaf)
    draw_centred(handle, ui.icons(), colours.faint, line.fold == Fold::open ? icon::open : icon::closed);
  return handle;
}

// A question shows the function that it is about, even if the step before was in another.
auto function_to_show(const Recording& recording, const Moment& moment) -> trace::FunctionId {
  const auto asked = moment.in_question ? recording[moment.in_question].function : trace::FunctionId{};
  return asked && recording[asked].born <= moment.step ? asked : recording[moment.step].function;
}

}  // namespace

void TreePanel::draw(Context& ui, ImRect area) {
  ImRect header = panel_header(ui, area, Pane::tree, "Term");
  visible_rows_.clear();
  const Recording* recording = ui.session.recording();
  if (recording == nullptr) return;
  choose_view(ui, header);
  if (view_ == View::lambda) return lambda_.draw(ui, area, visible_rows_);
  if (view_ == View::fexpr) return fexpr_.draw(ui, area, visible_rows_);
  const bool opens = outline_.opens_functions();
  if (button_right(ui, header,
                   {.name = "unfold",
                    .icon = opens ? icon::fold : icon::unfold,
                    .help = opens ? "Fold the functions' bodies" : "Show every function's body"})) {
    outline_.open_functions(!opens);
    is_refolded_ = true;
  }
  const auto function = function_to_show(*recording, ui.moment());
  if (!function) return;
  if (view_ == View::tree) return tree_.draw(ui, header, area, outline_.opens_functions(), visible_rows_);
  draw_text(header, ui.sans(), ui.colours.muted, "of " + std::string(recording->name_of(function)));

  if (area.GetHeight() > 7 * ui.row_height()) {
    const ImRect signature = cut_top(area, ui.row_height() + ui.px(8));
    fill(signature, ui.colours.sunken);
    draw_runs(ui, ui.runs((*recording)[function].header), signature.Min + ui.px(11, 4),
              signature.GetWidth() - ui.px(20), row_style(ui, 1));
  }

  const float wanted = follow(ui, area);
  const ScrollArea scrolling("tree", area, {0, tops_.back() + ui.px(4)}, {-1, wanted});
  scroll_ = scrolling.scroll.y;
  if (outline_.lines().empty())
    draw_placeholder(ui, area, "Empty so far. Rows appear as conversion makes them.");
  draw_lines(ui, scrolling);
}

// After a step, rows slide from where they were, and new ones fade in.
void TreePanel::draw_lines(Context& ui, const ScrollArea& scrolling) {
  const float left = transition_.left(ui);
  const float height = scrolling.view.GetHeight();
  const auto first = std::max<ptrdiff_t>(std::ranges::upper_bound(tops_, scroll_) - tops_.begin(), 1) - 1;
  for (auto index = static_cast<size_t>(first); index < outline_.lines().size(); ++index) {
    const float top = tops_[index] - scroll_;
    if (top > height) break;
    ImRect row(scrolling.view.Min.x, scrolling.origin.y + tops_[index], scrolling.view.Max.x,
               scrolling.origin.y + tops_[index + 1]);
    ui.widgets.emplace_back("row." + std::to_string(visible_rows_.size()), row);
    const auto old = old_tops_.find((*ui.session.recording())[outline_.lines()[index].node].identity);
    if (old != old_tops_.end())
      row.TranslateY(std::round(left * std::clamp(old->second - top, -height, height)));
    draw_line(ui, index, row);
    if (old == old_tops_.end() && left > 0) fill(row, faded(ui.colours.panel, left));
  }
}

void TreePanel::remember_rows(const Recording& recording) {
  old_tops_.clear();
  const auto& lines = outline_.lines();
  if (lines.size() > most_wrapped_rows) return;
  for (size_t index = 0; index < lines.size(); ++index)
    old_tops_[recording[lines[index].node].identity] = tops_[index] - scroll_;
  transition_.start();
}

void TreePanel::choose_view(Context& ui, ImRect& header) {
  static const std::array<Button, 4> views{{
      {.name = "term_view.outline", .label = "Outline", .help = "The step's function, as indented rows"},
      {.name = "term_view.tree",
       .label = "Tree",
       .help = "The step's function, with each handler under the code that binds it"},
      {.name = "term_view.lambda",
       .label = "Lambda",
       .help = "The program as closure conversion is given it"},
      {.name = "term_view.fexpr",
       .label = "Final Fexpr",
       .help = "The program after the last step, as OxCaml would dump it"},
  }};
  if (is_shortcut(ui, ImGuiKey_Y))
    view_ =
        static_cast<View>((std::to_underlying(view_) + (ImGui::GetIO().KeyShift ? 3U : 1U)) % views.size());
  const Button button{.name = "term_view",
                      .label = views[std::to_underlying(view_)].label,
                      .help = "Outline, tree, Lambda or final Fexpr",
                      .look = Button::Look::framed,
                      .opens_menu = true};
  const ImRect place =
      cut_left(header, std::min(button_width(ui, button), std::max(header.GetWidth(), ui.px(30))));
  header.Min.x += ui.px(8);
  Menu menu(ui, "term_view", menu_button(ui, place, button), ui.px(180));
  for (size_t index = 0; menu && index < views.size(); ++index) {
    Button item = views[index];
    item.icon = tick_if(index == std::to_underlying(view_));
    if (!menu.item(item)) continue;
    view_ = static_cast<View>(index);
    ImGui::CloseCurrentPopup();
  }
}

// Brings the outline up to date. Gives where to scroll, or -1.
auto TreePanel::follow(Context& ui, const ImRect& area) -> float {
  const Recording& recording = *ui.session.recording();
  const Moment old = std::exchange(moment_, ui.moment());
  const bool is_picked = std::exchange(selection_, ui.session.selection()) != ui.session.selection();
  if (old.generation != moment_.generation) outline_.forget_folds();
  const bool has_moved = old != moment_;
  if (has_moved) transition_.stop();
  if (old.generation == moment_.generation && old.step != moment_.step) remember_rows(recording);
  const bool is_stale = std::exchange(is_refolded_, false) || has_moved;
  if (is_stale) outline_.show(recording, moment_.step, function_to_show(recording, moment_));
  if (is_stale && moment_.in_question) outline_.point_ahead(recording, moment_.in_question);
  const float width = area.GetWidth() - ImGui::GetStyle().ScrollbarSize;
  const bool is_resized = width_ != width || scale_ != ui.scale;
  if (is_stale || is_resized) {
    width_ = width;
    scale_ = ui.scale;
    measure(ui);
  }

  const auto& lines = outline_.lines();
  std::optional<size_t> target;
  if (has_moved || is_resized) {
    target = outline_.line_of_interest();
  } else if (is_picked && !ImGui::IsMouseHoveringRect(area.Min, area.Max)) {
    const auto found =
        std::ranges::find_if(lines, [&](const auto& line) { return selection_.has(recording, line.node); });
    if (found != lines.end()) target = static_cast<size_t>(found - lines.begin());
  }
  if (!target) return -1;
  size_t first = *target;
  size_t end = first + 1;
  if (first > 0 && lines[first - 1].mark == Mark::removed) --first;
  while (end < lines.size() && lines[end].mark != Mark::none) ++end;
  return scroll_to_show(scroll_, area.GetHeight(), tops_[first], tops_[end], 3 * ui.row_height());
}

void TreePanel::measure(const Context& ui) {
  const Recording& recording = *ui.session.recording();
  const bool wraps = outline_.lines().size() <= most_wrapped_rows;
  tops_.assign(1, ui.px(4));
  for (const Outline::Line& line : outline_.lines()) {
    const float room = width_ - text_left(ui, line, width_);
    tops_.push_back(tops_.back() +
                    (wraps ? measure_runs(ui.runs(recording[line.node].label), room, row_style(ui, 3)).size.y
                           : ui.row_height()));
  }
}

void TreePanel::draw_line(Context& ui, size_t index, const ImRect& whole) {
  const Recording& recording = *ui.session.recording();
  const Outline::Line& line = outline_.lines()[index];
  const bool is_removed = line.mark == Mark::removed;
  const bool is_picked = !is_removed && selection_.has(recording, line.node);
  const ImRect handle = draw_margin(ui, line, whole, levels_of(ui, line, width_));
  if (is_picked) outline(inset(whole, ui.px(1, 0)), ui.colours.picked, ui.px(3));

  RunStyle style = row_style(ui, static_cast<int>(std::lround(whole.GetHeight() / ui.row_height())));
  style.colour = is_removed ? ui.colours.removed : 0;
  style.is_struck = is_removed;
  const trace::Runs runs = ui.runs(recording[line.node].label);
  const auto drawn = draw_runs(ui, runs, handle.GetTR(), width_ - text_left(ui, line, width_), style);
  const auto callee = callee_of(recording, line.node);
  if (!callee.empty() &&
      (visible_rows_.empty() || callee != callee_of(recording, outline_.lines()[index - 1].node))) {
    const auto note = "from " + std::string(callee);
    ImRect rest(handle.Max.x + drawn.size.x + ui.px(10), whole.Min.y, whole.Max.x - ui.px(6), handle.Max.y);
    if (text_width(ui.sans(14), note) < rest.GetWidth()) put_right(rest, ui.sans(14), ui.colours.faint, note);
  }
  visible_rows_.push_back(std::string(sign_of(line.mark)) + std::string(2 * line.depth + 1, ' ') +
                          trace::text_of(runs));

  if (line.fold != Fold::leaf && is_clicked({whole.Min, handle.Max})) {
    outline_.toggle(recording, line.node);
    is_refolded_ = true;
  } else if (!drawn.is_on_name && is_clicked(whole)) {
    ui.session.selection() = is_picked ? Selection{} : Selection::of_node(recording, line.node);
  }
}

}  // namespace flambdascope::ui
