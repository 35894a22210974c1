#include <gmock/gmock.h>

#include <filesystem>

#include "client/core/contacts.hpp"
#include "common/base/text.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// Two pilots in a dogfight, past their grace, with the target 200 m in front of the shooter.
struct Duel {
  explicit Duel(const std::string& setup = "", LinkQuality link = {})
      : match({"mode dogfight; " + setup}),
        shooter(match.join("shooter", link)),
        target(match.join("target")) {
    match.play(5.5);
    line_up(200);
  }

  void line_up(float apart_m) {
    match.must(fmt::format("teleport shooter 0 2000 0 0 0; teleport target 0 2000 {} 90 0", -apart_m));
    match.play(0.7);
  }

  bool shoot_down() {
    shooter.stick.fire = true;
    const bool down = match.play_until([&] { return !match.pilot(target).alive(); }, 4);
    shooter.stick.fire = false;
    return down;
  }

  Match match;
  Seat& shooter;
  Seat& target;
};

TEST(Dogfight, ALargeMatchSendsItsKillsTogetherAndBeforeWhatFollowsThem) {
  Match match({"set max_clients 100; fog range 20"});
  for (int i = 0; i < 63; ++i) match.connect({fmt::format("extra{}", i)}).frame_s = 0.1;
  const Seat& reader = match.join("reader");
  Connections& connections = match.server.connections;
  ASSERT_TRUE(match.play_until(
      [&] { return connections.players().size() == 64 && match.server.world.tick() % 15 == 1; }, 2));
  std::vector<std::string> overheard;
  connections.overhear([&](const Notice& notice) { overheard.push_back(notice.text); });

  connections.announce({Notice::Topic::kill, "first kill"});
  EXPECT_THAT(overheard, testing::ElementsAre("first kill"));
  match.play(0.2);
  EXPECT_FALSE(reader.was_told("first kill"));
  match.play(0.4);
  EXPECT_TRUE(reader.was_told("first kill"));

  connections.announce({Notice::Topic::kill, "last kill"});
  connections.broadcast({Notice::Topic::banner, "the result"});
  match.play(0.1);
  EXPECT_EQ(reader.notices.rbegin()[1].text, "last kill");
  EXPECT_EQ(reader.notices.back().text, "the result");
}

TEST(Dogfight, NewcomersToAVeryLargeMatchStartAwayFromItsMiddle) {
  Match match({"mode dogfight"});
  World& world = match.server.world;
  float nearest_m = INFINITY;
  for (int i = 0; i < 2000; ++i) {
    const Pilot& pilot = world.add_pilot(fmt::format("pilot{}", i), false);
    match.server.game.joined(pilot);
    const vec3 apart = pilot.craft.position_m() - world.home();
    if (i >= 1800) nearest_m = std::min(nearest_m, std::hypot(apart.x, apart.z));
  }
  EXPECT_GT(nearest_m, 1250);
}

TEST(Modules, AFaultyOneIsRefusedAndTheMatchGoesOn) {
  const ScratchFolder folder;
  Duel duel;
  const std::string whole =
      read_text_file(FOGLINE_BUILD_DIR "/tests/mode_NO_START" FOGLINE_MODE_EXTENSION).value();
  for (const auto& [path, reason] : std::vector<std::pair<std::string, std::string>>{
           {"tennis", "there is no mode 'tennis'; there are: capture, dogfight, freeflight, hunt, storm"},
           {folder.write("text.so", "not a library"), "cannot load text.so"},
           {folder.write("half.so", whole.substr(0, 2000)), "cut short"},
           {FOGLINE_BUILD_DIR "/tests/mode_NO_ENTRY" FOGLINE_MODE_EXTENSION, "is not a game mode"},
           {FOGLINE_BUILD_DIR "/tests/mode_OTHER_VERSION" FOGLINE_MODE_EXTENSION, "built for version 3"},
           {FOGLINE_BUILD_DIR "/tests/mode_NO_START" FOGLINE_MODE_EXTENSION, "refused to start"}}) {
    EXPECT_THAT(duel.match.run("mode " + path), testing::AllOf(StartsWith("error:"), HasSubstr(reason)));
  }
  EXPECT_TRUE(duel.shoot_down());
}

TEST(FreeFlight, HasNoGunsAndNoCrashes) {
  Duel duel;
  duel.match.must("mode freeflight");
  EXPECT_FALSE(duel.shoot_down());
  duel.match.must("teleport target 0 400 0 0 -90");
  duel.target.stick.forward = 1;
  duel.match.play(5);
  EXPECT_EQ(duel.match.pilot(duel.target).health, full_health);
}

TEST(Dogfight, AKillScoresAndTheVictimRespawnsAtTheEdgeOfTheArena) {
  Duel duel("fog range 700");
  duel.match.must("teleport shooter " + words_of(duel.match.server.world.home() + vec3(0, 400, 200)) +
                  "; teleport target " + words_of(duel.match.server.world.home() + vec3(0, 400, 0)));
  ASSERT_TRUE(duel.shoot_down());
  duel.match.play(0.7);
  EXPECT_TRUE(duel.target.was_told("shooter shot down target"));
  EXPECT_EQ(duel.shooter.client->status().hits, 10);
  EXPECT_EQ(duel.shooter.session().scoreboard().own, (ScoreRow{1, "shooter", 0, 1, 0, 1}));
  EXPECT_FALSE(duel.target.scene().alive);
  EXPECT_FALSE(duel.shooter.seen(Kind::explosion).empty());

  ASSERT_TRUE(duel.match.play_until([&] { return duel.match.pilot(duel.target).alive(); }, 4));
  const vec3 out = duel.match.pilot(duel.target).craft.position_m() - duel.match.server.world.home();
  EXPECT_NEAR(std::hypot(out.x, out.z), 700, 105);
}

struct Shield : testing::Test {
  Shield() {
    EXPECT_TRUE(duel.shoot_down());
    EXPECT_TRUE(duel.match.play_until([&] { return duel.match.pilot(duel.target).alive(); }, 4));
    duel.line_up(200);
    duel.shooter.stick.fire = true;
  }
  int health() { return duel.match.pilot(duel.target).health; }

  Duel duel;
};

TEST_F(Shield, ProtectsARespawnedPilotForAFewSecondsAndShowsToBoth) {
  duel.match.play(3);
  EXPECT_EQ(health(), full_health);
  EXPECT_TRUE(duel.target.client->status().shielded);
  EXPECT_EQ(duel.shooter.seen(Kind::shield).size(), 1);
  duel.match.play(0.8);
  EXPECT_LT(health(), full_health);
  EXPECT_FALSE(duel.target.client->status().shielded);
  EXPECT_TRUE(duel.shooter.seen(Kind::shield).empty());
}

TEST_F(Shield, EndsWithThePilotsFirstShot) {
  duel.match.play(1);
  EXPECT_EQ(health(), full_health);
  duel.target.stick.fire = true;
  duel.match.play(0.4);
  EXPECT_LT(health(), full_health);
}

TEST(Dogfight, ADeadPlayerCannotMoveAndSeesNoFurther) {
  Duel duel("fog range 300; spawn marker 0 2000 -700");
  ASSERT_TRUE(duel.shoot_down());
  const vec3 wreck = duel.match.pilot(duel.target).craft.position_m();
  duel.target.stick = {.right = 1};
  duel.match.play(2.5);
  EXPECT_EQ(duel.match.pilot(duel.target).craft.position_m(), wreck);
  EXPECT_TRUE(duel.target.seen(Kind::marker).empty());
}

TEST(Dogfight, FlyingIntoTheGroundAtSpeedIsFatal) {
  Duel duel;
  duel.match.must("teleport target 0 600 0 0 -90");
  duel.target.stick.forward = 1;
  EXPECT_TRUE(duel.match.play_until([&] { return duel.shooter.was_told("target crashed"); }, 7));
}

TEST(Dogfight, TeamsAreEvenAndCannotHurtTheirOwn) {
  Duel duel("set teams 1; bots 1");
  duel.match.must("bots 0");
  Seat& third = duel.match.join("third");
  EXPECT_NE(duel.match.pilot(duel.shooter).team, duel.match.pilot(duel.target).team);
  EXPECT_NE(duel.match.pilot(third).team, 0);
  duel.match.server.world.set_team(duel.match.pilot(duel.target), duel.match.pilot(duel.shooter).team);
  EXPECT_FALSE(duel.shoot_down());
  EXPECT_EQ(duel.shooter.client->status().hits, 0);
}

TEST(Dogfight, ARoundEndsAtEitherLimitAndTheNextBegins) {
  Duel duel("set score_limit 1; set time_limit 0.3");
  ASSERT_TRUE(duel.shoot_down());
  duel.match.play(0.3);
  EXPECT_TRUE(duel.target.was_told("shooter wins the round"));
  duel.match.play(9);
  EXPECT_EQ(duel.match.pilot(duel.shooter).score, 0);
  EXPECT_TRUE(duel.match.play_until([&] { return duel.target.was_told("The round is a draw"); }, 18));
}

TEST(Shots, AppearAtOnceForTheShooterAndAreNotSentBack) {
  Duel duel("", {.delay_s = 0.1});
  duel.shooter.stick.fire = true;
  duel.match.play(0.07);
  EXPECT_TRUE(std::ranges::any_of(duel.shooter.scene().entities, [](const SceneEntity& entity) {
    return entity.own && entity.look.kind == Kind::shot;
  }));
  duel.match.play(0.45);
  EXPECT_TRUE(duel.shooter.seen(Kind::shot).empty());
  EXPECT_FALSE(duel.target.seen(Kind::shot).empty());
}

TEST(Shots, CannotPassThroughACraftBetweenTicks) {
  // A graze whose chord is far shorter than the 20 m that a shot flies in a tick, at every phase of the tick.
  Duel duel;
  for (int metres = 200; metres < 220; metres += 4) {
    duel.match.must(fmt::format("teleport target 9.9 2000 {}", -metres));
    duel.match.pilot(duel.target).health = full_health;
    duel.shooter.stick.fire = true;
    duel.match.tick();
    duel.shooter.stick.fire = false;
    duel.match.play(0.8);
    EXPECT_LT(duel.match.pilot(duel.target).health, full_health) << metres;
  }
}

TEST(Shots, HitWhatTheShooterLedAtA150MsRoundTrip) {
  Duel duel("fog none", {.delay_s = 0.075});
  duel.match.must("teleport target 500 2000 -250 90 0");
  duel.target.stick.forward = 1;
  duel.match.play(0.5);
  int frames_fired = 0;
  duel.shooter.on_frame = [&] {
    const std::vector<Contact> contacts = find_contacts(duel.shooter.scene());
    duel.shooter.stick.fire = !contacts.empty() && std::abs(contacts[0].lead.x) < 1.1f;
    frames_fired += duel.shooter.stick.fire ? 1 : 0;
  };
  duel.match.play(6);
  EXPECT_LE(frames_fired, 2);
  EXPECT_EQ(duel.shooter.client->status().hits, 1);
}

TEST(Shots, IntoTheFogHurtButTellTheShooterNothing) {
  Duel duel("fog range 300");
  duel.line_up(600);
  duel.shooter.stick.fire = true;
  duel.shooter.on_frame = [&] { EXPECT_EQ(duel.shooter.session().replica().size(), 0); };
  ASSERT_TRUE(duel.match.play_until([&] { return duel.match.pilot(duel.target).health < 50; }, 3));
  duel.match.play(0.2);
  EXPECT_EQ(duel.shooter.client->status().hits, 0);
}

TEST(Contacts, FadeWithTheFogAndStopAtTheRangeAndAtHills) {
  Duel duel("fog range 500");
  const auto clarity_at = [&](float apart_m) {
    duel.line_up(apart_m);
    const std::vector<Contact> contacts = find_contacts(duel.shooter.scene());
    return contacts.empty() ? 0 : contacts[0].clarity;
  };
  EXPECT_GT(clarity_at(100), clarity_at(300));
  EXPECT_GT(clarity_at(300), clarity_at(490));
  EXPECT_EQ(clarity_at(510), 0);
  EXPECT_EQ(duel.shooter.seen(Kind::craft).size(), 1);

  duel.match.must("fog none; teleport shooter -3000 0 0; teleport target 3000 0 100");
  duel.match.play(0.7);
  EXPECT_TRUE(find_contacts(duel.shooter.scene()).empty());
}

TEST(Hunt, TheSidesHaveTheirOwnFogWhichLiftsAndFalls) {
  Match match({"mode hunt"});
  Seat& hunter = match.join("hunter");
  Seat& prey = match.join("prey");
  match.play(15);
  EXPECT_TRUE(hunter.client->status().armed);
  EXPECT_FALSE(prey.client->status().armed);
  const float down_m = hunter.scene().fog.range_m;
  EXPECT_GT(prey.scene().fog.range_m, 1.5f * down_m);
  match.play(17);
  EXPECT_GT(hunter.scene().fog.range_m, 4 * down_m);
  match.play(10);
  EXPECT_NEAR(hunter.scene().fog.range_m, down_m, 1);

  const vec3 home = match.server.world.home();
  match.must(fmt::format("teleport hunter {} 0 0; teleport prey {}", words_of(home + vec3(0, 400, 100)),
                         words_of(home + vec3(0, 400, 0))));
  hunter.stick.fire = true;
  EXPECT_TRUE(match.play_until([&] { return prey.was_told("The hunters win"); }, 4));
  match.play(9);
  EXPECT_EQ(prey.client->status().team, 1);
}

TEST(Hunt, AConfigsFogOutlastsTheOpeningOfThePort) {
  EXPECT_THAT(Match({"mode hunt; fog exp 0.01"}).run("fog"), StartsWith("fog exp 0.01,"));
}

TEST(Hunt, ResettingTheFogStopsTheVeilToo) {
  Match match({"mode hunt; bots 1"});
  Seat& pilot = match.join("pilot");
  EXPECT_THAT(match.run("fog reset"), HasSubstr("the mode's weather has stopped"));
  match.play(2);
  EXPECT_NEAR(pilot.scene().fog.range_m, 1560, 1);
}

TEST(Hunt, AnAdminsFogHoldsUntilTheNextRoundAndIsLeftWhenTheVeilGoes) {
  Match match({"fog linear 10 777; mode hunt; bots 1"});
  Seat& pilot = match.join("pilot");
  EXPECT_THAT(match.run("fog range 123"), HasSubstr("the mode's weather has stopped until the next round"));
  match.play(10);
  EXPECT_NEAR(pilot.scene().fog.range_m, 123, 0.01);
  match.must("restart");
  match.play(0.5);
  EXPECT_GT(std::abs(pilot.scene().fog.range_m - 123), 10);

  match.must("mode freeflight");
  match.play(0.5);
  EXPECT_NEAR(pilot.scene().fog.range_m, 123, 0.01);
}

}  // namespace
}  // namespace fogline
