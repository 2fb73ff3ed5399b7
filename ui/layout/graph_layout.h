#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Lays out a control-flow graph from top to bottom, in the manner of SpiderMonkey's iongraph.
//
// What follows a loop is put below all of it, successors keep their order, and edges run at right angles.
// Crossings are not minimised, so a small change to the graph is a small change to the picture.
namespace flambdascope::ui {

struct Point {
  float x = 0;
  float y = 0;

  auto operator==(const Point&) const -> bool = default;
};

struct Box {
  Point corner{};
  Point size{};

  auto right() const -> float { return corner.x + size.x; }
  auto bottom() const -> float { return corner.y + size.y; }
};

struct Link {
  uint32_t from = 0;
  uint32_t to = 0;
};

struct Route {
  std::vector<Point>
      points{};  // From the source's bottom to the target's top, or to its right if it loops back.
  bool loops_back = false;
};

struct GraphLayout {
  std::vector<Box> boxes{};
  std::vector<Route> routes{};
  Point size{};
};

// A box's links leave it this far apart, the first `port_inset` from its left.
inline constexpr float port_inset = 18;
inline constexpr float port_spacing = 46;

// Box 0 is the entry, and stays at the origin's height. A box is widened if its links need it.
auto lay_out_graph(std::span<const Point> sizes, std::span<const Link> links) -> GraphLayout;

}  // namespace flambdascope::ui
