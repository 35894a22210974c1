// What all fighting modes share: newcomers, pausing, teams, the arena's bounds and the scoreboard.
#include "tests/support/match.hpp"

#include <gmock/gmock.h>

#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::StartsWith;

TEST(Newcomer, IsSafeUntilTheirFirstInput) {
  Match match({"fog none; mode dogfight; set score_limit 0; set bot_skill hard; bots 4"});
  Seat& ada = match.join("ada");
  Seat& bully = match.join("bully");
  match.play(6);
  match.must("teleport bully " + words_of(match.pilot(ada).craft.position_m() + vec3(0, 0, 60)) + " 0 0");
  bully.stick.fire = true;
  EXPECT_FALSE(match.play_until([&] { return match.pilot(ada).health < full_health; }, 60));
  EXPECT_TRUE(ada.session().pilot_status().waiting);

  ada.stick.yaw = 0.1f;
  match.play(1);
  EXPECT_FALSE(ada.session().pilot_status().waiting);
  EXPECT_TRUE(match.play_until([&] { return match.pilot(ada).health < full_health; }, 120));
}

struct Pausing : testing::Test {
  Seat& join_as_owner() {
    match.server.connections.owner_key = 7;
    return match.join(Identity{.name = "owner", .owner_key = 7});
  }
  Tick ticks_in(double seconds) {
    const Tick before = match.server.world.tick();
    match.play(seconds);
    return match.server.world.tick() - before;
  }

  Match match{{"mode dogfight; bots 2"}};
  Seat& owner = join_as_owner();
};

TEST_F(Pausing, StopsTheMatchForAsLongAsItsOwnerLikesAndGoesOnSmoothly) {
  owner.stick.forward = 0.3f;
  match.play(1);
  owner.session().pause(true);
  match.play(0.2);
  const vec3 paused_at = owner.scene().own.position;
  EXPECT_EQ(ticks_in(3 * silence_limit_s), 0);
  EXPECT_EQ(owner.scene().own.position, paused_at);
  EXPECT_EQ(match.ask(owner, "bots"), "bots 2");

  owner.session().pause(false);
  vec3 last = paused_at;
  owner.on_frame = [&] {
    EXPECT_LT(distance(std::exchange(last, owner.scene().own.position), owner.scene().own.position), 2);
  };
  EXPECT_GE(ticks_in(1), 28);
  EXPECT_GT(distance(last, paused_at), 25);
}

TEST_F(Pausing, IsOnlyForAnOwnerWhoIsAlone) {
  owner.session().pause(true);
  match.play(0.2);
  Seat& guest = match.join("guest");
  EXPECT_FALSE(owner.session().paused());
  owner.session().pause(true);
  EXPECT_EQ(ticks_in(1), 30);
  match.leave(owner);
  guest.session().pause(true);
  EXPECT_EQ(ticks_in(1), 30);
}

TEST(Teams, APlayerChangesSidesOnlyIfTheyStayEven) {
  Match match({"set teams 1; mode dogfight"});
  Seat& ada = match.join("ada");
  Seat& bob = match.join("bob");
  EXPECT_EQ(match.ask(ada, "team"), "team red");
  EXPECT_EQ(match.ask(ada, "team blue"), "error: that would make the teams uneven");
  EXPECT_THAT(match.ask(ada, "team green"), StartsWith("error:"));
  match.must("bots 2");
  EXPECT_EQ(match.ask(ada, "team blue"), "team blue");
  EXPECT_THAT(match.ask(ada, "team red"), StartsWith("error: you have only just"));
  match.must("restart");
  for (const Pilot* pilot : match.server.world.pilots()) EXPECT_EQ(pilot->team, pilot->is_bot ? 1 : 2);

  match.must("set teams 0");
  match.play(0.1);
  EXPECT_EQ(match.ask(bob, "team red"), "error: this match has no teams");
  match.must("mode freeflight");
  EXPECT_EQ(match.ask(bob, "team red"), "error: you cannot choose a team in freeflight");
}

TEST(Teams, HaveAChatOfTheirOwn) {
  Match match({"mode capture"});
  Seat& ada = match.join("ada");
  Seat& bob = match.join("bob");
  Seat& cy = match.join("cy");
  EXPECT_EQ(match.ask(ada, "say_team go low"), "");
  match.play(0.1);
  EXPECT_EQ(cy.notices.back().topic, Notice::Topic::team_chat);
  EXPECT_EQ(cy.notices.back().text, "ada: go low");
  EXPECT_FALSE(bob.was_told("go low"));
  for (int i = 0; i < 5; ++i) match.ask(ada, "say hello");
  EXPECT_THAT(match.ask(ada, "say_team again"), StartsWith("error: you are chatting too fast"));
  EXPECT_THAT(match.run("say_team hello"), StartsWith("error: you are in no team"));
}

TEST(Arena, ALeaderWhoFliesAwayOrTooHighLosesTheLead) {
  for (const vec3 away : {vec3(4000, 400, 0), vec3(0, 3000, 0)}) {
    Match match({"mode dogfight"});
    Seat& ada = match.join("ada");
    match.pilot(ada).score = 3;
    match.must("teleport ada " + words_of(match.server.world.home() + away));
    match.play(7);
    EXPECT_EQ(match.pilot(ada).score, 3);
    EXPECT_THAT(ada.session().pilot_status().hud_line, StartsWith("Turn back"));
    match.play(2);
    EXPECT_EQ(match.pilot(ada).score, 2);
    match.play(20);
    EXPECT_EQ(match.pilot(ada).score, 0);
  }
}

TEST(Scoreboard, MarksBotsAndHasTheTeamsScores) {
  Match match({"mode dogfight; bots 1"});
  Seat& ada = match.join("ada");
  match.play(1);
  const Scoreboard& board = ada.session().scoreboard();
  EXPECT_TRUE(board.leaders.at(0).is_bot);
  EXPECT_FALSE(board.own.is_bot);
  EXPECT_FALSE(board.team_scores);
  match.must("set teams 1");
  match.play(1);
  EXPECT_EQ(board.team_scores, (std::array{0, 0}));
}

TEST(FogKeys, APlayerIsToldWhetherTheyMayUseThem) {
  Match match;
  Seat& ada = match.join("ada");
  for (const auto& [command, allowed] : {std::pair{"", false},
                                         {"op ada", true},
                                         {"set fog_keys none", false},
                                         {"deop ada; set fog_keys all", true}}) {
    match.must(command);
    match.play(0.1);
    EXPECT_EQ(ada.session().pilot_status().fog_keys, allowed) << command;
  }
}

}  // namespace
}  // namespace fogline
