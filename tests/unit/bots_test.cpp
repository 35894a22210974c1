#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/match.hpp"
#include "tests/support/newcomer.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

struct Engagements {
  float median_m = 0;
  int blind_shots = 0;
  int kills = 0;
  int deaths = 0;
};

Engagements bot_match(float range_m, std::uint64_t seed,
                      const std::function<Terrain(const Map&)>& terrain = low_hills) {
  Match match(
      {fmt::format("mode dogfight; set score_limit 0; fog range {}; bots 8", range_m), seed, false, terrain});
  const World& world = match.server.world;
  std::vector<float> distances;
  Engagements result;
  std::map<PilotId, float> nearest_m;
  match.before_tick = [&] {
    for (const Pilot* bot : world.pilots()) {
      nearest_m[bot->id] = INFINITY;
      for (const Pilot* other : world.pilots()) {
        if (other != bot)
          nearest_m[bot->id] =
              std::min(nearest_m[bot->id], glm::distance(bot->craft.position_m(), other->craft.position_m()));
      }
    }
  };
  match.after_tick = [&] {
    for (const Pilot* bot : world.pilots()) {
      if (!bot->alive() || !bot->armed || !bot->controls.fire) continue;
      distances.push_back(nearest_m[bot->id]);
      // A gun's flash shows twice as far, and a bot flies on a little between looks.
      result.blind_shots += nearest_m[bot->id] > 2 * range_m + 50 ? 1 : 0;
    }
  };
  match.play(120);
  for (const Pilot* bot : world.pilots()) {
    result.kills += bot->score;
    result.deaths += bot->deaths;
  }
  std::ranges::sort(distances);
  result.median_m = distances.at(distances.size() / 2);
  return result;
}

TEST(Bots, FightCloserAsTheFogThickensAndNeverShootBlind) {
  float last_m = INFINITY;
  for (const float range_m : {1600.0f, 300.0f, 120.0f}) {
    float mean_m = 0;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const Engagements fights = bot_match(range_m, seed);
      EXPECT_EQ(fights.blind_shots, 0);
      EXPECT_GT(fights.kills, 0);
      mean_m += fights.median_m / 3;
    }
    fmt::print("range {} m: bots fire from {:.0f} m\n", range_m, mean_m);
    EXPECT_LT(mean_m, 0.9f * std::exchange(last_m, mean_m));
  }
}

TEST(Bots, KeepOffRealMountains) {
  const Engagements fights = bot_match(1000, 1, generate_terrain);
  EXPECT_GT(fights.kills, 3);
  EXPECT_LE(fights.deaths - fights.kills, 1);
}

TEST(Bots, LetANewcomerOnTheKeyboardFindAFightSoonAndWinSome) {
  int kills = 0;
  int deaths = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Match match({"mode dogfight; set score_limit 0; bots 4", seed, false, generate_terrain});
    Seat& seat = match.join("newcomer");
    Newcomer newcomer(seed);
    seat.on_frame = [&] { seat.stick = newcomer.fly(*seat.client); };
    EXPECT_TRUE(match.play_until(
        [&] { return match.pilot(seat).hits > 0 || match.pilot(seat).health < full_health; }, 20))
        << seed;
    match.play(180);
    kills += match.pilot(seat).score;
    deaths += match.pilot(seat).deaths;
  }
  fmt::print("the newcomer shot down {} and was shot down {} times\n", kills, deaths);
  EXPECT_GT(kills, deaths);
  EXPECT_GT(deaths, 0);
}

}  // namespace
}  // namespace fogline
