#pragma once

#include "ui/panels/explain_panel.h"
#include "ui/panels/inlining_panel.h"
#include "ui/panels/run_panel.h"

namespace flambdascope::ui {

// The panel under the source: the Run button, and tabs for its output, for Explain and for inlining.
class ReportPanel {
 public:
  void handle_keys(Context& ui);
  // In logical pixels. Nothing if its header is enough.
  static auto usual_height(const Context& ui) -> std::optional<float>;
  void draw(Context& ui, ImRect area);

  auto visible_rows() const -> const std::vector<std::string>& { return shown_; }

 private:
  RunPanel run_;
  ExplainPanel explain_;
  InliningPanel inlining_;
  std::vector<std::string> shown_;
};

}  // namespace flambdascope::ui
