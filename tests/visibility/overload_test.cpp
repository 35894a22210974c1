// Overload closes the fog. The ticks' costs come from a model, so nothing here depends on this machine's
// speed.
#include <gmock/gmock.h>

#include "tests/support/referee.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;

constexpr double tick_s = 1.0 / 30;

// Viewers and bodies spread evenly over the world.
struct Crowd {
  Crowd(int viewer_count, int body_count) {
    Random random(1);
    const auto anywhere = [&] { return vec3(random.between(-8000, 8000), 500, random.between(-8000, 8000)); };
    for (int i = 0; i < viewer_count; ++i) watchers.push_back({anywhere(), 800, 2});
    for (int i = 0; i < body_count; ++i) bodies.push_back({anywhere(), 8, 4, 1});
  }

  void set_range(float range_m) {
    for (Watcher& watcher : watchers) watcher.wanted_range_m = range_m;
  }

  // Returns the limit on each tick.
  std::vector<float> play(double seconds) {
    std::vector<float> limits_m;
    for (int tick = 0; tick < seconds * 30; ++tick) {
      limits_m.push_back(limit.update(watchers, bodies, tick_s));
      const double share = std::min(
          std::numbers::pi * std::pow(std::min(limits_m.back(), watchers[0].wanted_range_m) / 16'000, 2),
          1.0);
      const double replication_s = share * static_cast<double>(watchers.size() * bodies.size()) * pair_s;
      limit.account({other_s + replication_s, replication_s});
      overruns += other_s + replication_s > tick_s ? 1 : 0;
    }
    return limits_m;
  }

  std::vector<Watcher> watchers;
  std::vector<Body> bodies;
  LoadLimit limit;
  double pair_s = 30e-9;
  double other_s = 0.005;
  int overruns = 0;
};

TEST(LoadLimit, CatchesALiftedFogBeforeItOverrunsATickAndThenHoldsStill) {
  Crowd crowd(1000, 15'000);
  EXPECT_EQ(crowd.play(1).back(), unlimited_m);
  crowd.set_range(unlimited_m);
  EXPECT_LT(crowd.play(10).front(), 3000);
  const auto [least_m, most_m] = std::ranges::minmax(crowd.play(20));
  EXPECT_EQ(least_m, most_m);
  EXPECT_GT(least_m, 1500);
  EXPECT_EQ(crowd.overruns, 0);

  crowd.set_range(800);
  EXPECT_EQ(crowd.play(0.1).back(), unlimited_m);
}

TEST(LoadLimit, ClosesWithinAFewTicksWhenTicksRunOverAndOpensSlowly) {
  Crowd crowd(1000, 15'000);
  crowd.set_range(1500);
  crowd.play(1);
  crowd.pair_s *= 6;
  const float closed_m = crowd.play(3).back();
  EXPECT_LT(closed_m, 1000);
  EXPECT_LE(crowd.overruns, 8);

  crowd.pair_s /= 6;
  const std::vector<float> opening_m = crowd.play(12);
  EXPECT_TRUE(std::ranges::is_sorted(opening_m));
  EXPECT_LT(opening_m[30], 1.2f * closed_m);
  EXPECT_EQ(opening_m.back(), unlimited_m);
}

TEST(LoadLimit, DoesNotHuntAtTheEdgeOfADistantCrowd) {
  Random random(1);
  const std::vector<Watcher> watchers(100, {{}, unlimited_m, 2});
  std::vector<Body> crowd(20'000);
  for (Body& body : crowd) body = {{random.between(4800, 5200), 0, 0}, 0, 4, 1};
  LoadLimit limit;
  float limit_m = unlimited_m;
  int closings = 0;
  for (int tick = 0; tick < 60 * 30; ++tick) {
    const float before_m = std::exchange(limit_m, limit.update(watchers, crowd, tick_s));
    closings += tick > 60 && limit_m < before_m ? 1 : 0;
    const double replication_s = 0.1 * std::clamp((limit_m - 4800) / 400, 0.0f, 1.0f);
    limit.account({0.002 + replication_s, replication_s});
  }
  EXPECT_EQ(closings, 0);
  EXPECT_NEAR(limit_m, 4900, 25);
}

TEST(LoadLimit, TogglingTheFogOnASlowMachineOverrunsOnlyTheFirstTime) {
  Crowd crowd(1000, 15'000);
  crowd.pair_s = 120e-9;
  for (int toggle = 0; toggle < 10; ++toggle) {
    if (toggle == 2) crowd.overruns = 0;
    crowd.set_range(toggle % 2 == 0 ? unlimited_m : 300);
    crowd.play(0.5);
  }
  EXPECT_EQ(crowd.overruns, 0);
}

TEST(LoadLimit, LeavesTheFogAloneWhenReplicationIsNotTheCause) {
  Crowd starved(16, 1000);
  starved.set_range(unlimited_m);
  starved.pair_s = 1e-4;
  EXPECT_EQ(std::ranges::min(starved.play(2)), unlimited_m);

  Crowd busy_elsewhere(1000, 15'000);
  busy_elsewhere.other_s = 0.1;
  EXPECT_EQ(std::ranges::min(busy_elsewhere.play(2)), unlimited_m);
}

TEST(LoadLimit, BoundsMemoryOnAMachineThatHasTimeForAnything) {
  Crowd crowd(256, 179'000);
  crowd.pair_s = 0;
  crowd.set_range(unlimited_m);
  EXPECT_LT(crowd.play(15).back(), 2600);  // which is under four million pairs
}

TEST(Overload, IsDrawnAsFogForEveryoneAndSaidEverywhere) {
  Match match({"fog range 300; set terrain_culling 0; spawn drones 12000"});
  Referee referee(match, "pilot");
  referee.within_budget = false;
  Seat& pilot = referee.seat;
  for (int i = 0; i < 7; ++i) match.connect({}).frame_s = 0.1;
  Seat& favourite = match.join("favourite");
  pilot.frame_s = favourite.frame_s = 0.1;
  match.before_tick = [&] { match.server.account({0.2, 0.19}); };
  match.must("fog none; fog for favourite linear 10 90000");
  match.play(0.8);

  const float limit_m = pilot.client->range_limit_m();
  EXPECT_LT(limit_m, 8000);
  EXPECT_NEAR(pilot.scene().fog.range_m, limit_m, 1);
  EXPECT_NEAR(favourite.scene().fog.range_m, favourite.client->range_limit_m(), 1);
  EXPECT_TRUE(pilot.was_told("the server is overloaded, so the range of view is limited"));
  EXPECT_THAT(match.log, testing::Contains(HasSubstr("overloaded")));
  EXPECT_THAT(match.run("status"), HasSubstr("the range is limited because the server is overloaded"));
  EXPECT_THAT(match.run("status json"),
              HasSubstr(fmt::format("\"range_limit\":{}", match.server.weather.range_limit_m())));

  match.must("set load_fog 0");
  match.play(0.4);
  EXPECT_EQ(pilot.scene().fog.range_m, unlimited_m);
  EXPECT_THAT(match.run("status json"), HasSubstr("\"range_limit\":null"));
  EXPECT_EQ(referee.verdict(), "");
}

}  // namespace
}  // namespace fogline
