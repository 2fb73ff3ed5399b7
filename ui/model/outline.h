#pragma once

#include <optional>
#include <set>
#include <vector>

#include "ui/model/recording.h"

namespace flambdascope::ui {

// The rows that the term tree shows at a step: the step's function, less what the user has folded.
class Outline {
 public:
  enum class Mark : uint8_t { none, added, removed };
  enum class Fold : uint8_t { leaf, open, closed };

  struct Line {
    trace::NodeId node{};
    uint32_t depth = 0;
    Mark mark = Mark::none;
    Fold fold = Fold::leaf;
    bool is_focus = false;  // Or else it is folded over the focus.
  };

  // By default, the function is the step's.
  void show(const Recording& recording, trace::StepId step, trace::FunctionId function = {});
  // Unmarks what the step on show changed, and moves the focus to the rows that the next one is about.
  void point_ahead(const Recording& recording, trace::StepId next);
  auto lines() const -> const std::vector<Line>& { return lines_; }
  // The line to scroll to: the focus, or else the first change.
  auto line_of_interest() const -> std::optional<size_t>;

  // These take effect at the next `show`. Handlers start open, and functions closed.
  void toggle(const Recording& recording, trace::NodeId node);
  void open_functions(bool open);
  auto opens_functions() const -> bool { return opens_functions_; }
  void forget_folds() { toggled_.clear(); }

 private:
  auto is_open(const trace::Node& node) const -> bool;

  std::vector<Line> lines_;
  std::set<trace::NodeId> toggled_;
  bool opens_functions_ = false;
};

// The row that a step is about. For a group, that is its first row.
auto focused_row(const Recording& recording, trace::StepId step) -> trace::NodeId;

}  // namespace flambdascope::ui
