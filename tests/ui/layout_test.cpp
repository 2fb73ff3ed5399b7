#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "ui/layout/graph_layout.h"

namespace flambdascope::ui {
namespace {

auto lay_out(size_t count, const std::vector<Link>& links) -> GraphLayout {
  return lay_out_graph(std::vector<Point>(count, {120, 40}), links);
}

auto cuts(Point a, Point b, const Box& box) -> bool {
  return std::min(a.x, b.x) < box.right() && std::max(a.x, b.x) > box.corner.x &&
         std::min(a.y, b.y) < box.bottom() && std::max(a.y, b.y) > box.corner.y;
}

TEST(GraphLayout, KeepsSuccessorsInOrder) {
  const auto boxes = lay_out(5, {{0, 3}, {0, 1}, {0, 2}, {1, 4}, {2, 4}, {3, 4}}).boxes;
  EXPECT_LT(boxes[3].right(), boxes[1].corner.x);
  EXPECT_LT(boxes[1].right(), boxes[2].corner.x);
  EXPECT_GT(boxes[4].corner.y, boxes[1].bottom());
}

TEST(GraphLayout, PutsExitsBelowTheirLoops) {
  // 1 heads an outer loop that ends at 5, and 2 an inner one that ends at 4.
  const auto layout = lay_out(7, {{0, 1}, {1, 6}, {1, 2}, {2, 5}, {2, 3}, {3, 4}, {4, 2}, {5, 1}});
  EXPECT_GT(layout.boxes[5].corner.y, layout.boxes[4].bottom());
  EXPECT_GT(layout.boxes[6].corner.y, layout.boxes[5].bottom());
  EXPECT_TRUE(layout.routes[6].loops_back);
  EXPECT_LT(layout.routes[6].points[2].x, layout.routes[7].points[2].x);
}

TEST(GraphLayout, LeavesEarlierBoxesWhereTheyWere) {
  const auto before = lay_out(4, {{0, 1}, {0, 2}, {1, 3}, {2, 3}});
  const auto after = lay_out(6, {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 4}, {3, 5}});
  for (size_t box = 0; box < 4; ++box) EXPECT_EQ(before.boxes[box].corner, after.boxes[box].corner);
}

TEST(GraphLayout, KeepsAnUnreachedBoxInItsLayer) {
  const auto boxes = lay_out(4, {{0, 2}, {1, 3}, {2, 3}}).boxes;
  EXPECT_EQ(boxes[1].corner.y, boxes[2].corner.y);
}

TEST(GraphLayout, NeverDrawsThroughABox) {
  std::mt19937 random(7);
  for (int round = 0; round < 300; ++round) {
    const uint32_t count = 1 + random() % 14;
    std::vector<Link> links(random() % (2 * count));
    for (Link& link : links)
      link = {static_cast<uint32_t>(random() % count), static_cast<uint32_t>(random() % count)};
    const auto layout = lay_out(count, links);
    for (const Box& box : layout.boxes) {
      const auto overlaps = [&](const Box& other) {
        return cuts(other.corner, {other.right(), other.bottom()}, box);
      };
      ASSERT_EQ(std::ranges::count_if(layout.boxes, overlaps), 1) << round;
    }
    for (size_t link = 0; link < links.size(); ++link) {
      const auto& [points, loops_back] = layout.routes[link];
      ASSERT_TRUE(loops_back || points.front().y < points.back().y) << round;
      ASSERT_EQ(points.front().y, layout.boxes[links[link].from].bottom());
      for (size_t i = 1; i < points.size(); ++i) {
        ASSERT_TRUE(points[i].x == points[i - 1].x || points[i].y == points[i - 1].y) << round;
        for (const Box& box : layout.boxes) ASSERT_FALSE(cuts(points[i - 1], points[i], box)) << round;
      }
    }
  }
}

TEST(GraphLayout, SharesOneTrunkAmongManyLinksToOneBox) {
  constexpr uint32_t count = 50'000;
  std::vector<Link> links;
  for (uint32_t box = 0; box + 1 < count; ++box) links.insert(links.end(), {{box, box + 1}, {box, count}});
  EXPECT_LT(lay_out(count + 1, links).size.x, 400);
}

}  // namespace
}  // namespace flambdascope::ui
