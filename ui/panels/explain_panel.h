#pragma once

#include "ui/model/cost_lines.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// Lists the lines that still cost something. One of them is open, and gives its reasons in full.
class ExplainPanel {
 public:
  // Adds the text of each row that it draws to `shown`.
  void draw(Context& ui, const ImRect& area, std::vector<std::string>& shown);

  void open_next(const Session& session, bool forwards);
  // Goes to the step of the open line's first reason, and then of each in turn.
  void seek_next(Session& session);

 private:
  void update(const Session& session);
  void open(const Session& session, size_t line);
  void measure(const Context& ui, float width);
  void draw_line(Context& ui, size_t index, const ImRect& area, std::vector<std::string>& shown);

  uint64_t generation_ = 0;
  std::vector<CostLine> lines_;
  size_t open_ = 0;
  std::pair<std::string, uint32_t> open_place_;  // To stay on it when the program is compiled again.
  std::optional<size_t> sought_;                 // Which of its costs.
  bool must_scroll_ = false;
  std::vector<float> heights_;  // Of its reasons.
  ImVec2 measured_for_;         // A width and a scale.
};

}  // namespace flambdascope::ui
