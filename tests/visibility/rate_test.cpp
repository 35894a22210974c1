// When there is more to say than `max_rate` has room for.
#include <gtest/gtest.h>

#include "tests/support/brawl.hpp"
#include "tests/support/referee.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

// The client's worst error among entities within a distance, and among those last sent by a tick.
float worst_error_px(Match& match, Seat& seat, float within_m, Tick sent_by = INT64_MAX) {
  const Replica& replica = seat.session().replica();
  const std::span sightings = match.player(seat).view.sightings();
  float worst = 0;
  for (ViewId id = 0; id < replica.entities().size() && id < sightings.size(); ++id) {
    if (!sightings[id].in_view() || !replica.entities()[id].present) continue;
    if (replica.entities()[id].motion.tick > sent_by) continue;
    const vec3 truth = match.server.world.entities().bodies()[sightings[id].body].position;
    const float distance_m = glm::distance(truth, match.pilot(seat).craft.position_m());
    if (distance_m > within_m) continue;
    worst = std::max(
        worst, glm::distance(replica.position_m(id, replica.tick()), truth) / distance_m * pixels_per_radian);
  }
  return worst;
}

// Plays a tick, and hands the client its snapshot at once, so that the two can be compared.
void tick_in_step(Match& match, Seat& seat) {
  match.tick();
  seat.down.deliver(match.now_s(), std::bind_front(&GameClient::receive, &*seat.client));
}

TEST(Rate, ThousandsInViewFitTheMtuAndTheRateAndAllBecomeKnown) {
  for (const std::size_t datagram_bytes : {min_datagram_bytes, max_datagram_bytes}) {
    Match match({"set terrain_culling 0; fog none; spawn drones 5000"});
    Seat& pilot = match.join("pilot", {.delay_s = 0.05, .datagram_bytes = datagram_bytes});
    pilot.frame_s = 1.0 / 30;
    for (int second = 0; second < 5; ++second) {
      const std::size_t before = pilot.bytes_sent_to;
      match.play(1);
      EXPECT_LE(pilot.bytes_sent_to - before, 64'000);
    }
    EXPECT_LE(pilot.largest_payload, datagram_bytes);
    EXPECT_EQ(pilot.session().replica().size(), 5000);
  }
}

TEST(Rate, WhenItIsTheLimitNearCraftStayAccurateAndNoneStarves) {
  Match match(
      {"set terrain_culling 0; fog none; set max_rate 20000; spawn drones 3000; spawn drones 10 0 2000 0 "
       "300"});
  Seat& pilot = match.join("pilot");
  pilot.frame_s = 1.0 / 30;
  match.must("teleport pilot 0 2000 0");
  match.play(8);
  for (int tick = 0; tick < 15 * 30; ++tick) {
    tick_in_step(match, pilot);
    ASSERT_LE(worst_error_px(match, pilot, 300), 1);
  }
  EXPECT_GT(worst_error_px(match, pilot, 20'000), 1);
  EXPECT_LE(worst_error_px(match, pilot, 20'000, match.server.world.tick() - 8 * 30), 1.5f);
}

TEST(Rate, FogLiftingAndClosingAgainStallsNothing) {
  Match match({"set terrain_culling 0; fog range 200; spawn drones 8000; spawn drones 5 0 2000 0 150"});
  Seat& pilot = match.join("pilot");
  pilot.frame_s = 1.0 / 30;
  match.must("teleport pilot 0 2000 0");
  match.play(0.5);
  std::size_t most_known = 0;
  for (int tick = 0; tick < 150; ++tick) {
    if (tick == 0) match.must("fog none");
    if (tick == 120) match.must("fog range 200");
    tick_in_step(match, pilot);
    ASSERT_EQ(pilot.session().replica().tick(), match.server.world.tick());
    ASSERT_LE(worst_error_px(match, pilot, 150), 1.5f) << tick;
    most_known = std::max(most_known, pilot.session().replica().size());
  }
  EXPECT_EQ(most_known, 8005);
  EXPECT_EQ(pilot.session().replica().size(), 5);
}

struct Limits {
  int max_rate;
  int tick_rate;
};

// A pilot on a 150 ms link that loses a little, in the open sky beside others who never stop firing.
class RationedFight : public testing::TestWithParam<Limits> {
 protected:
  RationedFight()
      : match({fmt::format("set max_rate {}; set tick_rate {}", GetParam().max_rate, GetParam().tick_rate)}),
        referee(match, "pilot", {.delay_s = 0.075, .loss = 0.05f, .most_spoiled_in_a_row = 2}) {
    referee.within_budget = false;
    referee.seat.frame_s = 1.0 / 30;
    match.must("teleport pilot 0 2000 0");
  }

  void start_firing(int pilots) {
    brawl.emplace(match, pilots, Ball{open_sky, 300}, 1);
    for (Pilot* pilot : brawl->pilots) pilot->armed = true;
    match.before_tick = [this] { brawl->steer(); };
    match.before_publishing = [this] { brawl->herd(); };
  }

  // Whether a craft that appears this far off is drawn within a second, and is gone within a second of
  // leaving.
  void expect_a_visitor_to_come_and_go(float apart_m) {
    World& world = match.server.world;
    Pilot& visitor = world.add_pilot("visitor", false);
    world.teleport(visitor, Craft::placed(world.terrain(), open_sky + vec3(apart_m, 0, 0)));
    EXPECT_TRUE(match.play_until([&] { return referee.drawn(visitor) != nullptr; }, 1));
    world.remove_pilot(visitor.id);
    match.play(1);
    for (const SceneEntity& craft : referee.seat.seen(Kind::craft)) EXPECT_NE(craft.look.name, "visitor");
  }

  Match match;
  Referee referee;
  std::optional<Brawl> brawl;
};

TEST_P(RationedFight, ShotsKeepNoCraftFromArrivingOrFromStayingInPlace) {
  start_firing(8);
  match.play(3);
  expect_a_visitor_to_come_and_go(400);
  expect_a_visitor_to_come_and_go(1500);
  EXPECT_FALSE(referee.seat.seen(Kind::shot).empty());
  int in_place = 0;
  for (const Pilot* pilot : brawl->pilots) {
    const SceneEntity* craft = referee.drawn(*pilot);
    const vec3 then = pilot->position_at(static_cast<Tick>(referee.seat.client->draw_time()));
    in_place += craft != nullptr && glm::distance(craft->position, then) < 10 ? 1 : 0;
  }
  EXPECT_GE(in_place, 7);  // one may just have been put back in the ring
  EXPECT_EQ(referee.verdict(), "");
}

TEST_P(RationedFight, AQueueOfDronesHoldsUpNeitherACraftNorAShotNorADeparture) {
  match.must("spawn drones 2000 0 2300 0 600");
  start_firing(2);
  match.play(2);
  expect_a_visitor_to_come_and_go(400);
  EXPECT_FALSE(referee.seat.seen(Kind::shot).empty());
  EXPECT_EQ(referee.verdict(), "");
}

TEST_P(RationedFight, MoreDronesCloseByThanAViewCanHoldKeepNoPilotOut) {
  match.must("spawn drones 4500 0 2000 0 300");
  match.play(1);
  expect_a_visitor_to_come_and_go(400);
}

TEST_P(RationedFight, NoGhostsGatherAmongAHundredWhoFire) {
  start_firing(100);
  match.play(GetParam().tick_rate > 60 ? 3 : 5);
  EXPECT_GT(referee.departures, 1000);
  EXPECT_LT(referee.seat.session().replica().size(), match.player(referee.seat).view.size() + 750);
  EXPECT_EQ(referee.verdict(), "");
}

INSTANTIATE_TEST_SUITE_P(AtEachLimit, RationedFight,
                         testing::Values(Limits{4000, 30}, Limits{4000, 50}, Limits{4000, 120},
                                         Limits{12'000, 120}, Limits{64'000, 30}),
                         [](const auto& limits) {
                           return fmt::format("{}_at_{}", limits.param.max_rate, limits.param.tick_rate);
                         });

TEST(Rate, HalfOfAFullViewLeavesWithinASecondAtTheLowestRate) {
  Match match({"fog none; set terrain_culling 0; spawn drones 3400"});
  Seat& pilot = match.join("pilot", {.delay_s = 0.075});
  pilot.frame_s = 1.0 / 30;
  match.must("teleport pilot -6000 2000 0");
  match.play(3);
  ASSERT_EQ(pilot.session().replica().size(), 3400);

  // Ids went to the nearest first, so from somewhere else those that leave are scattered among those that
  // stay.
  match.must("set max_rate 4000; teleport pilot 0 2000 6000; fog range 8000");
  match.play(1);
  EXPECT_NEAR(pilot.session().replica().size(), 1700, 500);
  EXPECT_NEAR(pilot.session().replica().size(), match.player(pilot).view.size(), 20);
}

TEST(Rate, AFadeOfThirtyTwoBanksCostsNextToNothingAndSkipsNoSnapshot) {
  for (const int tick_rate : {30, 120}) {
    Match match({fmt::format("set max_rate 4000; set tick_rate {}", tick_rate)});
    Referee referee(match, "pilot", {.delay_s = 0.125});
    referee.within_budget = false;
    Random random(1);
    for (std::size_t i = 0; i < max_fog_banks; ++i) {
      match.must(
          fmt::format("fog bank {} 123.456 0.0123", words_of(open_sky + random_direction(random) * 999.0f)));
      match.play(0.1);
    }
    match.play(1);

    Tick last_sent = match.server.world.tick();
    Tick longest_gap = 0;
    referee.seat.on_sent = [&](Channel, Bytes) {
      longest_gap = std::max(longest_gap,
                             match.server.world.tick() - std::exchange(last_sent, match.server.world.tick()));
    };
    referee.within_budget = true;
    const auto bytes_after = [&](const std::string& commands) {
      const std::size_t before = referee.seat.bytes_sent_to;
      match.must(commands);
      match.play(3.5);
      return referee.seat.bytes_sent_to - before;
    };
    const std::size_t steady_bytes = bytes_after("fog");
    EXPECT_LT(bytes_after("fog fade 3 preset mist"), steady_bytes + 1000);
    EXPECT_LE(longest_gap, tick_rate / 30);
    EXPECT_EQ(referee.seat.session().replica().configstrings(), match.server.weather.published()->strings);
    EXPECT_EQ(referee.verdict(), "");
  }
}

TEST(Rate, OneMoreBankCostsTheBytesOfOneBank) {
  Match match;
  Seat& pilot = match.join("pilot");
  for (int i = 0; i < 31; ++i) match.must(fmt::format("fog bank {} 100.25 200.5 300.125 0.0123", 100 * i));
  for (const char* change : {"fog bank 1 2 3 400 0.5", "fog off", "fog on", "fog fade 10 range 300"}) {
    match.play(1);
    pilot.largest_payload = 0;
    match.must(change);
    match.play(0.5);
    EXPECT_LT(pilot.largest_payload, 110) << change;
  }
}

TEST(Rate, AViewShrinksAfterACrowdAndWhatStaysNeverBlinks) {
  Match match({"fog none; set terrain_culling 0; spawn drones 3000"});
  Referee referee(match, "pilot", link_budget);
  referee.within_budget = false;
  referee.seat.frame_s = 1.0 / 30;
  match.play(2);
  Pilot& latecomer = match.server.world.add_pilot("latecomer", false);
  latecomer.controls = {.forward = 60, .yaw = 60};
  ASSERT_TRUE(match.play_until([&] { return referee.drawn(latecomer) != nullptr; }, 2));
  const std::uint32_t key = referee.drawn(latecomer)->key;
  match.must("despawn");
  match.play(1);
  referee.within_budget = true;
  match.play(4);
  EXPECT_LT(match.player(referee.seat).view.sightings().size(), 40);
  ASSERT_NE(referee.drawn(latecomer), nullptr);
  EXPECT_EQ(referee.drawn(latecomer)->key, key);
  EXPECT_EQ(referee.verdict(), "");
}

}  // namespace
}  // namespace fogline
