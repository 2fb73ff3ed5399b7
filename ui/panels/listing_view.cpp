#include "ui/panels/listing_view.h"

#include <algorithm>
#include <utility>

#include "ui/panels/navigation_keys.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {

void ListingView::draw(Context& ui, const ImRect& area, std::vector<std::string>& shown) {
  // As in the other panels, an error leaves the last version that compiled.
  const auto answer = ui.session.ask(ServiceRequest::Task::print);
  const bool is_new = answer && answer != answer_ && !answer->lambda_texts.empty();
  if (is_new) {
    answer_ = answer;
    listing_ = language_ == Language::lambda ? lambda_listing(answer->lambda_texts)
                                             : fexpr_listing(answer->fexpr_texts);
  }
  if (!answer_) return draw_placeholder(ui, area, answer ? "The program does not compile." : "Printing…");

  const float height = ui.row_height();
  const auto top_of = [&](size_t line) { return ui.px(4) + height * static_cast<float>(line); };
  const auto wanted = line_to_show(ui, area, is_new);
  const float width = text_width(ui.mono(16), "0") * static_cast<float>(listing_.columns) + ui.px(24);
  // What follows a function's first line matters more than what comes before it.
  const float after = language_ == Language::fexpr ? std::max(area.GetHeight() - 7 * height, height) : height;
  const float margin = (language_ == Language::fexpr ? 2 : 5) * height;
  const ScrollArea scrolling(
      language_ == Language::lambda ? "lambda" : "fexpr", area, {width, top_of(listing_.lines.size())},
      {-1, wanted
               ? scroll_to_show(scroll_, area.GetHeight(), top_of(*wanted), top_of(*wanted) + after, margin)
               : -1},
      ImGuiWindowFlags_HorizontalScrollbar);
  scroll_ = scrolling.scroll.y;
  scroll_by_command_keys(ui);
  for (auto index = static_cast<size_t>(scroll_ / height); index < listing_.lines.size(); ++index) {
    const float top = scrolling.origin.y + top_of(index);
    if (top > area.Max.y) break;
    if (index == focus_) fill({area.Min.x, top, area.Min.x + ui.px(3), top + height}, ui.colours.focus);
    shown.push_back(draw_line(ui, listing_.lines[index], {scrolling.origin.x + ui.px(11), top}, area.Max.x));
  }
}

auto ListingView::line_to_show(Context& ui, const ImRect& area, bool is_new) -> std::optional<size_t> {
  const Recording& recording = *ui.session.recording();
  const auto line_at = [&](trace::PlaceId place) {
    return place ? listing_.line_at(recording.file_of(place), recording[place].extent) : std::nullopt;
  };
  const bool is_picked = std::exchange(selection_, ui.session.selection()) != ui.session.selection();
  if (std::exchange(moment_, ui.moment()) != ui.moment() || is_new) {
    const trace::Step& step = recording[moment_.step];
    const auto focus = language_ == Language::lambda
                           ? line_at(step.place)
                           : listing_.line_of_code(recording.name_of(step.function));
    if (std::exchange(focus_, focus) != focus) return focus;
  }
  return is_picked && !ImGui::IsMouseHoveringRect(area.Min, area.Max) ? line_at(selection_.place())
                                                                      : std::nullopt;
}

auto ListingView::draw_line(Context& ui, const Listing::Line& line, ImVec2 pen, float right) -> std::string {
  const Recording& recording = *ui.session.recording();
  std::string text;
  for (const Listing::Piece& piece : line.pieces) {
    if (pen.x > right) break;
    const ImRect box(pen, pen + ImVec2(text_width(ui.mono(16), piece.text), ui.row_height()));
    pen.x = box.Max.x;
    text += piece.text;
    const auto is_at = [&](trace::PlaceId place) {
      return place && recording[place].extent == piece.extent &&
             recording.file_of(place) == listing_.files[piece.file];
    };
    if (piece.extent.line != 0) {
      const ImRect halo = inset(box, ui.px(-2, 1));
      const bool is_picked = is_at(selection_.place());
      if (is_at(recording[moment_.step].place)) fill(halo, faded(ui.colours.focus, 0.3F), ui.px(3));
      if (is_picked || is_hovered(box)) fill(halo, faded(ui.colours.picked, 0.18F), ui.px(3));
      if (is_picked) outline(halo, ui.colours.picked, ui.px(3));
      if (is_hovered(box)) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
      if (is_clicked(box))
        ui.session.selection() =
            is_picked ? Selection{}
                      : Selection::of_extent(recording, listing_.files[piece.file], piece.extent);
      if (piece.ink == trace::Ink::variable)
        ui.widgets.emplace_back((language_ == Language::lambda ? "lambda." : "fexpr.") + piece.text, box);
    }
    if (piece.text != " ")
      draw_text({box.Min, box.Max + ImVec2(2, 0)}, ui.mono(16), ui.colours.of(piece.ink), piece.text);
  }
  return text;
}

}  // namespace flambdascope::ui
