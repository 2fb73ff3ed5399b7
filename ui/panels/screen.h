#pragma once

#include "ui/panels/compare_panel.h"
#include "ui/panels/environment_panel.h"
#include "ui/panels/graph_panel.h"
#include "ui/panels/history_panel.h"
#include "ui/panels/report_panel.h"
#include "ui/panels/search_overlay.h"
#include "ui/panels/source_panel.h"
#include "ui/panels/step_card.h"
#include "ui/panels/timeline.h"
#include "ui/panels/tree_panel.h"

namespace flambdascope::ui {

// Shares the window out among the panels.
class Screen {
 public:
  void draw(Context& ui, ImRect area);
  void draw_overlays(Context& ui);

  TreePanel tree;
  GraphPanel graph;
  ComparePanel compare;
  EnvironmentPanel environment;
  ReportPanel report;

 private:
  void draw_panes(Context& ui, ImRect area);
  void draw_pane(Context& ui, Pane pane, const ImRect& area);
  void draw_facts(Context& ui, ImRect area);

  SourcePanel source_;
  StepCard card_;
  Timeline timeline_;
  HistoryPanel history_;
  SearchOverlay search_;

  // What the user has dragged each divider to, as a share of what it divides.
  std::optional<float> card_share_;
  std::optional<float> source_share_;
  std::optional<float> run_share_;
  std::optional<float> environment_share_;
  std::optional<float> tree_share_;
  std::optional<float> history_share_;
};

}  // namespace flambdascope::ui
