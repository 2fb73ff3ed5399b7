#include "ui/panels/explain_panel.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/text.h"
#include "ui/panels/cost_gutter.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr float line_height = 24;
constexpr float reason_indent = 26;
constexpr float reason_title = 20;

auto reason_style(const Context& ui, int max_lines) -> RunStyle {
  return {.code = ui.mono(15), .prose = ui.sans(15), .line_height = ui.px(19), .max_lines = max_lines};
}

auto reason_width(const Context& ui, float width) -> float { return width - ui.px(reason_indent + 8); }

auto place_name(const Recording& recording, const Cost& cost) -> std::string {
  if (cost.extent.line == 0) return "No line";
  const std::string number = std::to_string(cost.extent.line);
  const bool is_only_file = recording.files.size() == 1 && recording.files[0].name == cost.file;
  return is_only_file ? "Line " + number : std::string(base_name(cost.file)) + ":" + number;
}

// A narrowed trace has the steps of the chosen function only, so choosing the cost's brings its step.
auto function_to_trace(const Recording& recording, const Cost& cost) -> trace::FunctionId {
  if (cost.step || cost.function.empty()) return {};
  const auto found = std::ranges::find(recording.families, cost.function,
                                       [&](trace::FunctionId family) { return recording.name_of(family); });
  return found == recording.families.end() ? trace::FunctionId{} : *found;
}

void go_to(Session& session, const Cost& cost) {
  Stepper& stepper = *session.stepper();
  if (cost.step) stepper.seek(cost.step);
  if (const trace::FunctionId family = function_to_trace(*session.recording(), cost))
    stepper.set_filter({stepper.filter().shows_minor, family});
}

// Gives whether it was pressed.
auto draw_reason(Context& ui, size_t position, const Cost& cost, ImRect area) -> bool {
  const bool is_pressed = claim(ui, "reason." + std::to_string(position), area);
  if (cost.step == ui.session.stepper()->step())
    fill(inset(area, ui.px(3, 1)), faded(ui.colours.focus, 0.2F), ui.px(5));
  const bool leads_on = cost.step || function_to_trace(*ui.session.recording(), cost);
  if (leads_on && ImGui::IsItemHovered()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    fill(inset(area, ui.px(3, 1)), faded(ui.colours.text, 0.06F), ui.px(5));
  }
  const float width = reason_width(ui, area.GetWidth());
  area.Min.y += ui.px(2);
  ImRect title = cut_top(area, ui.px(reason_title));
  draw_cost_icon(ui, cut_left(title, ui.px(reason_indent)), cost.sort);
  title.Max.x -= ui.px(8);
  if (leads_on) {
    put_right(title, ui.icons(10), ui.colours.accent, icon::right, ui.px(4));
    put_right(title, ui.sans(14), ui.colours.accent,
              cost.step ? "step " + std::to_string(cost.step.index) : "trace " + cost.function, ui.px(8));
  }
  put_left(title, ui.bold(14), ui.colours.muted, cost_title(cost.sort), ui.px(8));
  if (cost.is_counted_elsewhere && ui.session.runs())
    draw_text(title, ui.sans(13), ui.colours.faint, "counted where it is called");
  draw_runs(ui, runs_of_reason(cost.reason), area.Min + ui.px(reason_indent, 0), width, reason_style(ui, 20));
  return is_pressed && leads_on;
}

}  // namespace

void ExplainPanel::update(const Session& session) {
  if (std::exchange(generation_, session.generation()) == session.generation()) return;
  const auto& costs = session.recording()->costs;
  lines_ = cost_lines(costs);
  if (lines_.empty()) return;
  const auto same = std::ranges::find_if(lines_, [&](const CostLine& line) {
    return costs[line.first].file == open_place_.first && costs[line.first].extent.line == open_place_.second;
  });
  open(session, same == lines_.end() ? 0 : static_cast<size_t>(same - lines_.begin()));
}

void ExplainPanel::open(const Session& session, size_t line) {
  const Cost& cost = session.recording()->costs[lines_[line].first];
  open_ = line;
  open_place_ = {cost.file, cost.extent.line};
  sought_.reset();
  heights_.clear();
  must_scroll_ = true;
}

void ExplainPanel::open_next(const Session& session, bool forwards) {
  update(session);
  if (!lines_.empty()) open(session, (open_ + (forwards ? 1 : lines_.size() - 1)) % lines_.size());
}

void ExplainPanel::seek_next(Session& session) {
  update(session);
  if (lines_.empty()) return;
  const CostLine& line = lines_[open_];
  sought_ = sought_ ? (*sought_ + 1) % (line.end - line.first) : 0;
  must_scroll_ = true;
  go_to(session, session.recording()->costs[line.first + *sought_]);
}

void ExplainPanel::measure(const Context& ui, float width) {
  const ImVec2 key(width, ui.scale);
  if (std::exchange(measured_for_, key) == key && !heights_.empty()) return;
  heights_.clear();
  for (size_t index = lines_[open_].first; index < lines_[open_].end; ++index) {
    const auto runs = runs_of_reason(ui.session.recording()->costs[index].reason);
    heights_.push_back(measure_runs(runs, reason_width(ui, width), reason_style(ui, 20)).size.y +
                       ui.px(reason_title + 7));
  }
}

void ExplainPanel::draw_line(Context& ui, size_t index, const ImRect& area, std::vector<std::string>& shown) {
  const CostLine& line = lines_[index];
  const Recording& recording = *ui.session.recording();
  const Cost& first = recording.costs[line.first];
  const std::string place = place_name(recording, first);
  if (claim(ui, "explain." + place, area)) ui.preferences.cost_to_show = line.first;
  if (index == open_ || ImGui::IsItemHovered()) fill(area, faded(ui.colours.text, 0.05F));
  ImRect row = inset(area, ui.px(8, 0));
  draw_text(cut_left(row, ui.px(12)), ui.icons(), ui.colours.faint,
            index == open_ ? icon::open : icon::closed);
  const float name_width = std::max(ui.px(54), text_width(ui.bold(15), place)) + ui.px(6);
  draw_text(cut_left(row, name_width), ui.bold(15), ui.colours.text, place);
  draw_cost_icons(ui, cut_left(row, cost_icons_width(ui) + ui.px(4)), line);
  shown.push_back(place);
  if (const eval::Counts* tally = tally_of(ui.session, line)) {
    shown.back() += ": " + describe(*tally);
    draw_text(row, ui.sans(14), tally->words > 0 ? ui.colours.removed : ui.colours.muted, describe(*tally));
  } else if (index != open_) {
    RunStyle style = reason_style(ui, 1);
    style.colour = ui.colours.faint;
    draw_runs(ui, runs_of_reason(first.reason), row.Min + ui.px(0, 3), row.GetWidth(), style);
  }
}

void ExplainPanel::draw(Context& ui, const ImRect& area, std::vector<std::string>& shown) {
  update(ui.session);
  const auto wanted = std::exchange(ui.preferences.cost_to_show, std::nullopt);
  if (lines_.empty())
    return draw_placeholder(ui, area, "Nothing allocates, calls, compares polymorphically or checks bounds.");
  if (const auto line = std::ranges::find(lines_, wanted.value_or(SIZE_MAX), &CostLine::first);
      line != lines_.end())
    open(ui.session, static_cast<size_t>(line - lines_.begin()));

  const float width = area.GetWidth() - ImGui::GetStyle().ScrollbarSize;
  measure(ui, width);
  const float row = ui.px(line_height);
  const auto height_before = [&](size_t position) {
    return std::accumulate(heights_.begin(), heights_.begin() + static_cast<ptrdiff_t>(position), 0.0F);
  };
  const float reasons = height_before(heights_.size());
  const auto top_of = [&](size_t line) {
    return row * static_cast<float>(line) + (line > open_ ? reasons : 0);
  };
  const float target = top_of(open_) + (sought_.value_or(0) > 0 ? row + height_before(*sought_) : 0);
  const ScrollArea scrolling("explain", area, {1, top_of(lines_.size())},
                             {-1, std::exchange(must_scroll_, false) ? target : -1});
  const auto strip = [&](float top, float height) {
    return ImRect(scrolling.origin + ImVec2(0, top), scrolling.origin + ImVec2(width, top + height));
  };

  for (auto index = static_cast<size_t>(std::max(scrolling.scroll.y - reasons, 0.0F) / row);
       index < lines_.size() && top_of(index) < scrolling.scroll.y + area.GetHeight(); ++index) {
    if (const ImRect box = strip(top_of(index), row); box.Overlaps(area)) draw_line(ui, index, box, shown);
    if (index != open_) continue;
    float top = top_of(index) + row;
    for (size_t position = 0; position < heights_.size(); top += heights_[position++]) {
      const ImRect box = strip(top, heights_[position]);
      if (!box.Overlaps(area)) continue;
      const Cost& cost = ui.session.recording()->costs[lines_[open_].first + position];
      shown.push_back(cost.reason);
      if (!draw_reason(ui, position, cost, box)) continue;
      sought_ = position;
      go_to(ui.session, cost);
    }
  }
}

}  // namespace flambdascope::ui
