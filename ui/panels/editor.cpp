#include "ui/panels/editor.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ui/panels/keys.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

auto colour_of(const Palette& colours, Token token) -> ImU32 {
  return std::array{
      colours.text,   colours.keyword, colours.type,  colours.constant,
      colours.string, colours.faint,   colours.muted, colours.continuation}[std::to_underlying(token)];
}

auto colour_of(const Palette& colours, Severity severity) -> ImU32 {
  return severity == Severity::error ? colours.removed : colours.refined;
}

auto cell_size(const Context& ui) -> ImVec2 { return {text_width(ui.mono(), "0"), ui.row_height()}; }

auto gutter_width(const Context& ui, const TextBuffer& buffer) -> float {
  const size_t digits = std::max<size_t>(std::to_string(buffer.line_count()).size(), 2);
  return std::round(cell_size(ui).x * static_cast<float>(digits)) + ui.px(22) + CostGutter::width(ui);
}

auto cell_of(const TextBuffer& buffer, size_t offset) -> ImVec2 {
  return {static_cast<float>(buffer.column_of(offset)), static_cast<float>(buffer.line_of(offset))};
}

}  // namespace

// The visible part of a document, as a grid of cells.
class Editor::Page {
 public:
  Page(Context& ui, Document& document, const ScrollArea& area, size_t lines)
      : ui_(ui),
        document_(document),
        buffer_(document.buffer),
        cell_(cell_size(ui)),
        view_(area.view),
        gutter_(cut_left(view_, gutter_width(ui, buffer_))),
        origin_(area.origin + ImVec2(gutter_.GetWidth(), ui.px(6))),
        lines_(lines),
        first_(line_at(view_.Min.y)),
        last_(line_at(view_.Max.y)) {}

  auto point_of(size_t offset) const -> ImVec2 { return origin_ + cell_of(buffer_, offset) * cell_; }
  auto offset_at(ImVec2 point) const -> size_t {
    if (point.y > top_of(lines_)) return buffer_.line(lines_ - 1).end;
    const float column = std::max(0.0F, std::round((point.x - origin_.x) / cell_.x));
    return buffer_.offset_at(line_at(point.y), static_cast<size_t>(column));
  }

  void draw_costs(const CostGutter& costs) {
    const float right = gutter_.Max.x - ui_.px(4);
    for (size_t line = first_; line <= last_; ++line)
      costs.draw(ui_, line, {right - CostGutter::width(ui_), top_of(line), right, top_of(line + 1)});
  }

  // Gives whether the user asks to see what is folded.
  auto draw_fold() -> bool {
    if (lines_ == buffer_.line_count()) return false;
    ImRect row(view_.Min.x, top_of(lines_), view_.Max.x, top_of(lines_ + 1));
    row.Max.x = row.Min.x + ui_.px(110);
    const bool is_pressed = claim(ui_, "notes", row);
    if (ImGui::IsItemHovered())
      ui_.explain("Edit the comments that make this file a lesson. They hold the answers.");
    put_left(row, ui_.icons(12), ui_.colours.faint, icon::closed, ui_.px(6));
    draw_text(row, ui_.sans(14), ui_.colours.faint, "Lesson notes");
    return is_pressed;
  }

  void draw(const SourceMarks& marks) {
    const Palette& colours = ui_.colours;
    ImGui::PushClipRect(view_.Min - ui_.px(3, 0), view_.Max, true);
    for (const ByteRange call : marks.calls) {
      for (const ImRect& box : boxes_of(call, true)) outline(box, colours.focus, ui_.px(3));
    }
    if (marks.step) {
      const auto boxes = boxes_of(*marks.step, true);
      for (const ImRect& box : boxes)
        fill(box, faded(colours.focus, boxes.size() > 2 ? 0.16F : 0.32F), ui_.px(3));
    }
    if (marks.selection) {
      for (const ImRect& box : boxes_of(*marks.selection, true)) {
        outline(box, colours.picked, ui_.px(3));
        fill({{box.Min.x, box.Max.y - ui_.px(3)}, box.Max}, colours.picked);
      }
    }
    if (!buffer_.selection().empty()) {
      for (const ImRect& box : boxes_of(buffer_.selection(), false)) fill(box, faded(colours.accent, 0.25F));
    }
    for (size_t line = first_; line <= last_; ++line) draw_line(line);
    for (const auto& problem : marks.problems)
      underline(problem.range, ui_.session.diagnostics()[problem.diagnostic]);
    if (ui_.session.keys == Keys::editor) {
      const ImVec2 caret = ImFloor(point_of(buffer_.caret()));
      fill({caret + ui_.px(-1, 1), caret + ImVec2(ui_.px(1), cell_.y - 1)}, colours.accent);
    }
    ImGui::PopClipRect();
    draw_gutter(marks);
  }

 private:
  auto top_of(size_t line) const -> float { return origin_.y + static_cast<float>(line) * cell_.y; }
  auto line_at(float y) const -> size_t {
    return std::min(static_cast<size_t>(std::max(0.0F, (y - origin_.y) / cell_.y)), lines_ - 1);
  }

  // One for each visible line of the range. A tight box leaves out indentation and the end of the line.
  auto boxes_of(ByteRange range, bool is_tight) const -> std::vector<ImRect> {
    std::vector<ImRect> boxes;
    const size_t last = std::min(last_, buffer_.line_of(range.end));
    for (size_t line = std::max(first_, buffer_.line_of(range.begin)); line <= last; ++line) {
      size_t begin = std::max(range.begin, buffer_.line(line).begin);
      const size_t end = std::min(range.end, buffer_.line(line).end);
      if (is_tight) begin = std::min(buffer_.text().find_first_not_of(" \t", begin), end);
      if (is_tight && begin == end && !range.empty()) continue;
      const bool is_wider = range.empty() || (!is_tight && end < range.end);
      boxes.emplace_back(ImFloor(point_of(begin)),
                         ImFloor(point_of(end) + ImVec2(is_wider ? cell_.x : 0, cell_.y)));
      if (is_tight) boxes.back().Expand({ui_.px(1), 0});
    }
    return boxes;
  }

  void draw_line(size_t line) {
    const std::string& text = buffer_.text();
    const auto& tokens = document_.tokens();
    const Font font = ui_.mono();
    const float y = top_of(line) + std::round((cell_.y - font.size) / 2);
    size_t column = 0;
    for (size_t at = buffer_.line(line).begin; at < buffer_.line(line).end; at = buffer_.next_character(at)) {
      const float x = origin_.x + static_cast<float>(column) * cell_.x;
      column = buffer_.next_column(at, column);
      if (x > view_.Max.x) break;
      if (x + cell_.x < view_.Min.x || text[at] == ' ' || text[at] == '\t') continue;
      unsigned character = 0;
      ImTextCharFromUtf8(&character, &text[at], text.data() + buffer_.next_character(at));
      font.face->RenderChar(ImGui::GetWindowDrawList(), font.size, {std::round(x), y},
                            colour_of(ui_.colours, tokens[at]), character);
    }
  }

  // An error's line is wavy, and a warning's dotted.
  void underline(ByteRange range, const Diagnostic& diagnostic) {
    ImDrawList* canvas = ImGui::GetWindowDrawList();
    const ImU32 colour = colour_of(ui_.colours, diagnostic.severity);
    const float pitch = std::max(ui_.px(3), 2.0F);
    for (ImRect box : boxes_of(range, true)) {
      if (is_hovered(box)) ui_.explain(diagnostic.message);
      box.ClipWith(view_);
      for (int index = 0; box.Min.x + static_cast<float>(index) * pitch <= box.Max.x; ++index) {
        const ImVec2 point(box.Min.x + static_cast<float>(index) * pitch, box.Max.y - ui_.px(2));
        if (diagnostic.severity == Severity::error) {
          canvas->PathLineTo(point + ImVec2(0, index % 2 == 0 ? ui_.scale : -ui_.scale));
        } else if (index % 2 == 0) {
          fill({point, point + ui_.px(3, 2)}, colour);
        }
      }
      canvas->PathStroke(colour, 0, 1.4F * ui_.scale);
    }
  }

  void draw_gutter(const SourceMarks& marks) {
    const auto row_of = [&](size_t line) {
      return ImRect(gutter_.Min.x, top_of(line), gutter_.Max.x, top_of(line + 1));
    };
    for (size_t line = first_; line <= last_; ++line) {
      const bool is_stepped = marks.step && buffer_.line_of(marks.step->begin) <= line &&
                              line <= buffer_.line_of(marks.step->end);
      ImRect row = row_of(line);
      if (is_stepped) fill({row.Min, {row.Min.x + ui_.px(3), row.Max.y}}, ui_.colours.focus);
      row.Max.x -= ui_.px(8) + CostGutter::width(ui_);
      put_right(row, ui_.mono(15), is_stepped ? ui_.colours.text : faded(ui_.colours.faint, 0.8F),
                std::to_string(line + 1));
    }
    for (const auto& problem : marks.problems) {
      const Diagnostic& diagnostic = ui_.session.diagnostics()[problem.diagnostic];
      ImRect row = row_of(buffer_.line_of(problem.range.begin));
      row.Max.x -= CostGutter::width(ui_);
      draw_text({row.Min + ui_.px(3, 0), row.Max}, ui_.icons(11), colour_of(ui_.colours, diagnostic.severity),
                diagnostic.severity == Severity::error ? icon::error : icon::warning);
      if (is_hovered(row)) ui_.explain(diagnostic.message);
    }
  }

  Context& ui_;
  Document& document_;
  const TextBuffer& buffer_;
  ImVec2 cell_;
  ImRect view_;
  ImRect gutter_;
  ImVec2 origin_;
  size_t lines_;  // Any others are folded away.
  size_t first_;
  size_t last_;
};

void Editor::draw(Context& ui, const ImRect& area) {
  Document& document = ui.session.workspace.active();
  const TextBuffer& buffer = document.buffer;
  const ImVec2 cell = cell_size(ui);
  const float gutter = gutter_width(ui, buffer);
  const float bar = ImGui::GetStyle().ScrollbarSize;
  ImVec2& scroll = scrolls_[document.id];
  ImVec2 wanted = document.id == key_.document ? ImVec2(-1, -1) : scroll;
  if (const auto range = range_to_show(ui, document)) {
    const ImVec2 begin = cell_of(buffer, range->begin) * cell;
    const ImVec2 end = ImMax(begin, cell_of(buffer, range->end) * cell) + cell;
    const bool is_typing = ui.session.keys == Keys::editor;
    wanted.x = scroll_to_show(is_typing ? scroll.x : 0, area.GetWidth() - gutter - bar, begin.x,
                              begin.x + cell.x, 3 * cell.x);
    wanted.y = scroll_to_show(scroll.y, area.GetHeight() - bar - ui.px(6), begin.y, end.y,
                              is_typing ? ui.px(4) : 3 * cell.y);
  }

  const size_t lines = fold_notes(ui, document);
  const bool is_folded = lines < buffer.line_count();
  const ImVec2 cells(static_cast<float>((is_folded ? widest_code_ : buffer.longest_line()) + 1),
                     static_cast<float>(is_folded ? lines + 1 : lines));
  const ScrollArea scrolling("editor", area, cells * cell + ImVec2(gutter, ui.px(12)), wanted,
                             ImGuiWindowFlags_HorizontalScrollbar);
  scroll = scrolling.scroll;
  Page page(ui, document, scrolling, lines);
  // The marks come first, so that a click on one is theirs and not the text's.
  costs_.update(ui.session, document);
  page.draw_costs(costs_);
  if (page.draw_fold()) {
    document.buffer.place_caret(notes_ + 2);
    ui.session.keys = Keys::editor;
  }
  claim(ui, "editor", scrolling.view);
  follow_mouse(ui, document, page);
  page.draw(marks_);
  if (buffer.text().empty()) draw_placeholder(ui, area, "Type or paste OCaml here.");
  if (ui.session.keys == Keys::editor) ask_for_text(page.point_of(buffer.caret()), cell.y);
}

// A lesson's notes hold its answers, so they show only while the caret is in them. Gives the lines that show.
auto Editor::fold_notes(const Context& ui, const Document& document) -> size_t {
  const TextBuffer& buffer = document.buffer;
  const std::pair now(document.id, buffer.revision());
  if (std::exchange(surveyed_, now) != now) {
    notes_ = start_of_notes(buffer.text());
    widest_code_ = notes_ < buffer.text().size() ? widest_code(buffer) : 0;
  }
  const bool is_in_notes = ui.session.keys == Keys::editor && buffer.caret() >= notes_;
  const bool is_at_fault = ui.session.first_error() != nullptr &&
                           ui.session.first_error()->file == document.name &&
                           ui.session.first_error()->extent.line > buffer.line_of(notes_);
  if (notes_ == buffer.text().size() || is_in_notes || is_at_fault || buffer.line_of(notes_) == 0 ||
      buffer.column_of(notes_) > 0)
    return buffer.line_count();
  return buffer.line_of(notes_);
}

// The caret when it has moved, and otherwise the step or the selection when that has.
auto Editor::range_to_show(Context& ui, const Document& document) -> std::optional<ByteRange> {
  Session& session = ui.session;
  const MarksKey key{
      ui.moment(), session.selection(), document.id, document.buffer.revision(), session.checks(), ui.scale};
  const MarksKey old = std::exchange(key_, key);
  if (old != key) marks_ = marks_in(session, document);
  const size_t caret = document.buffer.caret();
  const bool has_moved = std::exchange(caret_, caret) != caret || old.revision != key.revision;
  if (session.keys == Keys::editor) return has_moved ? std::optional(ByteRange{caret, caret}) : std::nullopt;
  if ((old.moment != key.moment || old.scale != key.scale) && marks_.step) return marks_.step;
  if (old.moment != key.moment && key.moment.step.index == 0) return ByteRange{};
  return old.selection != key.selection ? marks_.selection : std::nullopt;
}

void Editor::follow_mouse(Context& ui, Document& document, const Page& page) {
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (!ImGui::IsItemActive()) return;
  const ImGuiIO& io = ImGui::GetIO();
  TextBuffer& buffer = document.buffer;
  const size_t offset = page.offset_at(io.MousePos);
  const int clicks = io.MouseClickedLastCount[ImGuiMouseButton_Left];
  if (!ImGui::IsItemActivated()) {
    if (clicks == 1 && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) buffer.place_caret(offset, true);
    return;
  }
  ui.session.keys = Keys::editor;
  if (clicks == 1) {
    buffer.place_caret(offset, io.KeyShift);
    select_at(ui.session, document, page.offset_at(io.MousePos - ImVec2(cell_size(ui).x / 2, 0)));
  } else if (clicks == 2) {
    buffer.select(buffer.word_at(offset));
  } else {
    const ByteRange line = buffer.line(buffer.line_of(offset));
    buffer.select({line.begin, line.end + 1});
  }
}

}  // namespace flambdascope::ui
