#include "ui/panels/flow_marks.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ui/panels/widgets.h"

namespace flambdascope::ui {

void FlowMarker::follow(const Context& ui) {
  const Recording& recording = *ui.session.recording();
  const std::pair found_at(ui.session.generation(), flow_step(recording, ui.session.stepper()->step()));
  if (std::exchange(found_at_, found_at) != found_at) marks_ = flow_marks(recording, found_at.second);
}

auto FlowMarker::draw(Context& ui, trace::NameId continuation, ImRect line, Font font) const -> bool {
  const auto found = marks_.find(continuation);
  if (found == marks_.end()) return false;
  const float padding = std::round(font.size / 4);
  line.Min.x -= padding;
  line.Max.x += padding;
  const FlowTags tags =
      flow_tags(*ui.session.recording(), found->second, line.GetWidth() + padding,
                [&](std::string_view text) { return std::ceil(text_width(font, text)) + 3 * padding; });
  for (const auto& [sort, text] : tags) {
    const ImU32 colour =
        std::array{ui.colours.added, ui.colours.removed, ui.colours.refined}[std::to_underlying(sort)];
    const ImRect tag =
        cut_left(line, std::min(std::ceil(text_width(font, text)) + 2 * padding, line.GetWidth()));
    if (tag.GetWidth() < 2 * font.size) break;
    fill(tag, faded(colour, 0.16F), padding);
    draw_text(inset(tag, {padding, 0}), font, colour, text);
    ui.show("flow_marks", text);
    line.Min.x += padding;
  }
  return true;
}

void FlowMarker::describe(const Context& ui, trace::NameId continuation, trace::Runs& runs) const {
  const auto found = marks_.find(continuation);
  if (found == marks_.end()) return;
  std::string text;
  for (const trace::FlowMark& mark : found->second)
    text += (text.empty() ? "\nFlow analysis found: " : ", ") + mark_text(*ui.session.recording(), mark);
  runs.push_back({text + "."});
}

}  // namespace flambdascope::ui
