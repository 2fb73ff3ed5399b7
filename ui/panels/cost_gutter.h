#pragma once

#include <map>

#include "ui/model/cost_lines.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

auto cost_title(Cost::Sort sort) -> std::string_view;
auto cost_colour(const Context& ui, Cost::Sort sort) -> ImU32;
void draw_cost_icon(const Context& ui, const ImRect& area, Cost::Sort sort);
// A line's icons, in a strip of `cost_icons_width`.
auto cost_icons_width(const Context& ui) -> float;
void draw_cost_icons(const Context& ui, ImRect area, const CostLine& line);
// Null before a run, and if the run counted nothing there.
auto tally_of(const Session& session, const CostLine& line) -> const eval::Counts*;

// The strip beside the editor's line numbers that marks what each line still costs.
class CostGutter {
 public:
  static auto width(const Context& ui) -> float;

  void update(const Session& session, const Document& document);
  void draw(Context& ui, size_t line, ImRect area) const;

 private:
  std::tuple<uint64_t, uint32_t, uint64_t> key_{};  // The recording, the document and its revision.
  std::map<size_t, CostLine> lines_;                // By line of the text as it is now, from 0.
};

}  // namespace flambdascope::ui
