#pragma once

#include "ui/panels/text.h"

namespace flambdascope::ui {

void fill(const ImRect& area, ImU32 colour, float rounding = 0, ImDrawFlags corners = 0);
void outline(const ImRect& area, ImU32 colour, float rounding = 0, float thickness = 1);

// Makes an area ImGui's last item, under a name that `App::state` reports. Gives whether it was pressed.
auto claim(Context& ui, const std::string& name, const ImRect& area) -> bool;

struct Button {
  enum class Look : uint8_t { flat, framed, primary };
  std::string name{};
  std::string_view icon{};
  std::string_view label{};
  std::string_view help{};
  Look look = Look::flat;
  bool is_enabled = true;
  bool opens_menu = false;
};
auto button_width(const Context& ui, const Button& button) -> float;
auto draw_button(Context& ui, const ImRect& area, const Button& button) -> bool;
// These take the button's room off one end of a bar.
auto button_left(Context& ui, ImRect& bar, const Button& button) -> bool;
auto button_right(Context& ui, ImRect& bar, const Button& button) -> bool;

// A row of choices at the left of a bar. Gives the one that was pressed.
auto segments(Context& ui, ImRect& bar, std::span<const Button> choices, size_t chosen)
    -> std::optional<size_t>;
// A small label on a tint, at the left of a bar.
void chip(Context& ui, ImRect& bar, ImU32 colour, std::string_view text);

// Draws a card with a title and a button to enlarge it. Gives the rest of its header, and leaves `area` as
// its body.
auto panel_header(Context& ui, ImRect& area, Pane pane, std::string_view title) -> ImRect;
void draw_placeholder(Context& ui, const ImRect& area, std::string_view text);

// While it lives, drawing is clipped to an area, which scrolls over contents of the given size.
class ScrollArea {
 public:
  // It scrolls to `position` at once, along each axis where that is not negative.
  ScrollArea(const char* name, const ImRect& area, ImVec2 contents, ImVec2 position = {-1, -1},
             ImGuiWindowFlags flags = 0);
  ScrollArea(const ScrollArea&) = delete;
  auto operator=(const ScrollArea&) -> ScrollArea& = delete;
  ~ScrollArea();

  ImVec2 scroll;
  ImVec2 origin;  // Of the contents, on screen.
  ImRect view;    // Without the scroll bars.
};

// The scroll position that brings a stretch into a view, moving only if it must.
auto scroll_to_show(float scroll, float view, float begin, float end, float margin) -> float;

// While it lives and tests true, drawing goes into a menu under `anchor`. `ImGui::OpenPopup(name)` opens it.
class Menu {
 public:
  Menu(Context& ui, const char* name, const ImRect& anchor, float width);
  Menu(const Menu&) = delete;
  auto operator=(const Menu&) -> Menu& = delete;
  ~Menu();

  explicit operator bool() const { return is_open_; }
  auto next_row(float height) -> ImRect;
  void heading(std::string_view text);
  auto item(const Button& item, std::string_view note = {}) -> bool;

 private:
  Context& ui_;
  bool is_open_;
};

// Draws `Context::tooltip` once the pointer has rested.
void draw_tooltip(Context& ui, double rested_for);

}  // namespace flambdascope::ui
