#pragma once

#include <map>

#include "ui/model/outline.h"
#include "ui/panels/drawn_tree.h"
#include "ui/panels/listing_view.h"
#include "ui/panels/transition.h"

namespace flambdascope::ui {

// The step's function as an outline, with the step's focus and change marked, or another view of the term.
class TreePanel {
 public:
  enum class View : uint8_t { outline, tree, lambda, fexpr };

  void show(View view) { view_ = view; }
  void draw(Context& ui, ImRect area);
  // The text of the rows that were on screen, each after its mark and its indentation.
  auto visible_rows() const -> const std::vector<std::string>& { return visible_rows_; }

 private:
  void choose_view(Context& ui, ImRect& header);
  auto follow(Context& ui, const ImRect& area) -> float;
  void measure(const Context& ui);
  void remember_rows(const Recording& recording);
  void draw_lines(Context& ui, const ScrollArea& scrolling);
  void draw_line(Context& ui, size_t index, const ImRect& whole);

  View view_ = View::outline;
  DrawnTree tree_;
  ListingView lambda_{ListingView::Language::lambda};
  ListingView fexpr_{ListingView::Language::fexpr};
  Outline outline_;
  std::vector<float> tops_;  // Of each line, and then the bottom of the last.
  float width_ = 0;          // What they were measured for.
  float scale_ = 0;
  Moment moment_;
  Selection selection_;
  bool is_refolded_ = false;
  float scroll_ = 0;
  Transition transition_;
  std::map<trace::NodeId, float> old_tops_;  // In the view, at the step before, by each row's identity.
  std::vector<std::string> visible_rows_;
};

}  // namespace flambdascope::ui
