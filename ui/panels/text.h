#pragma once

#include "ui/panels/context.h"

// Drawing text. None of it goes through a format string or an ImGui label, so it can be anything.
namespace flambdascope::ui {

auto text_width(Font font, std::string_view text) -> float;
// Centred on the height of `area`, from its left, and cut with "…" at its right. Gives the width drawn.
auto draw_text(const ImRect& area, Font font, ImU32 colour, std::string_view text) -> float;
void draw_centred(const ImRect& area, Font font, ImU32 colour, std::string_view text);
// Draws at one end of `area`, and takes that much and `gap` off it.
void put_left(ImRect& area, Font font, ImU32 colour, std::string_view text, float gap = 0);
void put_right(ImRect& area, Font font, ImU32 colour, std::string_view text, float gap = 0);

struct RunStyle {
  Font code{};
  Font prose{};  // By default, the same as code.
  float line_height = 0;
  int max_lines = 1;
  float hanging_indent = 0;
  ImU32 colour = 0;  // For all of it, in place of its inks.
  bool is_struck = false;
  bool is_live = true;       // Names can be picked, terms are explained, and cut text shows whole on hover.
  bool marks_terms = false;  // The first use of each term of the glossary is underlined.
};

struct RunsDrawn {
  ImVec2 size{};
  bool is_cut = false;
  bool is_on_name = false;  // The pointer is.
};

// Wraps at spaces.
auto draw_runs(Context& ui, const trace::Runs& runs, ImVec2 at, float width, const RunStyle& style)
    -> RunsDrawn;
auto measure_runs(const trace::Runs& runs, float width, const RunStyle& style) -> RunsDrawn;

// If the text starts with a term of the glossary, the pointer resting on `area` explains it.
void offer_term(Context& ui, const ImRect& area, std::string_view text);

// The pointer is in this part of the current window, and nothing covers it.
auto is_hovered(const ImRect& area) -> bool;
// The button was released there without dragging.
auto is_clicked(const ImRect& area) -> bool;

auto plural(size_t count, std::string_view noun) -> std::string;

}  // namespace flambdascope::ui
