// The server decides: only legal flight and authorised commands change what a client is sent.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/support/reference.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// Sends each input many times over, for ticks near and far, with every field at an extreme or at random.
void cheat(Random& random, Controls extreme, Bytes honest, const Send& send) {
  for (int copy = 0; copy < 6; ++copy) {
    Input input = parse_input(honest).value();
    input.tick = static_cast<std::uint16_t>(input.tick + random.below(40));
    input.stamp = static_cast<std::uint16_t>(random.next());
    input.view_lag = Input::max_view_lag;
    input.count = Input::max_controls;
    input.controls.fill(extreme);
    if (random.chance(0.5f)) input.receipts.received = random.next();
    if (random.chance(0.2f)) input.receipts.first_sequence = static_cast<std::uint16_t>(random.next());
    send_input(send, input);
  }
  std::vector<std::uint8_t> junk(honest.begin(), honest.end());
  junk[random.below(junk.size())] = static_cast<std::uint8_t>(random.next());
  send(Channel::state, junk);
}

RC_GTEST_PROP(ServerDecides, ACheatGainsNoSpeedAndNoSight, (std::uint64_t seed)) {
  Random random(seed);
  Match match({.setup = "fog " + random_fog_change(random), .seed = seed});
  Seat& cheater = match.join("cheater");
  match.must(
      fmt::format("teleport cheater 0 {} 0; spawn drones 40 near cheater", random.chance(0.5f) ? 0 : 2000));
  const auto any_end = [&] { return control_axis(static_cast<float>(random.below(3)) - 1); };
  const Controls extreme{127, any_end(), any_end(), any_end(), any_end(), true};
  const auto weather = match.server.weather.published();
  cheater.tamper = [&](Channel channel, Bytes bytes, const Send& send) {
    channel == Channel::state ? cheat(random, extreme, bytes, send) : send(channel, bytes);
  };
  for (const char* command :
       {"fog off", "fog thinner", "fog for cheater none", "set fog_epsilon 0.0001",
        "teleport cheater 9 999 9", "op cheater", "fog fade 1 none", "fog preset clear",
        "set fog_light_scale 16", "set terrain_culling 0", "set load_fog 0", "exec x"}) {
    cheater.session().command(command);
  }

  std::string leak;
  Craft before = match.pilot(cheater).craft;
  float fastest_mps = 0;
  float fastest_dps = 0;
  match.after_tick = [&] {
    leak += leak_in_view(match, cheater);
    const Craft& craft = match.pilot(cheater).craft;
    const vec3 turn = turn_between(before.angles_deg(), craft.angles_deg());
    fastest_mps = std::max(fastest_mps, glm::distance(before.position_m(), craft.position_m()) * 30);
    fastest_dps = std::max({fastest_dps, std::abs(turn.x) * 30, std::abs(turn.y) * 30});
    before = craft;
  };
  match.play(3);
  RC_ASSERT(leak.empty());
  RC_ASSERT(fastest_mps > 0 && fastest_mps <= 120.01f);
  RC_ASSERT(match.server.settings.terrain_culling == 1 && match.server.settings.load_fog == 1);
  RC_ASSERT(fastest_dps <= 90.01f);
  RC_ASSERT(match.server.weather.published(match.pilot(cheater).id)->strings == weather->strings);
}

TEST(ServerDecides, WithholdingAcknowledgementsKeepsNoOlderRange) {
  Match match({"fog none"});
  Seat& cheater = match.join("cheater");
  match.must("teleport cheater 0 2000 0; spawn drones 30 3000 2000 0 500");
  match.play(1);
  ASSERT_EQ(cheater.session().replica().size(), 30);
  cheater.tamper = [](Channel, Bytes, const Send&) {};
  match.must("fog range 200");
  match.play(0.1);
  EXPECT_EQ(cheater.session().replica().size(), 0);

  ASSERT_TRUE(match.play_until([&] { return cheater.session().ended().has_value(); }, 11));
  EXPECT_EQ(cheater.session().ended(), "you stopped answering");
}

// The client takes in every snapshot, and reports one in `one_in` as received.
void belittle(Seat& seat, int one_in) {
  seat.tamper = [one_in](Channel channel, Bytes bytes, const Send& send) {
    if (channel != Channel::state) {
      send(channel, bytes);
      return;
    }
    Input input = parse_input(bytes).value();
    for (int i = 0; i < input.receipts.count; ++i)
      input.receipts.received[i] = (input.receipts.first_sequence + i) % one_in == one_in - 1;
    send_input(send, input);
  };
}

TEST(ServerDecides, AClientThatReportsEverySnapshotAsLostIsDropped) {
  Match match;
  Seat& liar = match.join("liar");
  belittle(liar, 60'000);
  match.play(9);
  EXPECT_EQ(liar.session().ended(), std::nullopt);
  match.play(2);
  EXPECT_EQ(liar.session().ended(), "you stopped answering");
}

TEST(ServerDecides, AClientThatReportsFewSnapshotsCannotRunUpIds) {
  Match match({"fog none"});
  Seat& liar = match.join("liar");
  liar.frame_s = 1.0 / 30;
  belittle(liar, 200);
  match.must("spawn drones 6000");
  match.play(1.5);
  match.must("set max_rate 4000");
  for (int second = 0; second < 8; ++second) {
    match.must("despawn; spawn drones 5000");
    match.play(1);
    const std::span ids = match.player(liar).view.sightings();
    EXPECT_TRUE(ids.size() <= 4000 || std::ranges::none_of(ids.subspan(4000), &Viewshed::Sighting::in_view));
    EXPECT_LE(ids.size(), 6000);
  }
}

TEST(ServerDecides, AnOperatorCannotMakeACrowdThatNoFogCouldThin) {
  Match match({"fog range 100"});
  Seat& pilot = match.join("pilot");
  match.must("op pilot");
  EXPECT_THAT(match.ask(pilot, "spawn drones 100000 6000 3000 0 100"),
              HasSubstr("at most 4000 drones within 200 m"));
  EXPECT_EQ(match.ask(pilot, "spawn drones 3000 6000 3000 0 100"), "spawned 3000 drones");
  EXPECT_THAT(match.ask(pilot, "spawn drones 3000 6000 3000 50 100"), StartsWith("error:"));
  EXPECT_EQ(match.ask(pilot, "spawn drones 5000 6000 3000 0 2000"), "spawned 5000 drones");
}

TEST(ServerDecides, TheFogKeysNeedTheRightsThatTheAdminChose) {
  Match match;
  Seat& pilot = match.join("pilot");
  EXPECT_THAT(match.ask(pilot, "fog toggle"),
              HasSubstr("only operators may use 'fog toggle'; ask the admin to 'op' you"));
  EXPECT_THAT(match.ask(pilot, "fog"), StartsWith("fog exp 0.004"));

  match.must("set fog_keys all");
  EXPECT_THAT(match.ask(pilot, "fog thicker"), StartsWith("fog exp 0.005"));
  EXPECT_THAT(match.ask(pilot, "fog none"), StartsWith("error: only operators"));

  match.must("set fog_keys none; op pilot");
  EXPECT_THAT(match.ask(pilot, "fog thinner"), StartsWith("error:"));
  EXPECT_THAT(match.ask(pilot, "fog exp 0.01"), StartsWith("fog exp 0.01"));
}

TEST(ServerDecides, OnePlayersOwnFogChangesNobodyElses) {
  Match match({"fog range 1000; spawn marker 0 2000 -600"});
  Seat& ada = match.join("ada");
  Seat& bo = match.join("bo");
  match.must("teleport ada 0 2000 0; teleport bo 10 2000 0; fog for ada range 200");
  match.play(0.5);
  EXPECT_NEAR(ada.scene().fog.range_m, 200, 0.01);
  EXPECT_NEAR(bo.scene().fog.range_m, 1000, 0.01);
  EXPECT_EQ(ada.seen(Kind::marker).size(), 0);
  EXPECT_EQ(bo.seen(Kind::marker).size(), 1);

  match.must("fog for ada reset");
  match.play(0.5);
  EXPECT_EQ(ada.seen(Kind::marker).size(), 1);
}

TEST(ServerDecides, AChangeAppliesOnTheNextTick) {
  Match match({"fog exp 0; spawn marker 8000 2000 8000"});
  Seat& pilot = match.join("pilot");
  EXPECT_EQ(match.player(pilot).view.size(), 1);
  match.must("fog exp2 0.01");
  match.tick();
  EXPECT_EQ(match.player(pilot).view.size(), 0);
}

}  // namespace
}  // namespace fogline
