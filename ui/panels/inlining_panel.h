#pragma once

#include "trace/view/inlining.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// Every call that was weighed for inlining, under the inlined call that brought it, with its numbers.
class InliningPanel {
 public:
  // Goes to the step of the row after the one whose step is on show, or else of the next decision in time.
  void seek_next(Session& session, bool forwards);
  // Adds the text of each row that it draws to `shown`.
  void draw(Context& ui, ImRect area, std::vector<std::string>& shown);

 private:
  struct Row {
    trace::FunctionId heading{};  // Otherwise it is a call.
    trace::CallSite site{};
  };

  void update(const Session& session);

  std::optional<size_t> sought_;
  float scroll_ = 0;
  uint64_t generation_ = 0;
  std::vector<Row> rows_;
};

}  // namespace flambdascope::ui
