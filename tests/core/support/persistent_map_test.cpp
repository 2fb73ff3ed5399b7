#include "support/persistent_map.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "support/recursion.h"
#include "support/store.h"

namespace flambdascope {
namespace {

TEST(PersistentMap, EveryVersionAgreesWithACopiedMap) {
  std::mt19937 random(1);
  MapArena arena;
  std::vector<std::pair<PersistentMap, std::map<uint32_t, uint32_t>>> versions(1);
  for (uint32_t value = 0; value < 600; ++value) {
    auto next = versions[versions.size() - 1 - (random() % std::min<size_t>(versions.size(), 3))];
    const uint32_t key = (random() % 100) | (static_cast<uint32_t>(random() % 2) << 30U);
    arena.set(next.first, key, value);
    next.second[key] = value;
    versions.push_back(next);
  }
  for (const auto& [map, expected] : versions) {
    std::map<uint32_t, uint32_t> listed;
    arena.for_each(map, [&](uint32_t key, uint32_t value) { listed[key] = value; });
    ASSERT_EQ(listed, expected);
    for (uint32_t key = 0; key < 100; ++key) {
      ASSERT_EQ(arena.find(map, key),
                expected.contains(key) ? std::optional(expected.at(key)) : std::nullopt);
    }
  }
}

TEST(Pool, RunsStayWhereTheyAreAndACopyIsItsOwn) {
  Pool<int> pool;
  const auto small = pool.add({1, 2, 3});
  const int* const address = pool[small].data();
  const auto large = pool.add(std::vector<int>(5000, 7));
  EXPECT_EQ(pool[small].data(), address);

  Pool<int> copy = pool;
  copy[small][0] = 9;
  EXPECT_EQ(pool[small][0], 1);
  EXPECT_EQ(std::ranges::count(copy[large], 7), 5000);
}

auto sum_to(int64_t n, int64_t failing_at) -> Recursion<int64_t> {
  if (n == failing_at) throw std::range_error("as asked");
  if (n == 0) co_return 0;
  const int64_t rest = co_await sum_to(n - 1, failing_at);
  co_return n + rest;
}

TEST(Recursion, GoesDeeperThanTheCallStack) { EXPECT_EQ(sum_to(300'000, -1).run(), 45'000'150'000); }
TEST(Recursion, LetsAnExceptionOut) { EXPECT_THROW(sum_to(300'000, 5).run(), std::range_error); }

}  // namespace
}  // namespace flambdascope
