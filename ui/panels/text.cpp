#include "ui/panels/text.h"

#include <algorithm>
#include <set>
#include <utility>

#include "ui/model/glossary.h"

namespace flambdascope::ui {
namespace {

constexpr std::string_view ellipsis = "…";

void add_text(ImVec2 at, Font font, ImU32 colour, std::string_view text) {
  if (text.empty()) return;
  ImGui::GetWindowDrawList()->AddText(font.face, font.size, ImFloor(at), colour, text.data(),
                                      text.data() + text.size());
}

auto fitting_prefix(Font font, std::string_view text, float width) -> std::string_view {
  if (text.empty()) return text;
  const char* rest = text.data();
  font.face->CalcTextSizeA(font.size, std::max(width, 0.0F), 0, text.data(), text.data() + text.size(),
                           &rest);
  return {text.data(), rest};
}

// A stretch of one run on one line.
struct Piece {
  const trace::Run* run;
  std::string_view text;
  Font font;
  ImVec2 at;
  float width;
};

// Breaks runs into lines. A word that is wider than a line is broken anywhere.
class Typesetter {
 public:
  Typesetter(const trace::Runs& runs, float width, const RunStyle& style) : width_(width), style_(style) {
    std::vector<Piece> word;
    for (const trace::Run& run : runs) {
      const Font font =
          run.ink == trace::Ink::prose && style.prose.face != nullptr ? style.prose : style.code;
      for (std::string_view rest = run.text; !rest.empty() && !result.is_cut;) {
        const auto part = rest.substr(0, std::min(rest.find_first_of(" \n"), rest.size() - 1) + 1);
        rest.remove_prefix(part.size());
        const auto shown = part.ends_with('\n') ? part.substr(0, part.size() - 1) : part;
        word.push_back({&run, shown, font, {}, text_width(font, shown)});
        if (part.ends_with(' ') || part.ends_with('\n')) set_word(word);
        if (part.ends_with('\n')) break_line(0);
      }
    }
    set_word(word);
    if (result.is_cut) end_with_ellipsis();
    result.size.y = pen_.y + style.line_height;
  }

  std::vector<Piece> pieces;
  RunsDrawn result;

 private:
  auto is_last_line() const -> bool { return line_ + 1 >= style_.max_lines; }
  static auto inked_width(const Piece& piece) -> float {
    return piece.text.ends_with(' ') ? piece.width - text_width(piece.font, " ") : piece.width;
  }

  void break_line(float indent) {
    if (is_last_line()) {
      result.is_cut = true;
      return;
    }
    ++line_;
    pen_ = {indent, pen_.y + style_.line_height};
  }

  void set_word(std::vector<Piece>& word) {
    float width = 0;
    for (const Piece& piece : word) width += inked_width(piece);
    if (pen_.x + width > width_ && pen_.x > style_.hanging_indent && !is_last_line())
      break_line(style_.hanging_indent);
    for (const Piece& piece : word) set_piece(piece);
    word.clear();
  }

  void set_piece(Piece piece) {
    while (!result.is_cut && piece.text != " " && pen_.x + inked_width(piece) > width_ + 1) {
      const auto head = fitting_prefix(piece.font, piece.text, width_ - pen_.x);
      add({piece.run, head, piece.font, {}, text_width(piece.font, head)});
      piece.text.remove_prefix(head.size());
      piece.width = text_width(piece.font, piece.text);
      break_line(style_.hanging_indent);
    }
    if (!result.is_cut) add(piece);
  }

  void add(Piece piece) {
    piece.at = pen_;
    pen_.x += piece.width;
    result.size.x = std::max(result.size.x, pen_.x);
    pieces.push_back(piece);
  }

  void end_with_ellipsis() {
    static const trace::Run dots{std::string(ellipsis), trace::Ink::punctuation};
    const float dots_width = text_width(style_.code, ellipsis);
    while (!pieces.empty() && pieces.back().at.y == pen_.y && pen_.x + dots_width > width_) {
      Piece& last = pieces.back();
      last.text = fitting_prefix(last.font, last.text, width_ - dots_width - last.at.x);
      last.width = text_width(last.font, last.text);
      pen_.x = last.at.x + last.width;
      if (!last.text.empty()) break;
      pieces.pop_back();
    }
    add({&dots, ellipsis, style_.code, {}, dots_width});
  }

  float width_;
  const RunStyle& style_;
  ImVec2 pen_;
  int line_ = 0;
};

// Gives whether the pointer is on it.
auto offer_name(Context& ui, trace::NameId name, const ImRect& box) -> bool {
  const Recording& recording = *ui.session.recording();
  Selection& selection = ui.session.selection();
  const bool is_picked = selection.has(recording, name);
  const bool is_under_pointer = is_hovered(box);
  ImDrawList* canvas = ImGui::GetWindowDrawList();
  const ImRect halo = inset(box, ui.px(-2, 1));
  if (is_picked || is_under_pointer)
    canvas->AddRectFilled(halo.Min, halo.Max, faded(ui.colours.picked, 0.18F), ui.px(3));
  if (is_picked) canvas->AddRect(halo.Min, halo.Max, ui.colours.picked, ui.px(3));
  if (is_under_pointer) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (is_clicked(box)) selection = is_picked ? Selection{} : Selection::of_name(recording, name);
  return is_under_pointer;
}

void explain_term(Context& ui, const Term& term) {
  ui.tooltip = {{std::string(term.title), trace::Ink::continuation}, {"\n" + std::string(term.meaning)}};
}

// Finds the glossary's terms in the pieces of a text, which it is given in order.
class TermMarker {
 public:
  TermMarker(Context& ui, bool underlines) : ui_(ui), underlines_(underlines) {}

  void visit(const Piece& piece, const ImRect& box) {
    const trace::Ink ink = piece.run->ink;
    if (ink != trace::Ink::prose && ink != trace::Ink::keyword && ink != trace::Ink::type) return;
    if (!underlines_ && !is_hovered(box)) return;
    if (std::exchange(run_, piece.run) != piece.run) read_run();
    const auto start = static_cast<size_t>(piece.text.data() - run_->text.data());
    const auto x_of = [&](size_t offset) {
      return box.Min.x + text_width(piece.font, piece.text.substr(0, std::max(offset, start) - start));
    };
    for (const auto& [use, is_first] : uses_) {
      if (use.range.end <= start || use.range.begin >= start + piece.text.size()) continue;
      const ImRect part(x_of(use.range.begin), box.Min.y, x_of(use.range.end), box.Max.y);
      if (is_hovered(part)) hovered = use.term;
      if (underlines_ && is_first) underline(part);
    }
  }

  const Term* hovered = nullptr;

 private:
  void read_run() {
    uses_.clear();
    for (const TermUse& use : terms_in(run_->text)) uses_.emplace_back(use, seen_.insert(use.term).second);
  }

  void underline(const ImRect& part) const {
    const float dot = std::max(1.0F, ui_.px(1.5F));
    for (int index = 0; static_cast<float>(index) * 3 * dot < part.GetWidth(); ++index) {
      const ImVec2 corner = ImFloor({part.Min.x + static_cast<float>(index) * 3 * dot, part.Max.y - 2 * dot});
      ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(dot, dot),
                                                faded(ui_.colours.faint, 0.7F));
    }
  }

  Context& ui_;
  bool underlines_;
  const trace::Run* run_ = nullptr;
  std::vector<std::pair<TermUse, bool>> uses_;
  std::set<const Term*> seen_;
};

// Fonts of different sizes share the baseline that the first would have, centred on the line.
auto top_of(Font font, Font first, float line_height) -> float {
  const auto ascent = [](Font of) { return of.face->GetFontBaked(of.size)->Ascent; };
  return std::round((line_height - first.size) / 2) + ascent(first) - ascent(font);
}

}  // namespace

auto text_width(Font font, std::string_view text) -> float {
  return text.empty()
             ? 0
             : font.face->CalcTextSizeA(font.size, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

auto draw_text(const ImRect& area, Font font, ImU32 colour, std::string_view text) -> float {
  const ImVec2 at(area.Min.x, std::round(area.GetCenter().y - font.size / 2));
  const auto line = text.substr(0, text.find('\n'));
  if (const float width = text_width(font, line);
      width <= area.GetWidth() + 1 && line.size() == text.size()) {
    add_text(at, font, colour, line);
    return width;
  }
  const float room = area.GetWidth() - text_width(font, ellipsis);
  if (room <= 0) return 0;
  const std::string shown = std::string(fitting_prefix(font, line, room)) + std::string(ellipsis);
  add_text(at, font, colour, shown);
  return text_width(font, shown);
}

void draw_centred(const ImRect& area, Font font, ImU32 colour, std::string_view text) {
  const float margin = std::max(0.0F, std::round((area.GetWidth() - text_width(font, text)) / 2));
  draw_text({area.Min + ImVec2(margin, 0), area.Max}, font, colour, text);
}

void put_left(ImRect& area, Font font, ImU32 colour, std::string_view text, float gap) {
  area.Min.x += std::ceil(draw_text(area, font, colour, text)) + gap;
}

void put_right(ImRect& area, Font font, ImU32 colour, std::string_view text, float gap) {
  draw_text(cut_right(area, std::min(std::ceil(text_width(font, text)), area.GetWidth())), font, colour,
            text);
  area.Max.x -= gap;
}

auto measure_runs(const trace::Runs& runs, float width, const RunStyle& style) -> RunsDrawn {
  return Typesetter(runs, width, style).result;
}

auto draw_runs(Context& ui, const trace::Runs& runs, ImVec2 at, float width, const RunStyle& style)
    -> RunsDrawn {
  Typesetter set(runs, width, style);
  TermMarker terms(ui, style.marks_terms);
  for (const Piece& piece : set.pieces) {
    const ImRect box(at + piece.at, at + piece.at + ImVec2(piece.width, style.line_height));
    if (style.is_live && piece.run->name && offer_name(ui, piece.run->name, box))
      set.result.is_on_name = true;
    if (style.is_live) terms.visit(piece, box);
    const ImU32 colour = style.colour != 0 ? style.colour : ui.colours.of(piece.run->ink);
    add_text(box.Min + ImVec2(0, top_of(piece.font, style.code, style.line_height)), piece.font, colour,
             piece.text);
    if (!style.is_struck) continue;
    const float middle = std::floor(box.GetCenter().y);
    ImGui::GetWindowDrawList()->AddRectFilled({box.Min.x, middle}, {box.Max.x, middle + ui.px(1)},
                                              faded(colour, 0.55F));
  }
  if (terms.hovered != nullptr) explain_term(ui, *terms.hovered);
  if (style.is_live && set.result.is_cut && is_hovered({at, at + set.result.size})) ui.tooltip = runs;
  return set.result;
}

void offer_term(Context& ui, const ImRect& area, std::string_view text) {
  if (!is_hovered(area)) return;
  const auto uses = terms_in(text);
  if (!uses.empty() && uses.front().range.begin == 0) explain_term(ui, *uses.front().term);
}

auto is_hovered(const ImRect& area) -> bool {
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
         ImGui::IsMouseHoveringRect(area.Min, area.Max);
}

auto is_clicked(const ImRect& area) -> bool {
  return is_hovered(area) && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
         !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left) &&
         area.Contains(ImGui::GetIO().MouseClickedPos[0]);
}

auto plural(size_t count, std::string_view noun) -> std::string {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace flambdascope::ui
