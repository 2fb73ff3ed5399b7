#pragma once

#include <map>

#include "ui/panels/compare_panel.h"
#include "ui/panels/environment_panel.h"
#include "ui/panels/graph_panel.h"
#include "ui/panels/history_panel.h"
#include "ui/panels/presenter.h"
#include "ui/panels/report_panel.h"
#include "ui/panels/search_overlay.h"
#include "ui/panels/source_panel.h"
#include "ui/panels/step_card.h"
#include "ui/panels/timeline.h"
#include "ui/panels/toolbar.h"
#include "ui/panels/tree_panel.h"

namespace flambdascope::ui {

// Shares the window out among the panels.
class Screen {
 public:
  void draw(Context& ui, ImRect area);
  void draw_overlays(Context& ui);
  // The next key or click only brings it back.
  auto is_blank() const -> bool { return presenter_.is_blank(); }

  TreePanel tree;
  GraphPanel graph;
  ComparePanel compare;
  EnvironmentPanel environment;
  ReportPanel report;
  // What the user has dragged each divider to, as a share of what it divides.
  std::map<std::string, float> shares;

 private:
  struct Divider;

  auto split(Context& ui, ImRect& area, const Divider& divider) -> ImRect;
  void follow_lesson(Context& ui);
  void draw_cards(Context& ui, ImRect area);
  void draw_step(Context& ui, ImRect area, bool is_whole);
  void draw_panes(Context& ui, ImRect area);
  void draw_page(Context& ui, ImRect area);
  void draw_exhibit(Context& ui, Exhibit exhibit, const ImRect& area);
  void draw_pane(Context& ui, Pane pane, const ImRect& area);
  void draw_facts(Context& ui, ImRect area);

  Toolbar toolbar_;
  Presenter presenter_;
  SourcePanel source_;
  StepCard card_;
  Timeline timeline_;
  HistoryPanel history_;
  SearchOverlay search_;

  std::optional<std::pair<std::string, size_t>> page_;  // The lesson's title and page that are set up.
  size_t lesson_columns_ = 0;
};

}  // namespace flambdascope::ui
