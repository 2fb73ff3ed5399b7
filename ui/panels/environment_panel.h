#pragma once

#include <set>

#include "ui/model/fact_sheet.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {

// What was added, refined and lost since the previous step or the pinned one, by section. The rest of a
// section unfolds on request.
class EnvironmentPanel {
 public:
  void draw(Context& ui, ImRect area);
  // These sections come first, with their newest facts. The others show nothing until they are unfolded.
  void feature(std::vector<Section> sections);
  // The changes that were on screen, each after its sign.
  auto visible_changes() const -> const std::vector<std::string>& { return visible_changes_; }

 private:
  auto follow(const Context& ui) -> bool;
  void draw_section(Context& ui, const FactSection& section, ImRect& rest, const ImRect& view);
  void draw_change(Context& ui, const trace::FactChange& change, int max_lines, ImRect& rest,
                   const ImRect& view);

  Moment moment_;
  std::vector<FactSection> sheet_;
  std::string filter_text_;
  FactFilter filter_;
  std::vector<Section> featured_;
  std::set<Section> unfolded_;  // Or folded, while all the facts are on show.
  float height_ = 0;            // Of the contents, when they were last drawn.
  std::vector<std::string> visible_changes_;
};

}  // namespace flambdascope::ui
