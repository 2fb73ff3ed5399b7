#include "ui/panels/backdrop.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace flambdascope::ui {
namespace {

TEST(Backdrop, CoversEachPointOutsideTheHolesOnce) {
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<float>(random() % 24) - 2; };
  for (int round = 0; round < 200; ++round) {
    std::vector<ImRect> holes(random() % 6);
    for (ImRect& hole : holes) hole = {coordinate(), coordinate(), coordinate(), coordinate()};
    const auto parts = area_around({0, 0, 20, 20}, holes);
    for (int x = 0; x < 20; ++x) {
      for (int y = 0; y < 20; ++y) {
        const ImVec2 point(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F);
        const auto has_point = [&](const ImRect& area) { return area.Contains(point); };
        ASSERT_EQ(std::ranges::count_if(parts, has_point), std::ranges::any_of(holes, has_point) ? 0 : 1);
      }
    }
  }
}

}  // namespace
}  // namespace flambdascope::ui
