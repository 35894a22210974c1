// Capture, storm and hunt, played by their rules, and what leaving or idling gains in a mode.
#include <gmock/gmock.h>

#include <set>

#include "client/core/waypoints.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

void put(Match& match, Seat& seat, vec3 place, double then_s = 0.6) {
  match.must(fmt::format("teleport {} {} 0 0", match.pilot(seat).name, words_of(place)));
  match.play(then_s);
}

void shoot_down(Match& match, Seat& shooter, Seat& target) {
  put(match, shooter, match.pilot(target).craft.position_m() + vec3(0, 0, 120));
  shooter.stick.fire = true;
  EXPECT_TRUE(match.play_until([&] { return !match.pilot(target).alive(); }, 4));
  shooter.stick.fire = false;
  match.play(0.6);
}

const std::string& hud(Seat& seat) {
  return seat.session().pilot_status().hud_line;
}

const Waypoint* waypoint(Seat& seat, std::string_view label) {
  const std::vector<Waypoint>& waypoints = seat.session().objectives().waypoints;
  const auto found = std::ranges::find(waypoints, label, &Waypoint::label);
  return found != waypoints.end() ? &*found : nullptr;
}

// Under one key, so that the server knows them again.
Seat& join_known(Match& match, const std::string& name) {
  return match.join(Identity{name}, {}, loopback, Fingerprint{});
}

TEST(Quitting, UnderFireIsADeathAndTheAttackersKill) {
  Match match({"fog none; mode dogfight"});
  Seat& ada = join_known(match, "ada");
  Seat& bob = match.join("bob");
  put(match, ada, match.server.world.home() + vec3(0, 400, 0), 5.5);
  put(match, bob, match.pilot(ada).craft.position_m() + vec3(0, 0, 120));
  bob.stick.fire = true;
  ASSERT_TRUE(match.play_until([&] { return match.pilot(ada).health < full_health; }, 2));
  bob.stick.fire = false;
  match.leave(ada);
  EXPECT_EQ(match.pilot(bob).score, 1);
  EXPECT_EQ(match.pilot(join_known(match, "ada")).deaths, 1);
}

TEST(Quitting, MakesANewcomerOfALeaderOnlyInAnotherRound) {
  for (const bool same_round : {true, false}) {
    Match match({"mode dogfight"});
    Seat& ada = join_known(match, "ada");
    match.pilot(ada).score = 3;
    match.leave(ada);
    if (!same_round) match.must("restart");
    const Pilot& back = match.pilot(join_known(match, "ada"));
    match.play(6);
    EXPECT_EQ(back.score, same_round ? 3 : 0);
    EXPECT_EQ(back.deaths, 0);
    EXPECT_EQ(back.shield.has_value(), !same_round);
  }
}

TEST(Headlines, LeaveTheTeamsScoresToTheScoreboard) {
  for (const std::string mode : {"dogfight", "capture"}) {
    Match match({"set teams 1; set score_limit 3; mode " + mode});
    Seat& ada = match.join("ada");
    match.play(1);
    EXPECT_EQ(ada.session().scoreboard().headline, "First to 3");
  }
}

TEST(Objectives, BotsEndRoundsOfCaptureAndStormByThem) {
  for (const std::string mode : {"capture", "storm"}) {
    Match match({"fog preset cloudsea; mode " + mode + "; set time_limit 0; bots 6"});
    std::optional<MatchEvent> result;
    match.server.game.listen([&](const MatchEvent& event) {
      if (event.type == MatchEvent::Type::round_ended) result = event;
    });
    ASSERT_TRUE(match.play_until([&] { return result.has_value(); }, 8 * 60)) << mode;
    if (mode == "capture") {
      EXPECT_EQ(result->team_scores.at(result->team - 1), 3);
    } else {
      EXPECT_EQ(std::ranges::count_if(match.server.world.pilots(), &Pilot::alive), 1);
      EXPECT_EQ(result->rows.at(0).name, result->pilot);
    }
  }
}

struct Capture : testing::Test {
  Capture() {
    match.play(5.5);
    red_base = waypoint(red, "Red base")->position;
    blue_base = waypoint(red, "Blue base")->position;
    midway = (red_base + blue_base) / 2.0f + vec3(0, 200, 0);
    put(match, blue, midway + vec3(0, 500, 0));
    put(match, red, blue_base);
  }

  Match match{{"fog range 300; mode capture; set score_limit 2"}};
  Seat& red = match.join("ada");
  Seat& blue = match.join("bob");
  vec3 red_base{};
  vec3 blue_base{};
  vec3 midway{};
};

TEST_F(Capture, AFlagBroughtHomeScoresAndEnoughOfThemWin) {
  EXPECT_TRUE(blue.was_told("ada took the Blue flag"));
  EXPECT_THAT(hud(red), StartsWith("You have the flag"));
  put(match, red, red_base);
  EXPECT_EQ(blue.session().scoreboard().team_scores, (std::array{1, 0}));
  EXPECT_EQ(hud(red), "");
  put(match, red, blue_base);
  put(match, red, red_base);
  EXPECT_EQ(blue.session().scoreboard().result, "Red wins the round");
}

TEST_F(Capture, TheCarrierGlowsBeyondTheRange) {
  put(match, red, midway);
  EXPECT_TRUE(blue.seen(Kind::craft).empty());
  const auto placed = place_waypoints(blue.session().objectives().waypoints, blue.scene());
  EXPECT_EQ(placed.back().waypoint->label, "Blue flag");
  EXPECT_LT(distance(placed.back().position, midway), 1);
}

TEST_F(Capture, AFlagFallsWithItsCarrierAndItsOwnerReturnsIt) {
  put(match, red, midway);
  shoot_down(match, blue, red);
  EXPECT_THAT(blue.session().scoreboard().headline, HasSubstr("Blue flag dropped"));
  EXPECT_EQ(red.session().pilot_status().shot_down_by, "bob");
  put(match, blue, midway);
  EXPECT_TRUE(red.was_told("bob returned the Blue flag"));
  EXPECT_EQ(waypoint(red, "Blue flag"), nullptr);
}

TEST_F(Capture, ADroppedFlagGoesHomeInTime) {
  match.must("set flag_return 3");
  put(match, red, midway);
  EXPECT_EQ(match.ask(blue, "drop"), "error: you have no flag");
  EXPECT_EQ(match.ask(red, "drop"), "");
  put(match, red, red_base, 2.5);
  EXPECT_FALSE(red.was_told("back at its base"));
  match.play(1);
  EXPECT_TRUE(red.was_told("The Blue flag is back at its base"));
  EXPECT_EQ(red.session().scoreboard().team_scores, (std::array{0, 0}));
}

TEST_F(Capture, AFlagCannotBeHiddenOutsideTheArenaOrTakenOutOfTheMatch) {
  put(match, red, midway + vec3(4000, 0, 0), 9);
  EXPECT_EQ(waypoint(blue, "Blue flag"), nullptr);
  put(match, red, blue_base);
  match.leave(red);
  match.play(0.6);
  EXPECT_THAT(blue.session().scoreboard().headline, HasSubstr("Blue flag dropped"));
}

TEST(MakingWay, ADeadBotGoesBeforeALivingOne) {
  Match match({"mode capture"});
  Seat& ada = match.join("ada");
  match.must("bots 3");
  World& world = match.server.world;
  world.destroy(*world.pilot(2));
  EXPECT_EQ(match.ask(ada, "team blue"), "team blue");
  EXPECT_EQ(world.pilot(2)->team, 1);
  EXPECT_TRUE(world.pilot(1)->alive());
}

TEST(MakingWay, ACarrierNeverGoes) {
  Match match({"mode capture"});
  Seat& ada = match.join("ada");
  match.must("bots 1");
  match.play(0.2);
  match.must("teleport 1 " + words_of(waypoint(ada, "Red base")->position));
  ASSERT_TRUE(match.play_until([&] { return ada.was_told("took the Red flag"); }, 1));
  EXPECT_THAT(match.ask(ada, "team blue"), StartsWith("error:"));
  match.must("bots 3");
  EXPECT_EQ(match.ask(ada, "team blue"), "team blue");
  EXPECT_EQ(match.server.world.pilot(2)->team, 1);
  EXPECT_FALSE(ada.was_told("dropped"));
}

struct Storm : testing::Test {
  Storm() {
    match.play(0.2);
    eye = waypoint(ada, "Eye of the storm")->position + vec3(0, 200, 0);
  }
  float radius_m() { return ada.session().objectives().zones.at(0).radius_m(ada.client->draw_time()); }

  Match match{{"fog none; mode storm"}};
  Seat& ada = match.join("ada");
  Seat& bob = match.join("bob");
  vec3 eye{};
};

TEST_F(Storm, WaitsForSomebodyToFly) {
  match.play(60);
  EXPECT_TRUE(ada.session().objectives().zones.empty());
  ada.stick.up = 0.1f;
  match.play(0.6);
  EXPECT_THAT(hud(ada), StartsWith("The wall closes in 15 s"));
}

TEST_F(Storm, CountsDownForANewcomerAndHasNoWinnerIfTheOnlyRivalSitsOut) {
  put(match, ada, eye, 5.5);
  EXPECT_EQ(hud(bob), "Fly within 10 s, or sit this round out");
  match.play(11);
  EXPECT_EQ(ada.session().scoreboard().result, "No winner: too few pilots flew");
  EXPECT_TRUE(match.pilot(bob).alive());
  match.play(8);
  EXPECT_THAT(hud(bob), StartsWith("Fly within"));
  EXPECT_EQ(match.pilot(bob).tools, ToolSet::all());
}

TEST_F(Storm, LetsANewcomerWhoSitsOutWatchButNotFightOrWin) {
  Seat& cy = match.join("cy");
  put(match, ada, eye + vec3(300, 0, 0), 0);
  put(match, cy, eye, 16);
  EXPECT_EQ(hud(bob), "You are out until the next round");
  put(match, bob, eye + vec3(0, 0, 100));
  bob.stick.fire = true;
  match.play(2);
  EXPECT_TRUE(match.pilot(bob).shield);
  EXPECT_EQ(match.pilot(cy).health, full_health);
  put(match, bob, eye + vec3(-200, 0, 0));
  shoot_down(match, ada, cy);
  EXPECT_EQ(bob.session().scoreboard().result, "ada wins the round");
  EXPECT_EQ(match.pilot(bob).deaths, 0);
}

TEST_F(Storm, IsNotWonByANewcomerWhoNeverFlew) {
  put(match, ada, eye);
  match.leave(ada);
  match.play(0.6);
  EXPECT_THAT(bob.session().scoreboard().result, StartsWith("No winner"));
}

TEST_F(Storm, ItsWallIsFogThatClosesAndHidesAndHurtsThoseInIt) {
  put(match, ada, eye);
  put(match, bob, eye + vec3(1050, 0, 0), 6);
  const float first_m = radius_m();
  EXPECT_EQ(ada.seen(Kind::craft).size(), 1);
  EXPECT_EQ(ada.scene().fog.factor(eye, eye + vec3(0, 0, first_m + 250)), 0);
  ASSERT_TRUE(match.play_until([&] { return match.pilot(bob).health < full_health; }, 40));
  EXPECT_NEAR(radius_m(), 1040, 40);
  match.play(0.5);
  EXPECT_THAT(hud(bob), HasSubstr("make for its eye"));
  match.must("set storm_damage 1");
  match.play(20);
  EXPECT_TRUE(ada.seen(Kind::craft).empty());
  match.must("set storm_damage 50");
  match.play(3);
  EXPECT_TRUE(ada.was_told("bob was lost in the storm"));
  EXPECT_EQ(ada.session().scoreboard().result, "ada wins the round");

  match.must("mode freeflight");
  match.play(0.5);
  EXPECT_TRUE(ada.scene().fog.banks.empty());
}

TEST_F(Storm, LeavesOneWinnerWhenItTakesAllAtOnce) {
  put(match, ada, eye, 0);
  put(match, bob, eye, 0);
  ASSERT_TRUE(match.play_until([&] { return !ada.session().scoreboard().result.empty(); }, 150));
  EXPECT_THAT(ada.session().scoreboard().result, HasSubstr("wins the round"));
}

TEST_F(Storm, GivesOneLifeEvenToAPilotWhoComesBack) {
  Seat& cy = join_known(match, "cy");
  put(match, ada, eye + vec3(300, 0, 0));
  put(match, cy, eye, 5.5);
  shoot_down(match, ada, cy);
  match.play(6);
  EXPECT_EQ(hud(cy), "You are out until the next round");
  match.leave(cy);
  EXPECT_FALSE(match.pilot(join_known(match, "cy")).alive());
}

struct Hunting : testing::Test {
  void start() {
    middle = match.server.world.home() + vec3(0, 400, 0);
    put(match, hunter, middle, 0);
    put(match, prey, middle + vec3(550, 0, 0), 0);
  }

  Match match{{"mode hunt"}};
  Seat& hunter = match.join("hunter");
  Seat& prey = match.join("prey");
  vec3 middle{};
};

TEST_F(Hunting, HuntersHaveACountdownAndATrailToFollow) {
  start();
  match.play(14.5);
  EXPECT_EQ(hud(hunter), "The veil lifts in 12 s");
  EXPECT_TRUE(hunter.seen(Kind::craft).empty());
  const auto placed = place_waypoints(hunter.session().objectives().waypoints, hunter.scene());
  ASSERT_EQ(placed.size(), 1);
  EXPECT_LT(distance(placed[0].position, middle + vec3(550, 0, 0)), 1);

  put(match, prey, middle + vec3(1000, 0, 0), 10);
  EXPECT_TRUE(hunter.seen(Kind::light).empty());
}

TEST_F(Hunting, PreyAreShownTheWayBackBeforeTheyAreHurt) {
  start();
  match.play(9);
  put(match, prey, middle + vec3(3000, 0, 0), 6);
  EXPECT_THAT(hud(prey), StartsWith("Turn back within"));
  EXPECT_NE(waypoint(prey, "Back to the arena"), nullptr);
  EXPECT_EQ(waypoint(hunter, "Back to the arena"), nullptr);
  EXPECT_EQ(match.pilot(prey).health, full_health);
  match.play(3);
  EXPECT_LT(match.pilot(prey).health, full_health);
  put(match, prey, middle);
  EXPECT_EQ(waypoint(prey, "Back to the arena"), nullptr);
}

TEST_F(Hunting, EveryoneHuntsOnceBeforeAnyoneHuntsTwice) {
  match.must("bots 2; set time_limit 0.05");
  std::set<std::string> hunters;
  for (int round = 0; round < 4; ++round) {
    match.play(2);
    for (const Pilot* pilot : match.server.world.pilots()) {
      EXPECT_TRUE(pilot->team != 1 || hunters.insert(pilot->name).second) << pilot->name;
    }
    match.play(9.2);
  }
  EXPECT_EQ(hunters.size(), 4);
}

TEST_F(Hunting, TheClockRunsOnlyOnceThePreyFly) {
  match.must("set time_limit 0.1");
  match.play(10);
  const Scoreboard& board = hunter.session().scoreboard();
  EXPECT_EQ(board.headline, "Waiting for the prey to fly");
  start();
  match.play(5);
  EXPECT_EQ(board.result, "");
  match.play(3);
  EXPECT_EQ(board.result, "The prey win");
}

TEST_F(Hunting, PreyWhoNeverFlyGetADrawEvenWithNoTimeLimit) {
  match.must("set time_limit 0");
  match.play(62);
  EXPECT_EQ(hunter.session().scoreboard().result, "The round is a draw");
}

TEST_F(Hunting, EachFreshLoadStartsTheTurnsAtRandom) {
  std::set<int> teams;
  for (int visit = 0; visit < 12; ++visit) {
    hunter.notices.clear();
    match.must("mode hunt");
    match.play(0.2);
    const int team = match.pilot(hunter).team;
    teams.insert(team);
    EXPECT_EQ(hunter.was_told("You hunt"), team == 1);
    EXPECT_EQ(hunter.was_told("You are prey"), team == 2);
  }
  EXPECT_EQ(teams, (std::set{1, 2}));
}

TEST_F(Hunting, TheVeilLiesOverAnAdminsCycle) {
  match.must("fog cycle 20 valley dusk");
  match.play(15);
  EXPECT_NEAR(hunter.scene().fog.range_m, 350, 1);
  EXPECT_NEAR(prey.scene().fog.range_m, 600, 1);
  EXPECT_EQ(hunter.scene().fog.layer.density, prey.scene().fog.layer.density);
  const float layer = hunter.scene().fog.layer.density;
  EXPECT_GT(layer, 0);
  match.play(18);
  EXPECT_NEAR(hunter.scene().fog.range_m, 2200, 1);
  EXPECT_LT(hunter.scene().fog.layer.density, layer);
  match.must("restart");
  EXPECT_THAT(match.run("fog"), HasSubstr("cycling"));
}

}  // namespace
}  // namespace fogline
