#pragma once

#include "ui/panels/widgets.h"

namespace flambdascope::ui {

// While it lives, drawing goes into a card in front of everything. A click outside puts the card away.
class Overlay {
 public:
  // The size is in logical pixels, and shrinks to fit the window.
  Overlay(Context& ui, std::string_view title, ImVec2 size);
  Overlay(const Overlay&) = delete;
  auto operator=(const Overlay&) -> Overlay& = delete;
  ~Overlay();

  ImRect header;  // What the title leaves of it.
  ImRect body;
};

// Draws a line of text that `edit_line` edits. Gives whether it was clicked.
auto draw_line_field(Context& ui, const std::string& name, const ImRect& area, const TextBuffer& buffer,
                     std::string_view hint, bool has_keys) -> bool;

// The rows of a list that a view shows, when all are of one height.
struct RowSpan {
  size_t first = 0;
  size_t end = 0;
};
auto rows_in_view(float scroll, float view, float row_height, size_t count) -> RowSpan;

}  // namespace flambdascope::ui
