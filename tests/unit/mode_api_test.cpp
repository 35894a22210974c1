// The mode API, import by import, through a mode that calls them from the console.
#include <gmock/gmock.h>

#include "client/core/waypoints.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string load_workshop = "mode " FOGLINE_BUILD_DIR "/tests/workshop" FOGLINE_MODE_EXTENSION;

struct ModeApi : testing::Test {
  ModeApi() { run("teleport ada 0 2000 0; teleport bob 100 2000 0"); }

  std::string run(const std::string& commands) {
    const std::string reply = match.must(commands);
    match.play(0.6);
    return reply;
  }
  static std::vector<PlacedWaypoint> waypoints(Seat& seat) {
    return place_waypoints(seat.session().objectives().waypoints, seat.scene());
  }

  Match match{{"fog range 500; " + load_workshop}};
  Seat& ada = match.join("ada");
  Seat& bob = match.join("bob");
};

TEST_F(ModeApi, AnEntityIsMadeMovedAndRemoved) {
  EXPECT_EQ(run("call create 0 0 0 2000 -100"), "1");
  const SceneEntity made = ada.seen(Kind::token).at(0);
  EXPECT_EQ(made.look.radius_m, 12);
  EXPECT_EQ(made.look.color, Rgb(1, 2, 3));

  int step = 0;
  match.before_tick = [&] { match.must(fmt::format("call move 1 0 {} 2000 -100", ++step * 2)); };
  match.play(1);
  match.before_tick = {};
  EXPECT_EQ(ada.seen(Kind::token).at(0).key, made.key);
  EXPECT_NEAR(ada.seen(Kind::token).at(0).velocity.x, 60, 2);

  // A jump makes a new entity, so that nothing is drawn on the way.
  run("call move 1 0 -200 2000 0");
  EXPECT_NE(ada.seen(Kind::token).at(0).key, made.key);
  EXPECT_NEAR(ada.seen(Kind::token).at(0).position.x, -200, 0.2);
  run("call remove 1; call remove 1; call remove 99; call move -5; call attach 0 0");
  EXPECT_TRUE(ada.seen(Kind::token).empty());
}

TEST_F(ModeApi, AnAttachedEntityRidesOnACraftAndStaysWhereItsPilotLeaves) {
  run("call create 2 0 0 0 0; call attach 1 1");
  bob.stick.forward = 0.5f;
  match.play(2);
  EXPECT_LT(distance(ada.seen(Kind::flag).at(0).position, ada.seen(Kind::craft).at(0).position), 2);
  const vec3 last = match.pilot(bob).craft.position_m();
  match.leave(bob);
  match.join("cy").stick.up = 1;
  match.play(1);
  EXPECT_LT(distance(ada.seen(Kind::flag).at(0).position, last), 1);
}

TEST_F(ModeApi, APilotsOwnWaypointHidesTheCommonOne) {
  run("call waypoint -1 0 5000 10 20; call waypoint 1 0 1 2 3");
  EXPECT_EQ(waypoints(ada).at(0).position, vec3(5000, 10, 20));
  EXPECT_EQ(waypoints(bob).at(0).position, vec3(1, 2, 3));
  run("call waypoint 1 -1");
  EXPECT_EQ(waypoints(bob).at(0).position, vec3(5000, 10, 20));
  Seat& late = match.join("late");
  EXPECT_THAT(late.session().objectives().waypoints,
              ElementsAre(Waypoint{"Here", {4, 5, 6}, {5000, 10, 20}}));
}

TEST_F(ModeApi, AWaypointTiedToAPilotGoesWhenTheyLeave) {
  run("call waypoint -1 1 1");
  EXPECT_NEAR(waypoints(ada).at(0).position.x, 100, 0.2);
  match.leave(bob);
  match.play(0.2);
  EXPECT_TRUE(ada.session().objectives().waypoints.empty());
}

TEST_F(ModeApi, AZoneShrinksWithoutAnotherMessage) {
  match.must("call zone -1 10 1 2 3");
  match.play(5);
  const Zone& zone = ada.session().objectives().zones.at(0);
  EXPECT_EQ(zone.shape, Zone::Shape::ball);
  EXPECT_NEAR(zone.radius_m(static_cast<double>(match.server.world.tick())), 200, 1);
}

TEST_F(ModeApi, ALineOfHudIsForOnePilotAndIsPlainText) {
  run("call hud 1");
  EXPECT_THAT(bob.session().pilot_status().hud_line,
              testing::AllOf(StartsWith("A line"), testing::Not(HasSubstr("\x1b"))));
  EXPECT_EQ(ada.session().pilot_status().hud_line, "");
}

TEST_F(ModeApi, AModeHearsTheToolsThatItAllows) {
  run("call tools 0 4");
  ada.client->press(Tool::smoke);
  ada.client->press(Tool::ping);
  run("bots 1; call use 2 4");
  EXPECT_TRUE(bob.was_told("0 used 2"));
  EXPECT_FALSE(bob.was_told("0 used 3"));
  EXPECT_TRUE(bob.was_told("2 used 4"));
}

TEST_F(ModeApi, ABotFliesWhereItIsOrderedUntilTheModeSteers) {
  run("bots 1; teleport 2 -1000 400 0; call order 2 0 1000 300 500");
  const Pilot& bot = *match.server.world.pilot(2);
  EXPECT_TRUE(
      match.play_until([&] { return distance(bot.craft.position_m(), vec3(1000, 300, 500)) < 20; }, 25));
  run("call order 2 1 -3000 300 0");
  match.play(60);
  EXPECT_LT(distance(bot.craft.position_m(), vec3(-3000, 300, 0)), 300);
  run("call steer 2; call order 0 0 0 0 0");
  match.play(4);
  EXPECT_EQ(bot.craft.velocity_mps(), vec3(0));
  EXPECT_EQ(match.pilot(ada).craft.velocity_mps(), vec3(0));
}

TEST_F(ModeApi, ARoundEndsOnItsResultsAndTheNextBeginsAfterTheBreak) {
  std::vector<MatchEvent> events;
  match.server.game.listen([&](const MatchEvent& event) { events.push_back(event); });
  run("call end 1");
  EXPECT_EQ(ada.session().scoreboard().result, "All done");
  EXPECT_FALSE(ada.was_told("next round"));
  match.play(2.1);
  EXPECT_TRUE(ada.was_told("next round"));
  EXPECT_EQ(ada.session().scoreboard().result, "");
  ASSERT_EQ(events.size(), 3);
  EXPECT_EQ(events[0].pilot, "bob");
  EXPECT_EQ(events[0].rows.size(), 2);
  EXPECT_EQ(events[1].type, MatchEvent::Type::break_over);
  EXPECT_EQ(events[2].type, MatchEvent::Type::round_began);
}

TEST_F(ModeApi, CommandsAndSettingsKeepToTheirRightsAndLimits) {
  EXPECT_THAT(match.ask(ada, "call size"), StartsWith("error: only operators"));
  EXPECT_THAT(match.ask(ada, "set size 2"), StartsWith("error: only operators"));
  match.must("op ada");
  EXPECT_EQ(match.ask(ada, "call nothing much"), "error: 0 asked for nothing much");
  EXPECT_THAT(match.run("set size 10"), StartsWith("error:"));
  EXPECT_EQ(match.run("call size"), "5");
  EXPECT_THAT(match.run("help call"), HasSubstr("call WHAT NUMBERS"));
}

TEST_F(ModeApi, AllThatAModeMadeGoesWithItButItsSettingsComeBack) {
  run("set size 7; call create 0 0 0 2000 -100; call waypoint -1 0; call zone 0 0; call hud 0; call tools 0 "
      "0");
  run("mode freeflight; teleport ada 0 2000 0");
  EXPECT_TRUE(ada.seen(Kind::token).empty());
  EXPECT_EQ(ada.session().objectives(), Objectives{});
  EXPECT_EQ(ada.session().pilot_status().hud_line, "");
  EXPECT_EQ(match.pilot(ada).tools, ToolSet::all());
  EXPECT_THAT(match.run("call size"), StartsWith("error: unknown command"));
  EXPECT_THAT(match.run("set size"), StartsWith("error: unknown setting"));
  match.must(load_workshop + "; " + load_workshop);
  EXPECT_EQ(match.run("call size"), "7");
}

TEST_F(ModeApi, AShieldGoesWithTheModeThatRaisedIt) {
  run("call shield 0 1000");
  EXPECT_TRUE(match.pilot(ada).shield);
  run(load_workshop);
  EXPECT_FALSE(match.pilot(ada).shield);
}

TEST_F(ModeApi, NothingIsWrittenToANullBuffer) {
  EXPECT_EQ(run("call exists 1"), "yes");
  EXPECT_EQ(run("call exists 9"), "no");
  EXPECT_EQ(run("call contacts 0 4"), "0");
}

TEST_F(ModeApi, AModeForHeaderOneMayEndARoundOnAHitOrACrash) {
  run("mode " FOGLINE_BUILD_DIR "/tests/sudden_death" FOGLINE_MODE_EXTENSION
      "; teleport ada 0 2000 0 0 0; teleport bob 0 2000 -100");
  int breaks = 0;
  match.server.game.listen(
      [&](const MatchEvent& event) { breaks += event.type == MatchEvent::Type::break_over ? 1 : 0; });
  ada.stick.fire = true;
  EXPECT_TRUE(match.play_until([&] { return breaks > 0; }, 2));
  ada.stick.fire = false;
  run("teleport bob 0 400 0 0 -90");
  breaks = 0;
  bob.stick.forward = 1;
  EXPECT_TRUE(match.play_until([&] { return breaks > 0; }, 8));
}

TEST_F(ModeApi, AModeCannotTakeOneOfTheServersNames) {
  EXPECT_THAT(match.run("mode " FOGLINE_BUILD_DIR "/tests/usurper" FOGLINE_MODE_EXTENSION),
              HasSubstr("the name 'spawn' is taken"));
  EXPECT_EQ(match.run("call size"), "5");
}

}  // namespace
}  // namespace fogline
