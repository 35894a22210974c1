// What each tool gives, what it costs, and that it tells nobody more than that.
#include <gmock/gmock.h>
#include <set>

#include "tests/support/referee.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Range : Match {
  explicit Range(const std::string& setup, std::function<Terrain(const Map&)> terrain = low_hills)
      : Match({.setup = setup, .terrain = std::move(terrain)}) {}

  // The pilot faces along -Z.
  Seat& add(const std::string& name, const std::string& place, LinkQuality link = {}) {
    Seat& seat = join(name, link);
    must(fmt::format("teleport {} {} 0 0", name, place));
    pilot(seat).armed = true;
    play(0.7);
    return seat;
  }

  static std::vector<std::string_view> sent_to(Seat& seat) {
    std::vector<std::string_view> names;
    const Replica& replica = seat.session().replica();
    for (ViewId id = 0; id < replica.entities().size(); ++id) {
      if (replica.entities()[id].present) names.push_back(traits(replica.look(id).kind).name);
    }
    std::ranges::sort(names);
    return names;
  }

  // Plays a missile out, and says whether it hit.
  bool missile_hits(Seat& target) {
    pilot(target).struck_from_deg.reset();
    return play_until([&] { return pilot(target).struck_from_deg.has_value(); }, 5);
  }
};

TEST(Fumes, TrailFromADamagedCraftAndAreSeenNoFurtherThanItIs) {
  Range range("fog range 500");
  Seat& near = range.add("near", "400 2000 0");
  Seat& far = range.add("far", "-700 2000 0");
  range.pilot(range.add("pilot", "0 2000 0")).health = fumes_health;
  range.play(0.3);
  EXPECT_THAT(Range::sent_to(near), ElementsAre("craft", "fumes"));
  EXPECT_THAT(Range::sent_to(far), IsEmpty());
}

TEST(Energy, AHeldGunSettlesAtFourShotsASecondAndAPressThatCannotBePaidIsRefused) {
  Range range("");
  Seat& pilot = range.add("pilot", "0 2000 0", link_budget);
  int shots = 0;
  ToolSet refused;
  pilot.on_frame = [&] {
    shots += pilot.client->feedback().used.has(Tool::gun) ? 1 : 0;
    refused = refused.with(pilot.client->feedback().refused);
  };
  pilot.stick.fire = true;
  range.play(10);
  shots = 0;
  range.play(5);
  EXPECT_NEAR(shots, 20, 1);

  pilot.client->press(Tool::smoke);
  range.play(1);
  EXPECT_EQ(refused, ToolSet::of({Tool::smoke}));
  EXPECT_THAT(Range::sent_to(pilot), IsEmpty());
  pilot.stick = {};
  range.play(7);
  EXPECT_EQ(pilot.client->energy(), full_energy);
}

TEST(Boost, IsPredictedReachesItsSpeedAndShowsThroughTheFog) {
  Range range("fog range 500");
  Seat& watcher = range.add("watcher", "800 2000 -300");
  Seat& pilot = range.add("pilot", "0 2000 0", link_budget);
  pilot.stick.boost = true;
  range.play(0.1);
  EXPECT_GT(glm::length(pilot.scene().own.velocity), 10);
  EXPECT_EQ(range.pilot(pilot).craft.velocity_mps(), vec3(0));
  range.play(3);
  EXPECT_NEAR(glm::length(range.pilot(pilot).craft.velocity_mps()), 159.5, 0.5);
  EXPECT_THAT(Range::sent_to(watcher), ElementsAre("exhaust"));
}

TEST(Gun, ItsFlashShowsThroughTheFogAndThenGoes) {
  Range range("fog range 500");
  Seat& watcher = range.add("watcher", "800 2000 0");
  Seat& pilot = range.add("pilot", "0 2000 0");
  pilot.stick.fire = true;
  range.play(0.5);
  EXPECT_THAT(Range::sent_to(watcher), ElementsAre("flash"));
  pilot.stick = {};
  range.play(0.7);
  EXPECT_THAT(Range::sent_to(watcher), IsEmpty());
}

TEST(Ping, FindsWhatNoHillHidesAndIsHeardHalfAsFarAgain) {
  Range range("fog range 600", walled_bowl);
  Seat& sender = range.add("sender", "1100 300 0");
  Seat& found = range.add("found", "10 310 20");
  Seat& walled = range.add("walled", "2200 300 0");
  Seat& hearer = range.add("hearer", "-600 300 0");
  Seat& deaf = range.add("deaf", "-800 300 0");
  range.must("fog for found range 100; fog for hearer range 100; fog for deaf range 100");
  sender.client->press(Tool::ping);
  range.play(0.5);
  range.must("teleport found 10 600 20");
  range.play(1);

  ASSERT_THAT(Range::sent_to(sender), ElementsAre("blip"));
  EXPECT_EQ(sender.seen(Kind::blip)[0].position, vec3(32, 288, 32));
  EXPECT_EQ(sender.seen(Kind::blip)[0].look.color, echo_color);
  for (Seat* seat : {&found, &walled, &hearer}) {
    ASSERT_THAT(Range::sent_to(*seat), ElementsAre("blip"));
    EXPECT_EQ(seat->seen(Kind::blip)[0].position, vec3(1120, 288, 32));
    EXPECT_EQ(seat->seen(Kind::blip)[0].look.color, sender_color);
  }
  EXPECT_THAT(Range::sent_to(deaf), IsEmpty());
  range.play(3);
  EXPECT_THAT(Range::sent_to(sender), IsEmpty());
}

TEST(Ping, ReplacesThePilotsLastEchoesAndAMapChangeClearsAllThatTheToolsLeft) {
  Range range("fog range 600");
  Seat& sender = range.add("sender", "0 2000 0");
  range.add("found", "1000 2000 0");
  for (const Tool tool : {Tool::ping, Tool::smoke, Tool::ping}) {
    sender.client->press(tool);
    range.play(0.3);
  }
  EXPECT_THAT(Range::sent_to(sender), ElementsAre("blip", "smoke"));
  range.must("map islands");
  range.tick();
  EXPECT_EQ(range.server.world.entities().size(), 2);
}

TEST(Ping, ItsReachIsTwiceTheRangeWithinLimits) {
  EXPECT_EQ(ping_reach_m(80), 800);
  EXPECT_EQ(ping_reach_m(600), 1200);
  EXPECT_EQ(ping_reach_m(unlimited_m), 2500);
}

TEST(Smoke, TakesItsOwnerOffTheWireWithinThreeSecondsBlindsThemAndDissolvesWithoutAPop) {
  for (const char* setup :
       {"fog none", "fog none; set fog_epsilon 0.0001", "fog linear 100 3000; set tick_rate 120"}) {
    for (const int apart_m : {220, 1500}) {
      Range range(setup);
      Referee referee(range, "watcher", link_budget);
      range.must(fmt::format("teleport watcher {} 2000 0", apart_m));
      Seat& owner = range.add("owner", "0 2000 0");
      owner.client->press(Tool::smoke);
      range.play(3);
      EXPECT_THAT(Range::sent_to(referee.seat), ElementsAre("smoke")) << setup << apart_m;
      EXPECT_EQ(owner.scene().fog.factor({0, 2000, 0}, {apart_m, 2000, 0}), 0);
      if (apart_m > 500) {
        EXPECT_THAT(Range::sent_to(owner), ElementsAre("smoke"));
      }
      range.play(10);
      EXPECT_THAT(Range::sent_to(referee.seat), ElementsAre("craft"));
      EXPECT_EQ(referee.verdict(), "");
    }
  }
}

TEST(Smoke, HidesItsOwnerFromTheFirstTickOfSomeoneWhoArrivesAndIsItselfHiddenByTheFog) {
  Range range("fog range 600");
  Seat& watcher = range.add("watcher", "1000 2000 0");
  range.add("owner", "0 2000 0").client->press(Tool::smoke);
  range.play(3);
  EXPECT_THAT(Range::sent_to(watcher), IsEmpty());
  range.must("teleport watcher 400 2000 0");
  range.tick();
  EXPECT_EQ(range.player(watcher).view.size(), 1);
}

TEST(Flare, LeavesAtOnceIsDrawnOnceAndPutsAGlintOnACraftNearIt) {
  Range range("fog range 250");
  range.add("lurker", "40 1970 -400");
  Seat& pilot = range.add("pilot", "0 2000 0", link_budget);
  pilot.client->press(Tool::flare);
  range.play(0.1);
  float ahead_m = 0;
  float most_back_m = 0;
  pilot.on_frame = [&] {
    const auto is_light = [](const SceneEntity& entity) { return entity.look.kind == Kind::light; };
    ASSERT_EQ(std::ranges::count_if(pilot.scene().entities, is_light), 1);
    const float now_m = -std::ranges::find_if(pilot.scene().entities, is_light)->position.z;
    most_back_m = std::max(most_back_m, std::exchange(ahead_m, now_m) - now_m);
  };
  range.play(4);
  EXPECT_GT(ahead_m, 300);
  EXPECT_LT(most_back_m, 0.5f);
  EXPECT_THAT(Range::sent_to(pilot), ElementsAre("glint", "light"));
}

TEST(Lamp, PicksOutWhatIsAheadOnlyInTheDark) {
  Range range("fog range 400");
  Seat& ahead = range.add("ahead", "0 2000 -700");
  range.add("behind", "0 2000 700");
  Seat& pilot = range.add("pilot", "0 2000 0");
  pilot.client->press(Tool::lamp);
  range.play(1);
  EXPECT_THAT(Range::sent_to(pilot), IsEmpty());
  range.must("time 23");
  range.play(1);
  EXPECT_THAT(Range::sent_to(pilot), ElementsAre("glint"));
  EXPECT_THAT(Range::sent_to(ahead), ElementsAre("light"));
}

struct Missile : testing::Test {
  // The missile would fly 240 m wide of the target if it did not turn.
  void launch() {
    shooter.client->press(Tool::missile);
    range.play(0.4);
  }

  Range range{"fog range 2000"};
  Seat& target = range.add("target", "240 2000 -800");
  Seat& shooter = range.add("shooter", "0 2000 0");
};

TEST_F(Missile, HomesAndWarnsItsTargetWhichLearnsWhereItCameFrom) {
  launch();
  EXPECT_TRUE(target.client->status().locked);
  EXPECT_FALSE(shooter.client->status().locked);
  ASSERT_TRUE(range.missile_hits(target));
  range.play(0.3);
  EXPECT_FALSE(target.client->status().locked);
  EXPECT_NEAR(target.client->status().struck_from_deg().value_or(0), 160, 15);
}

TEST_F(Missile, DoesNotLockOnWhatItsPilotCannotSee) {
  range.must("fog for shooter range 820");
  launch();
  EXPECT_FALSE(target.client->status().locked);
  EXPECT_FALSE(range.missile_hits(target));
}

TEST_F(Missile, IsNotKeptFromItsTargetByAHiddenCraftNearerTheNose) {
  range.must("fog for shooter range 860");
  range.add("hidden", "0 2000 -890");
  launch();
  EXPECT_TRUE(target.client->status().locked);
}

TEST_F(Missile, WarnsNobodyWhoCannotSeeIt) {
  range.must("fog for target range 300");
  launch();
  EXPECT_FALSE(target.client->status().locked);
}

TEST_F(Missile, LosesItsLockForGoodInFog) {
  launch();
  range.must("teleport shooter 0 3000 0; fog range 100");
  range.play(0.3);
  range.must("fog range 2000");
  range.play(0.3);
  EXPECT_FALSE(target.client->status().locked);
}

TEST_F(Missile, LosesItsLockInSmoke) {
  launch();
  target.client->press(Tool::smoke);
  range.play(1.3);
  EXPECT_FALSE(target.client->status().locked);
  target.stick.up = 1;
  EXPECT_FALSE(range.missile_hits(target));
}

TEST_F(Missile, IsDrawnOffByAFlare) {
  launch();
  target.client->press(Tool::flare);
  range.play(0.4);
  EXPECT_FALSE(target.client->status().locked);
  EXPECT_FALSE(range.missile_hits(target));
}

TEST(MissileAmongHills, DoesNotLockThroughOne) {
  Range range("fog none", walled_bowl);
  Seat& target = range.add("target", "0 1000 -2100");
  range.add("shooter", "0 1000 -1220").client->press(Tool::missile);
  EXPECT_FALSE(range.play_until([&] { return range.pilot(target).locked; }, 1));
}

TEST(Tools, AModeCanTakeThemAwayAndTheUnarmedKeepAllButTheWeapons) {
  Range range("");
  Seat& pilot = range.add("pilot", "0 2000 0");
  range.pilot(pilot).armed = false;
  range.pilot(pilot).tools = ToolSet::all().without(ToolSet::of({Tool::flare}));
  for (const Tool tool : {Tool::smoke, Tool::flare, Tool::missile}) pilot.client->press(tool);
  range.play(0.5);
  EXPECT_THAT(Range::sent_to(pilot), ElementsAre("smoke"));
}

TEST(Liveries, NoTwoOfTwelvePilotsShareAColourWhoeverComesAndGoes) {
  Range range("bots 8; bots 3");
  Seat& pilot = range.add("pilot", "0 2000 0");
  range.must("bots 11");
  for (const Pilot* bot : range.server.world.pilots()) {
    if (bot->is_bot) range.must(fmt::format("teleport {} 0 2000 -300", bot->id));
  }
  range.play(0.4);
  std::set<std::array<int, 3>> colors;
  std::vector<SceneEntity> craft = pilot.seen(Kind::craft);
  craft.push_back(pilot.scene().own);
  for (const SceneEntity& each : craft)
    colors.insert({each.look.color.r, each.look.color.g, each.look.color.b});
  EXPECT_EQ(colors.size(), 12);
}

}  // namespace
}  // namespace fogline
