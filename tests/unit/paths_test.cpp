// Following a client to a new address, and finding how wide its path is.
#include <gmock/gmock.h>

#include "common/net/route_check.hpp"
#include "common/net/size_search.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr Route home_route{{{{203, 0, 113, 7}}, 4000}};
constexpr Route cafe_route{{{{198, 51, 100, 1}}, 5000}};
constexpr Route strangers_route{{{{198, 51, 100, 2}}, 53}};

TEST(RouteCheck, MovesOnlyOnceTheNewPlaceHasEchoedItsToken) {
  RouteCheck check(home_route);
  EXPECT_FALSE(check.heard_from(home_route, 1));
  const std::uint64_t token = check.heard_from(cafe_route, 1).value();
  EXPECT_FALSE(check.heard_from(cafe_route, 1.05)) << "probes are rationed";
  EXPECT_EQ(check.heard_from(cafe_route, 1.2), token) << "an echo may take longer than the gap between them";
  EXPECT_FALSE(check.echoed(token + 1));
  EXPECT_EQ(check.route(), home_route);
  EXPECT_TRUE(check.echoed(token));
  EXPECT_EQ(check.route(), cafe_route);
}

TEST(RouteCheck, ATokenFromOnePlaceDoesNotAimSnapshotsAtAnother) {
  RouteCheck check(home_route);
  const std::uint64_t token = check.heard_from(cafe_route, 1).value();
  check.heard_from(strangers_route, 2);
  check.echoed(token);
  EXPECT_NE(check.route(), strangers_route);
}

struct SizeSearchTest : testing::Test {
  // Sends a snapshot every tick, and returns the size that has been settled on.
  std::size_t play(double seconds) {
    for (const double end_s = now_s + seconds; now_s < end_s; now_s += 1.0 / 30) {
      search.sent(std::min(snapshot_bytes, search.path_bytes() - 60));
      search.advance(now_s, 0.05, [&](std::size_t bytes) {
        probed_bytes += bytes;
        if (bytes <= widest_bytes && !random.chance(loss)) search.echoed(bytes);
      });
    }
    return search.path_bytes();
  }

  SizeSearch search;
  Random random{1};
  double now_s = 0;
  std::size_t snapshot_bytes = 2000;
  std::size_t widest_bytes = 1500;
  float loss = 0;
  std::size_t probed_bytes = 0;
};

TEST_F(SizeSearchTest, FollowsAPathThatNarrowsAndWidens) {
  widest_bytes = 900;
  EXPECT_EQ(play(1.2), 800);
  widest_bytes = 600;
  EXPECT_EQ(play(4.5), narrowest_path_bytes);
  widest_bytes = 1500;
  EXPECT_EQ(play(17), 1200);
}

TEST_F(SizeSearchTest, TakesNeitherABlackoutNorLossForNarrowness) {
  loss = 1;
  EXPECT_EQ(play(9), 1200);
  loss = 0.2f;
  for (int second = 0; second < 120; ++second) ASSERT_EQ(play(1), 1200);
}

TEST_F(SizeSearchTest, CostsNothingWhileSnapshotsAreSmallAndLittleAfter) {
  snapshot_bytes = 300;
  play(60);
  EXPECT_EQ(probed_bytes, 0);
  snapshot_bytes = 2000;
  play(60);
  EXPECT_LE(probed_bytes / 60, 400);
}

}  // namespace
}  // namespace fogline
