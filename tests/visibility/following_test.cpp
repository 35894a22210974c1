// Spectators, and pilots who are out of a round: each is sent one pilot's view, and nothing more.
#include <gmock/gmock.h>

#include <set>

#include "server/players/following.hpp"
#include "tests/support/brawl.hpp"
#include "tests/support/community.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Payloads = std::vector<std::vector<std::uint8_t>>;

Seat& spectate(Match& match, const std::string& name, LinkQuality link = {}) {
  return match.join(Identity{.name = name, .spectate = true}, link);
}

Pilot& add_pilot(Match& match, const std::string& name) {
  Pilot& pilot = match.server.world.add_pilot(name, false);
  match.server.game.joined(pilot);
  return pilot;
}

// All that the client holds, whether or not it would draw it.
std::multiset<std::string> held_by(Seat& seat) {
  std::multiset<std::string> held;
  const Replica& replica = seat.session().replica();
  for (ViewId id = 0; id < replica.entities().size(); ++id) {
    const Look& look = replica.look(id);
    if (replica.entities()[id].present)
      held.insert(look.name.empty() ? std::string(traits(look.kind).name) : look.name);
  }
  return held;
}

void shoot_down(Match& match, const Pilot& shooter, const Pilot& victim) {
  for (int hit = 0; hit < 10; ++hit) match.server.game.judge({.hits = {{shooter.id, victim.id}}});
  ASSERT_FALSE(victim.alive());
}

TEST(Spectating, IsForOperatorsUnlessTheAdminMakesRoom) {
  Community match("bots 1");
  EXPECT_THAT(fate_of(match, spectate(match, "stranger")), HasSubstr("only operators may spectate"));
  Seat& ann = match.join("ann");
  EXPECT_THAT(match.ask(ann, "spectate"), HasSubstr("only operators may spectate"));
  match.must("op ann");
  EXPECT_THAT(match.ask(ann, "spectate"), HasSubstr("you are spectating"));

  match.must("set spectators 2");
  Seat& first = spectate(match, "first");
  Seat& second = spectate(match, "second");
  EXPECT_THAT(fate_of(match, spectate(match, "third")), HasSubstr("places for spectators are taken"));
  match.must("set spectators 1");
  EXPECT_THAT(fate_of(match, second), HasSubstr("no longer spectate"));
  EXPECT_EQ(fate_of(match, first), "playing");

  match.must("set spectators 0; deop ann");
  int snapshots = 0;
  ann.on_sent = [&](Channel channel, Bytes) { snapshots += channel == Channel::state ? 1 : 0; };
  EXPECT_THAT(fate_of(match, ann), HasSubstr("no longer spectate"));
  EXPECT_EQ(snapshots, 0);
}

TEST(Spectating, IsNotWonByTakingThePlaceOfOnesOwnSilentPilot) {
  Match match;
  const Fingerprint key{{7}};
  match.join(Identity{"ann"}, {}, loopback, key).frozen = true;
  match.play(4);
  Seat& again = match.join(Identity{.name = "ann", .spectate = true}, {}, loopback, key);
  EXPECT_THAT(fate_of(match, again), HasSubstr("only operators may spectate"));
  EXPECT_EQ(match.server.world.pilots().size(), 1);
}

TEST(Spectating, ANameWithASpaceNeedsNoQuotes) {
  Match match({"set spectators 1"});
  match.join("ann");
  match.join("Red Baron");
  EXPECT_EQ(match.ask(spectate(match, "eve"), "follow Red Baron"), "following Red Baron");
}

TEST(Spectating, ASpectatorHasNoCraftNoScoreNoTeamAndNoVote) {
  Community match("set spectators 1; mode capture; fog none");
  Seat& eve = spectate(match, "eve");
  match.must("spawn marker " + words_of(match.server.world.home() + vec3(0, 400, 0)) +
             "; spawn light 0 4000 0 1 1 1");
  match.play(1);
  EXPECT_THAT(held_by(eve), IsEmpty()) << "with nobody to follow";
  EXPECT_TRUE(eve.session().pilot_status().spectator);

  Seat& ann = match.join("ann");
  match.must("teleport ann 0 2000 0");
  eve.stick = {.forward = 1, .yaw = 1, .fire = true};
  eve.client->press(Tool::flare);
  match.play(6);
  EXPECT_EQ(eve.session().pilot_status().following, "ann");
  EXPECT_EQ(eve.scene().own.position, vec3(0, 2000, 0));
  EXPECT_EQ(eve.scene().entities.size(), ann.scene().entities.size());
  EXPECT_EQ(ann.session().scoreboard().players, 1);
  for (const char* command :
       {"vote map islands", "vote yes", "team red", "say_team hello", "drop", "spectate"})
    EXPECT_THAT(match.ask(eve, command), testing::StartsWith("error: ")) << command;
  EXPECT_THAT(match.ask(ann, "vote mode hunt"), HasSubstr("1 needed"));
  EXPECT_EQ(match.run("teleport eve 0 0 0"), "error: eve is only spectating");
  EXPECT_THAT(match.ask(ann, "status"), testing::ContainsRegex("eve +spectating"));
  EXPECT_EQ(match.join("eve").session().welcome().name, "eve2");
  match.must("kick eve");
  EXPECT_THAT(fate_of(match, eve), HasSubstr("kicked"));
}

TEST(Spectating, TheCraftFliesSmoothlyAndFiresAndIsLeftWhenItsPilotLeaves) {
  Match match({"set spectators 1; fog range 500; mode dogfight"});
  Seat& ann = match.join("ann");
  Seat& eve = spectate(match, "eve", link_budget);
  match.join("bob");
  match.must("teleport ann 0 3000 0; fog for ann range 250");
  ann.stick = {.forward = 1, .yaw = 0.3f, .fire = true};
  match.play(6);
  vec3 before = eve.scene().own.position;
  int shots = 0;
  eve.on_frame = [&] {
    EXPECT_NEAR(glm::distance(std::exchange(before, eve.scene().own.position), eve.scene().own.position), 1.9,
                1.9);
    shots += eve.client->feedback().used.has(Tool::gun) ? 1 : 0;
  };
  match.play(2);
  eve.on_frame = {};
  EXPECT_GT(shots, 4);
  EXPECT_NEAR(eve.scene().fog.range_m, 250, 1);
  EXPECT_LT(glm::distance(eve.scene().own.position, ann.scene().own.position), 50);
  match.leave(ann);
  match.play(1.5);
  EXPECT_EQ(eve.scene().own.look.name, "bob");
  EXPECT_NEAR(eve.scene().fog.range_m, 500, 1);
}

TEST(Spectating, ChangingPilotsKeepsNothingOfTheLastView) {
  Match match({"set spectators 1; fog range 300"});
  Seat& ann = match.join("ann");
  Seat& bob = match.join("bob");
  Seat& eve = spectate(match, "eve");
  add_pilot(match, "far");
  // The marker is too far to come into Bob's view, and near enough to stay in it.
  match.must(
      "teleport ann 0 2000 0; teleport bob 100 2000 0; teleport far 0 2000 700; spawn marker -250 2000 0 1");
  ann.client->press(Tool::ping);
  match.play(0.7);
  EXPECT_THAT(held_by(eve), ElementsAre("blip", "blip", "bob", "marker"));
  EXPECT_EQ(held_by(eve), held_by(ann));
  EXPECT_EQ(match.ask(eve, "follow bob"), "following bob");
  match.play(0.3);
  EXPECT_THAT(held_by(eve), ElementsAre("ann", "blip"));
  EXPECT_EQ(held_by(eve), held_by(bob));
}

struct OutOfTheRound : testing::Test {
  OutOfTheRound() {
    for (const char* name : {"bob", "cy", "dee", "ed"}) others.push_back(&add_pilot(match, name));
    match.must("restart");
    ann.stick.yaw = 0.1f;
    match.play(5.5);
    int x = -600;
    for (const Pilot* pilot : match.server.world.pilots())
      match.must(fmt::format("teleport {} {} 900 0", pilot->name, x += 300));
  }

  std::string following() {
    match.play(2.5);
    EXPECT_EQ(ann.client->is_following(), !ann.session().pilot_status().following.empty());
    return ann.session().pilot_status().following;
  }

  Match match{{"fog range 100; mode storm; set storm_damage 1"}};
  Seat& ann = match.join("ann");
  Pilot& own = match.pilot(ann);
  std::vector<Pilot*> others;
};

TEST_F(OutOfTheRound, WithoutTeamsAPilotFollowsTheirKillerAndThenTheKillersKiller) {
  EXPECT_THAT(match.ask(ann, "follow bob"), HasSubstr("only a spectator, or a pilot who is out"));
  shoot_down(match, *others[1], own);
  EXPECT_EQ(following(), "cy");
  EXPECT_EQ(match.ask(ann, "follow bob"), "error: you may follow only your killer");
  EXPECT_EQ(match.ask(ann, "follow"), "following cy");
  shoot_down(match, *others[2], *others[1]);
  EXPECT_EQ(following(), "dee");

  // Whoever takes a killer's number is a stranger.
  match.server.game.leaving(*others[2]);
  match.server.world.remove_pilot(others[2]->id);
  add_pilot(match, "newcomer");
  EXPECT_EQ(following(), "");
  match.must("restart");
  EXPECT_EQ(following(), "");
  EXPECT_TRUE(ann.scene().alive);
}

// Storm puts a latecomer out at once, so that nobody follows them. Another mode may let them fly.
TEST(Following, DoesNotPassFromAKillerWhoLeftToTheNextPilotWithThatNumber) {
  Match match;
  World& world = match.server.world;
  Pilot& fallen = world.add_pilot("fallen", false);
  const Pilot& killer = world.add_pilot("killer", false);
  const PilotId number = killer.id;
  fallen.killer = number;
  fallen.out = {world.tick(), fallen.team};
  ASSERT_TRUE(may_follow(fallen, killer));
  world.remove_pilot(number);
  const Pilot& newcomer = world.add_pilot("newcomer", false);
  ASSERT_EQ(newcomer.id, number);
  EXPECT_FALSE(may_follow(fallen, newcomer));
}

TEST_F(OutOfTheRound, InATeamAPilotFollowsOnlyTheTeamThatTheyHad) {
  World& world = match.server.world;
  for (Pilot* pilot : world.pilots()) world.set_team(*pilot, pilot->id % 2 + 1);
  shoot_down(match, *others[0], own);
  EXPECT_EQ(following(), "cy");
  EXPECT_EQ(match.ask(ann, "follow bob"), "error: you may follow only a team-mate who is still in");
  EXPECT_EQ(match.ask(ann, "follow"), "following ed");
  shoot_down(match, *others[0], *others[3]);
  EXPECT_EQ(following(), "cy");
  world.set_team(own, 2);
  EXPECT_EQ(following(), "");
  EXPECT_THAT(match.ask(ann, "follow bob"), testing::StartsWith("error: "));
}

TEST_F(OutOfTheRound, ANewRoundGivesThePilotTheirOwnViewAtOnce) {
  shoot_down(match, *others[1], own);
  EXPECT_EQ(following(), "cy");
  match.must("restart");
  match.tick();
  EXPECT_EQ(match.player(ann).followed, nullptr);
  EXPECT_THAT(match.ask(ann, "follow cy"), HasSubstr("only a spectator, or a pilot who is out"));
  ann.stick = {.forward = 1};
  match.play(1);
  EXPECT_EQ(ann.scene().own.look.name, "ann");
  EXPECT_LT(glm::distance(ann.scene().own.position, own.craft.position_m()), 15);
}

enum class Role : std::uint8_t { spectator, out_with_a_killer, out_in_a_team, waiting_to_respawn };

// Two pilots fight in plain sight of each other, and six more far off, who differ with the seed. One of those
// is always as near as it can be, and another sits on the watcher's own wreck once the view has left it.
Payloads sent_to(Role role, std::uint64_t hidden_seed) {
  const bool respawns = role == Role::waiting_to_respawn;
  Match match({fmt::format("set spectators 1; fog range 300; set score_limit 0; mode {}",
                           respawns ? "capture" : "storm")});
  World& world = match.server.world;
  Seat& watcher = match.join(Identity{.name = "watcher", .spectate = role == Role::spectator}, link_budget);
  Pilot& killer = add_pilot(match, "killer");
  Pilot& mate = add_pilot(match, "mate");
  Pilot& lurker = add_pilot(match, "lurker");
  Pilot& vulture = add_pilot(match, "vulture");
  Brawl hidden(match, 4, {{5000, 900, 0}, 300}, hidden_seed);
  match.must("restart");
  watcher.stick.yaw = 0.1f;
  match.play(5.5);
  // A mode's line may count who is left, so the hidden are kept from harm.
  for (Pilot* pilot : hidden.pilots) pilot->tools = ToolSet::all().without(weapons);

  const vec3 stage = world.home() + vec3(0, 500, 0);
  const vec3 wreck = stage + vec3(0, 0, 900);
  const auto put = [&](Pilot& pilot, vec3 place) {
    world.teleport(pilot, Craft::placed(world.terrain(), place));
  };
  put(killer, stage);
  put(mate, stage + vec3(80, 0, 0));
  for (Pilot* pilot : {&killer, &mate}) pilot->controls = {.forward = 40, .yaw = 60, .fire = pilot == &mate};
  if (role == Role::out_in_a_team) {
    for (Pilot* pilot : {&mate, &match.pilot(watcher)}) world.set_team(*pilot, 1);
  }

  Random dice(hidden_seed);
  hidden.herd();
  match.before_tick = [&] { hidden.steer(); };
  match.before_publishing = [&] {
    hidden.herd();
    const Player& player = *match.server.connections.players()[0]->player;
    const vec3 direction = glm::normalize(random_direction(dice) * vec3(1, 0.001f, 1));
    put(lurker, player.viewpoint().craft.position_m() + direction * (300 + margin_m + 40));
    // While waiting to respawn, it is the killer and the team-mate whose surroundings must not show.
    const vec3 perch = respawns ? stage : wreck;
    put(vulture, (respawns || player.followed != nullptr ? perch : vec3(-5000, 900, 0)) +
                     random_direction(dice) * 40.0f + vec3(0, 60, 0));
    world.set_shield(vulture, 1);
  };
  if (role != Role::spectator) put(match.pilot(watcher), wreck);
  match.play(1.5);
  Payloads payloads;
  watcher.on_sent = [&](Channel channel, Bytes bytes) {
    if (channel == Channel::state || !std::holds_alternative<Scoreboard>(parse_server_message(bytes).value()))
      payloads.emplace_back(bytes.begin(), bytes.end());
  };
  if (role != Role::spectator) shoot_down(match, killer, match.pilot(watcher));
  match.play(3);
  for (const char* command : {"follow mate", "follow killer"}) match.ask(watcher, command);
  if (role != Role::spectator) match.ask(watcher, "follow brawler0");
  match.play(respawns ? 0.5 : 3);
  EXPECT_EQ(watcher.client->is_following(), !respawns);
  EXPECT_EQ(held_by(watcher).contains(role == Role::out_in_a_team ? "killer" : "mate"), !respawns);
  EXPECT_FALSE(hidden.used.empty());
  return payloads;
}

TEST(NoLeak, WhileSpectatingOrOutOfTheRoundOrWaitingToRespawn) {
  for (const Role role :
       {Role::spectator, Role::out_with_a_killer, Role::out_in_a_team, Role::waiting_to_respawn}) {
    SCOPED_TRACE(static_cast<int>(role));
    const Payloads one = sent_to(role, 1);
    const Payloads other = sent_to(role, 2);
    ASSERT_GT(one.size(), 100);
    ASSERT_EQ(one.size(), other.size());
    ASSERT_EQ(std::ranges::mismatch(one, other).in1 - one.begin(), std::ssize(one));
  }
}

}  // namespace
}  // namespace fogline
