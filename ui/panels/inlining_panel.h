#pragma once

#include "trace/view/inlining.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// Every call that was weighed for inlining, under the inlined call that brought it, with its numbers.
class InliningPanel {
 public:
  // Adds the text of each row that it draws to `shown`.
  void draw(Context& ui, ImRect area, std::vector<std::string>& shown);

 private:
  struct Row {
    trace::FunctionId heading{};  // Otherwise it is a call.
    trace::CallSite site{};
  };

  uint64_t generation_ = 0;
  std::vector<Row> rows_;
};

}  // namespace flambdascope::ui
