#include "ui/panels/step_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/model/navigator.h"
#include "ui/panels/keys.h"
#include "ui/panels/overlay.h"

namespace flambdascope::ui {
namespace {

using Fate = JoinTable::Fate;

auto colour_of(const Palette& colours, Fate fate) -> ImU32 {
  return std::array{colours.removed, colours.refined, colours.added, colours.faint}[std::to_underlying(fate)];
}

// Gives whether it was clicked anywhere but on a name.
auto draw_cell(Context& ui, const ImRect& cell, const trace::Runs& runs, RunStyle style = {}) -> bool {
  style.code = ui.mono(16);
  style.prose = ui.sans(14);
  style.line_height = ui.px(20);
  style.max_lines = std::max(1, static_cast<int>(cell.GetHeight() / style.line_height));
  return !draw_runs(ui, runs, cell.Min + ui.px(6, 1), cell.GetWidth() - ui.px(10), style).is_on_name &&
         is_clicked(cell);
}

void offer_step(Context& ui, const ImRect& cell, bool is_pressed, trace::StepId step, std::string_view verb) {
  if (!step || !is_hovered(cell)) return;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ui.tooltip.push_back(
      {fmt::format("{}{} at step {}. Click to go there.", ui.tooltip.empty() ? "" : "\n", verb, step.index)});
  if (!is_pressed) return;
  ui.session.stepper()->seek(step);
  ui.navigator.mode = Navigator::Mode::none;
}

// The heading, the keys and the result stay put, and the edges scroll between them.
class JoinPainter {
 public:
  JoinPainter(Context& ui, const JoinTable& table, const ScrollArea& scrolling, float row_height)
      : ui_(ui), table_(table), scrolling_(scrolling), height_(row_height) {}

  static auto least_width(const Context& ui, const JoinTable& table) -> float {
    return ui.px(fate_width) + ui.px(least_column) * static_cast<float>(table.edges.size() + 2);
  }

  void paint() {
    ImRect body = scrolling_.view;
    paint_heading(cut_top(body, height_));
    if (table_.rows.empty())
      return draw_placeholder(ui_, body, "No parameters, and no edge has learnt anything.");
    ImGui::PushClipRect(body.Min, body.Max, true);
    const RowSpan shown = rows_in_view(scrolling_.scroll.y, body.GetHeight(), height_, table_.rows.size());
    for (size_t index = shown.first; index < shown.end; ++index) {
      const float top = scrolling_.origin.y + height_ * static_cast<float>(index + 1);
      paint_row(table_.rows[index], {body.Min.x, top, body.Max.x, top + height_}, index);
    }
    ImGui::PopClipRect();
  }

 private:
  static constexpr float fate_width = 64;
  static constexpr float least_column = 120;

  auto column() const -> float {
    const float room = scrolling_.view.GetWidth() - ui_.px(fate_width);
    return std::max(ui_.px(least_column), std::floor(room / static_cast<float>(table_.edges.size() + 2)));
  }

  template <class Paint>
  void for_each_edge(const ImRect& strip, Paint paint) {
    ImGui::PushClipRect(strip.Min, strip.Max, true);
    const RowSpan shown = rows_in_view(scrolling_.scroll.x, strip.GetWidth(), column(), table_.edges.size());
    for (size_t edge = shown.first; edge < shown.end; ++edge) {
      const float left = strip.Min.x - scrolling_.scroll.x + column() * static_cast<float>(edge);
      fill({left, strip.Min.y, left + 1, strip.Max.y}, ui_.colours.border);
      paint(static_cast<uint32_t>(edge), ImRect(left, strip.Min.y, left + column(), strip.Max.y));
    }
    ImGui::PopClipRect();
    fill({strip.Max.x, strip.Min.y, strip.Max.x + 1, strip.Max.y}, ui_.colours.faint);
  }

  void paint_heading(ImRect row) {
    const Recording& recording = *ui_.session.recording();
    fill(row, ui_.colours.sunken);
    const auto lost = std::ranges::count(table_.rows, Fate::lost, &JoinTable::Row::fate);
    const auto title = [&](ImRect cell, ImU32 colour, std::string_view text) {
      draw_text(inset(cut_top(cell, ui_.px(22)), ui_.px(6, 0)), ui_.bold(14), colour, text);
    };
    title(cut_left(row, ui_.px(fate_width) + column()), lost > 0 ? ui_.colours.removed : ui_.colours.muted,
          lost > 0 ? plural(static_cast<size_t>(lost), "fact") + " lost" : "Nothing lost");
    const bool is_loop = recording[table_.edges[0].step].rule == Rule::enter_loop;
    title(cut_right(row, column()), ui_.colours.text, is_loop ? "In the loop" : "After the join");
    for_each_edge(row, [&](uint32_t index, const ImRect& cell) {
      const trace::JoinEdge& edge = table_.edges[index];
      const trace::NameId origin = table_.origins[index];
      trace::Runs runs{
          {"from "},
          {origin ? trace::text_of(recording.trace, origin) : "entry", trace::Ink::continuation, origin}};
      if (edge.label) runs.push_back({", arm " + trace::text_of(ui_.runs(edge.label))});
      if (edge.row && (is_hovered(cell) || height_ > ui_.px(30))) {
        trace::Runs whole = runs;
        whole.push_back({"\n"});
        std::ranges::copy(ui_.runs(recording[edge.row].label), std::back_inserter(whole));
        (height_ > ui_.px(30) ? runs : ui_.tooltip) = whole;
      }
      if (draw_cell(ui_, cell, runs) && edge.row)
        ui_.session.selection() = Selection::of_node(recording, edge.row);
    });
  }

  void paint_row(const JoinTable::Row& row, ImRect strip, size_t index) {
    const Palette& colours = ui_.colours;
    const ImU32 ink = row.fate == Fate::local ? colours.faint : 0;
    if (row.fate == Fate::lost) fill(strip, faded(colours.removed, 0.07F));
    fill({strip.Min.x, strip.Max.y - 1, strip.Max.x, strip.Max.y}, faded(colours.border, 0.6F));
    const ImRect fate = inset(cut_left(strip, ui_.px(fate_width)), ui_.px(6, 0));
    draw_text({fate.Min, {fate.Max.x + ui_.px(6), fate.Min.y + ui_.px(22)}}, ui_.bold(14),
              colour_of(colours, row.fate), fate_name(row.fate));
    if (is_hovered(fate)) ui_.explain(explanation_of(row.fate));
    draw_cell(ui_, cut_left(strip, column()), ui_.runs(row.key), {.colour = ink});
    const trace::Runs result = row.result
                                   ? ui_.runs(row.result)
                                   : trace::Runs{{row.fate == Fate::local ? "out of scope" : "not known"}};
    draw_cell(ui_, cut_right(strip, column()), result,
              {.colour = row.fate == Fate::lost ? colours.removed : ink});

    std::string text = fmt::format("{} {}:", fate_name(row.fate), trace::text_of(ui_.runs(row.key)));
    for_each_edge(strip, [&](uint32_t edge, const ImRect& box) {
      const JoinTable::Cell* cell = row.cell(edge);
      const trace::Atom value = cell != nullptr ? cell->value : row.otherwise;
      const trace::Runs runs = value ? ui_.runs(value) : trace::Runs{{"—"}};
      text += " [" + trace::text_of(runs) + "]";
      if (cell != nullptr && cell->is_lost) {
        fill(box, faded(colours.removed, 0.16F));
        outline(box, colours.removed);
      }
      const bool is_pressed = draw_cell(ui_, box, runs, {.colour = cell == nullptr ? colours.faint : ink});
      ui_.widgets.emplace_back(fmt::format("join.{}.{}", index, edge), box);
      if (cell != nullptr) offer_step(ui_, box, is_pressed, cell->learnt, "Learnt");
    });
    ui_.show("join", text + " → " + trace::text_of(result));
  }

  static auto explanation_of(Fate fate) -> std::string_view {
    return std::array{
        "The shaded edges knew this, and the handler does not.",
        "The handler knows something weaker, which holds on every edge.",
        "The handler knows what the edges knew.",
        "This is about a variable of one branch, which the handler cannot see."}[std::to_underlying(fate)];
  }

  Context& ui_;
  const JoinTable& table_;
  const ScrollArea& scrolling_;
  float height_;
};

void draw_use(Context& ui, ImRect row, const RewrittenUse& use) {
  const Recording& recording = *ui.session.recording();
  const auto before = ui.runs(recording[use.before].label);
  const auto after = !use.step   ? trace::Runs{{"stays as it is"}}
                     : use.after ? ui.runs(recording[use.after].label)
                                 : trace::Runs{{"is removed"}};
  draw_cell(ui, cut_left(row, std::round(row.GetWidth() / 2)), before);
  offer_step(ui, row, draw_cell(ui, row, after), use.step, "Rewritten");
  ui.show("uses", trace::text_of(before) + " → " + trace::text_of(after));
}

// Draws a heading of equal columns, each on its colour, and then calls `draw_row` for the rows in view.
template <class DrawRow>
void draw_columns(Context& ui, std::initializer_list<std::pair<ImU32, std::string>> columns, size_t count,
                  const ScrollArea& scrolling, float height, DrawRow draw_row) {
  ImRect rest = scrolling.view;
  for (const auto& [colour, title] : columns) {
    ImRect column =
        cut_left(rest, std::round(scrolling.view.GetWidth() / static_cast<float>(columns.size())));
    fill(column, faded(colour, 0.07F));
    draw_text(inset(cut_top(column, height), ui.px(6, 0)), ui.bold(14), colour, title);
  }
  const ImRect body(scrolling.view.Min + ImVec2(0, height), scrolling.view.Max);
  ImGui::PushClipRect(body.Min, body.Max, true);
  const RowSpan shown = rows_in_view(scrolling.scroll.y, body.GetHeight(), height, count);
  for (size_t index = shown.first; index < shown.end; ++index) {
    const float top = scrolling.origin.y + height * static_cast<float>(index + 1);
    fill({body.Min.x, top, body.Max.x, top + 1}, faded(ui.colours.border, 0.6F));
    draw_row(ImRect(body.Min.x, top, body.Max.x, top + height), index);
  }
  ImGui::PopClipRect();
}

void draw_liveness(Context& ui, ImRect row, trace::NameId continuation,
                   std::span<const trace::FlowMark> marks) {
  using Sort = trace::FlowMark::Sort;
  const auto runs_of = [&](trace::NameId name) { return ui.runs({trace::Atom::Form::name, name.index}); };
  const float width = std::round(row.GetWidth() / 4);
  draw_cell(ui, cut_left(row, width), runs_of(continuation));
  std::string text = trace::text_of(runs_of(continuation)) + ":";
  for (const Sort sort : {Sort::dead, Sort::aliased, Sort::live}) {
    trace::Runs runs;
    for (const trace::FlowMark& mark : marks) {
      if (mark.sort != sort) continue;
      if (!runs.empty()) runs.push_back({", ", trace::Ink::punctuation});
      runs.push_back(runs_of(mark.parameter).front());
      if (mark.alias) runs.push_back({" = ", trace::Ink::punctuation});
      std::ranges::copy(ui.runs(mark.alias), std::back_inserter(runs));
    }
    draw_cell(ui, cut_left(row, width), runs);
    text += " [" + trace::text_of(runs) + "]";
  }
  ui.show("liveness", text);
}

}  // namespace

auto StepTable::follow(const Context& ui) -> bool {
  if (std::exchange(moment_, ui.moment()) != ui.moment()) {
    join_ = join_table(*ui.session.recording(), moment_.step);
    uses_ = rewritten_uses(*ui.session.recording(), moment_.step);
    const bool finds_live = flow_step(*ui.session.recording(), moment_.step) == moment_.step;
    const FlowMarks marks = finds_live ? flow_marks(*ui.session.recording(), moment_.step) : FlowMarks{};
    liveness_.assign(marks.begin(), marks.end());
  }
  return !join_.edges.empty() || !uses_.empty() || !liveness_.empty();
}

void StepTable::draw(Context& ui, ImRect area) {
  ImRect side = cut_right(area, ui.px(30));
  if (draw_button(ui, inset(cut_top(side, ui.px(24)), ui.px(2, 0)),
                  {.name = "enlarge.table", .icon = icon::enlarge, .help = "View the table large (V)"}))
    ui.navigator.mode = Navigator::Mode::table;
  if (ui.navigator.mode != Navigator::Mode::table) draw_rows(ui, area, false);
}

void StepTable::draw_large(Context& ui) {
  if (!follow(ui)) {
    ui.navigator.mode = Navigator::Mode::none;
    return ui.navigator.tell("This step has no table. J goes to the next join");
  }
  const auto rows =
      static_cast<float>(std::max({join_.rows.size(), uses_.size(), liveness_.size(), size_t{2}}) + 1);
  const float width = std::max(900.0F, 260.0F * static_cast<float>(join_.edges.size() + 2));
  const trace::Step& step = (*ui.session.recording())[moment_.step];
  const Overlay overlay(ui, info_of(step.rule).title, {width, 43 * rows + 70});
  draw_cell(ui, inset(overlay.header, ui.px(0, 3)), ui.runs(step.sentence));
  draw_rows(ui, overlay.body, true);
}

void StepTable::draw_rows(Context& ui, const ImRect& area, bool is_large) {
  const bool is_join = !join_.edges.empty();
  const auto rows = static_cast<float>(join_.rows.size() + uses_.size() + liveness_.size() + 1);
  const float height = ui.px(is_large ? 43 : 22);
  const std::pair shown(moment_, is_large);
  const float start = std::exchange(scrolled_, shown) != shown ? 0 : -1;
  const ScrollArea scrolling("table", area,
                             {is_join ? JoinPainter::least_width(ui, join_) : 0, height * rows},
                             {start, start}, ImGuiWindowFlags_HorizontalScrollbar);
  if (ui.navigator.mode == Navigator::Mode::table) scroll_by_keys(height);
  if (is_join) {
    JoinPainter(ui, join_, scrolling, height).paint();
  } else if (!uses_.empty()) {
    draw_columns(ui,
                 {{ui.colours.removed, plural(uses_.size(), "use") + ", before the rewrite"},
                  {ui.colours.added, "Once rebuilt"}},
                 uses_.size(), scrolling, height,
                 [&](const ImRect& row, size_t index) { draw_use(ui, row, uses_[index]); });
  } else {
    draw_columns(ui,
                 {{ui.colours.muted, "Parameters of"},
                  {ui.colours.removed, "Dead"},
                  {ui.colours.refined, "Aliased"},
                  {ui.colours.added, "Live"}},
                 liveness_.size(), scrolling, height, [&](ImRect row, size_t index) {
                   // The last row may wrap into the room below it.
                   if (index + 1 == liveness_.size()) row.Max.y = std::max(row.Max.y, scrolling.view.Max.y);
                   draw_liveness(ui, row, liveness_[index].first, liveness_[index].second);
                 });
  }
}

}  // namespace flambdascope::ui
