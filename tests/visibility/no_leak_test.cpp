// No leak: a player's payloads are the same, byte for byte, whatever the hidden entities do.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <ranges>

#include "server/app/service.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using Payloads = std::vector<std::vector<std::uint8_t>>;
using Hide = std::function<void(Match&, Random&, const Pilot& watcher)>;

// Plays the same visible match for a seed. `hide` runs before each tick, with dice of its own.
Payloads watched(std::uint64_t seed, std::uint64_t hidden_seed, const std::string& weather,
                 const Hide& hide) {
  Random random(seed);
  Match match({.setup = weather, .seed = seed});
  match.must("spawn drones 8 0 2300 0 250; bots 2");
  Seat& watcher = match.join("watcher", link_budget);
  Seat& gunner = match.join("gunner");
  match.must(
      "teleport watcher 0 2300 0; teleport gunner 100 2300 50 0 90; teleport 0 7000 500 7000; teleport 1 "
      "7000 500 7100");
  // A ping is meant to be heard.
  for (const PilotId bot : {0, 1})
    match.server.world.pilot(bot)->tools = ToolSet::all().without(ToolSet::of({Tool::ping}));
  match.pilot(gunner).armed = true;
  gunner.stick.fire = true;
  watcher.stick = {.forward = 0.5f, .yaw = 0.5f};
  Payloads payloads;
  watcher.on_sent = [&](Channel, Bytes bytes) { payloads.emplace_back(bytes.begin(), bytes.end()); };

  Random hidden(hidden_seed);
  match.before_tick = [&] {
    if (random.chance(0.1f))
      match.must("spawn marker " + words_of(vec3(0, 2300, 0) + random_direction(random) * 300.0f));
    if (random.chance(0.02f))
      match.must("spawn light 0 2300 100 #ff8000; spawn marker 0 2300 100; spawn marker 0 2300 100 9");
    if (random.chance(0.02f)) gunner.client->press(Tool::lamp);
    if (weather.empty() && random.chance(0.03f))
      match.must((random.chance(0.5f) ? "fog fade 1 " : "fog for watcher ") + random_fog_change(random));
    hide(match, hidden, match.pilot(watcher));
  };
  match.play(3);
  return payloads;
}

// Things come and go far away, which moves every counter and free list that the world has.
void churn(Match& match, Random& random, vec3 far) {
  if (random.chance(0.2f))
    match.must(fmt::format("spawn drones {} {} 100", 1 + random.below(20), words_of(far)));
  if (random.chance(0.2f))
    match.must(fmt::format("spawn marker {}; spawn light {} 1 1 1", words_of(far), words_of(far)));
  Pilot& rogue = *match.server.world.pilot(1);
  match.server.world.teleport(
      rogue, Craft::placed(match.server.world.terrain(), far + random_direction(random) * 50.0f, 0, -90));
  rogue.armed = random.chance(0.7f);
}

void expect_same_payloads(std::uint64_t seed, const std::string& weather, const Hide& hide) {
  const Payloads one = watched(seed, seed + 1, weather, hide);
  const Payloads other = watched(seed, seed + 2, weather, hide);
  RC_ASSERT(one.size() >= 90U);
  const auto first_difference = std::ranges::mismatch(one, other).in1 - one.begin();
  RC_ASSERT(first_difference == std::ssize(other));
}

RC_GTEST_PROP(NoLeak, WhateverLurksJustPastTheMargin, (std::uint64_t seed)) {
  expect_same_payloads(seed, "", [](Match& match, Random& random, const Pilot& watcher) {
    churn(match, random, {-7000, 1000, 7000});
    // Further by what two craft can close in a tick, and by what a fade can add to the range in one.
    const float range_m = reference_range_m(match.server.weather.published(watcher.id)->fog);
    const bool steady = match.server.weather.description(watcher.id).find("fading") == std::string::npos;
    const float distance_m =
        range_m * (steady ? 1 : 1.1f) + craft_radius_m + 60 + 4.2f + random.between(0, 10);
    const vec3 direction = glm::normalize(random_direction(random) * vec3(1, 0.001f, 1));
    const vec3 lair = watcher.craft.position_m() + direction * distance_m;
    match.server.world.teleport(*match.server.world.pilot(0),
                                Craft::placed(match.server.world.terrain(), lair, random.between(0, 360)));
  });
}

RC_GTEST_PROP(NoLeak, WhateverHappensUnderTheLayerOrInsideABank, (std::uint64_t seed)) {
  const std::string weather = "fog none; fog layer 1800 0.1; fog bank 2000 2500 0 900 0.2";
  expect_same_payloads(seed, weather, [](Match& match, Random& random, const Pilot&) {
    churn(match, random, {0, 800, 0});
    const vec3 lair = vec3(2000, 2500, 0) + random_direction(random) * 300.0f;
    match.server.world.teleport(*match.server.world.pilot(0),
                                Craft::placed(match.server.world.terrain(), lair));
  });
}

TEST(NoLeak, ALampInTheFogIsAGlowAndNothingMore) {
  Match match({"fog range 400"});
  Seat& watcher = match.join("watcher");
  Seat& carrier = match.join("carrier");
  match.must("teleport watcher 0 2000 0; teleport carrier 700 2000 0 123 45");
  match.play(0.5);
  EXPECT_TRUE(watcher.scene().entities.empty());

  carrier.client->press(Tool::lamp);
  match.play(0.6);
  ASSERT_EQ(watcher.scene().entities.size(), 1);
  const SceneEntity& glow = watcher.scene().entities[0];
  EXPECT_EQ(glow.look, (Look{Kind::light, light_radius_m, lamp_color}));
  EXPECT_EQ(glow.position, vec3(700, 2000, 0));
  EXPECT_EQ(glow.yaw_deg, 0);
  EXPECT_EQ(glow.pitch_deg, 0);
}

TEST(NoLeak, ALampDoesNotTurnWithItsCraft) {
  Match match({"fog range 400"});
  Seat& watcher = match.join("watcher");
  Seat& carrier = match.join("carrier");
  match.must("teleport watcher 0 2000 0; teleport carrier 700 2000 0");
  carrier.client->press(Tool::lamp);
  carrier.stick = {.forward = 0.3f, .yaw = 1, .pitch = 0.2f};
  match.play(1.5);
  ASSERT_EQ(watcher.scene().entities.size(), 1);
  EXPECT_EQ(watcher.session().replica().entities()[0].motion.angles_deg(), vec3(0));
}

TEST(NoLeak, AShotTellsNeitherItsShootersVelocityNorHowFarItHasCome) {
  Match match({"fog range 3000"});
  Seat& watcher = match.join("watcher");
  Seat& sniper = match.join("sniper");
  match.must("teleport watcher 0 2000 0; teleport sniper 100 2000 700 0 0");
  match.pilot(sniper).armed = true;
  sniper.stick = {.right = 1, .fire = true};
  std::map<std::uint32_t, float> furthest_m;
  watcher.on_frame = [&] {
    for (const SceneEntity& shot : watcher.seen(Kind::shot)) {
      ASSERT_EQ(shot.velocity, vec3(0, 0, -600));
      furthest_m[shot.key] = 700 - shot.position.z;
    }
  };
  match.play(2);
  sniper.stick = {};
  match.play(3);
  const auto [shortest_m, longest_m] = std::ranges::minmax(std::views::values(furthest_m));
  EXPECT_GT(longest_m - shortest_m, 300);
}

// What a pilot is sent who fires into the fog, with a craft at some place in it.
Payloads firing_at(vec3 hidden, int& health) {
  Match match({"fog range 300; mode dogfight"});
  Seat& shooter = match.join("shooter");
  Seat& target = match.join("target");
  match.must("teleport shooter 0 2000 0 0 0; teleport target " + words_of(hidden));
  match.play(5.5);
  Payloads payloads;
  shooter.on_sent = [&](Channel, Bytes bytes) { payloads.emplace_back(bytes.begin(), bytes.end()); };
  shooter.stick.fire = true;
  match.play(0.45);
  shooter.stick.fire = false;
  match.play(1.5);
  health = match.pilot(target).health;
  return payloads;
}

TEST(NoLeak, HittingAHiddenCraftIsLikeMissingIt) {
  int hit = 0;
  int missed = 0;
  EXPECT_TRUE(firing_at({0, 2000, -600}, hit) == firing_at({600, 2000, 0}, missed));
  EXPECT_LT(hit, full_health);
  EXPECT_EQ(missed, full_health);
}

TEST(NoLeak, AHitOnACraftThatAHillHidesIsNotConfirmed) {
  Match match({.setup = "fog none; mode dogfight", .terrain = walled_bowl});
  const Pilot& shooter = match.pilot(match.join("shooter"));
  const Pilot& target = match.pilot(match.join("target"));
  match.seats().back().stick.yaw = 0.1f;  // which ends a newcomer's safety
  match.play(5.5);
  for (const int height_m : {300, 3000}) {
    match.must(fmt::format("teleport shooter 900 {0} 0; teleport target 2400 {0} 0", height_m));
    match.server.game.judge({.hits = {{shooter.id, target.id}}});
    EXPECT_EQ(shooter.hits, height_m == 300 ? 0 : 1);
  }
  EXPECT_EQ(target.health, 80);
}

TEST(NoLeak, ARespawnIsWhereItWouldHaveBeenWhereverTheEnemyWaits) {
  const auto respawns = [](vec3 enemy_from_home, std::uint64_t secret) {
    Match match({.setup = "fog range 300; mode dogfight", .secret = secret});
    World& world = match.server.world;
    std::array<Pilot*, 2> pilots{};
    for (Pilot*& pilot : pilots) match.server.game.joined(*(pilot = &world.add_pilot("pilot", false)));
    std::vector<vec3> places;
    for (int death = 0; death < 5; ++death) {
      world.teleport(*pilots[1], Craft::placed(world.terrain(), world.home() + enemy_from_home));
      world.destroy(*pilots[0]);
      match.play_until([&] { return pilots[0]->alive(); }, 4);
      places.push_back(pilots[0]->craft.position_m());
    }
    return places;
  };
  EXPECT_EQ(respawns({400, 100, 0}, 1), respawns({-700, 100, 0}, 1));
  EXPECT_EQ(respawns({400, 100, 0}, 1), respawns({0, 100, 6000}, 1));
  EXPECT_NE(respawns({400, 100, 0}, 1), respawns({400, 100, 0}, 2));
}

TEST(NoLeak, EachRunOfTheServerHasASecretOfItsOwn) {
  const ScratchFolder state;
  static std::string variable;  // the environment keeps pointing at it
  putenv((variable = "XDG_STATE_HOME=" + state.path()).data());
  const auto first_throw = [] {
    Service service({[](std::string_view) {}, [](std::string_view) {}});
    return service.server().world.add_pilot("pilot", false).random.next();
  };
  EXPECT_NE(first_throw(), first_throw());
}

TEST(NoLeak, TheDeadSeeNoFurtherThanTheLiving) {
  Match match({"fog range 300; mode dogfight; spawn marker 0 2000 -200; spawn marker 0 2000 -400"});
  Seat& pilot = match.join("pilot");
  match.must("teleport pilot 0 2000 0");
  match.server.world.destroy(match.pilot(pilot));
  pilot.stick.forward = 1;
  match.play(2.5);
  EXPECT_FALSE(pilot.scene().alive);
  EXPECT_EQ(pilot.seen(Kind::marker).size(), 1);
}

TEST(NoLeak, WhatALayerABankOrAHillComesToHideDeparts) {
  for (const char* change :
       {"fog layer 3000 0.05", "fog bank 0 1500 -2250 700 0.2", "teleport pilot 0 300 0"}) {
    Match match({.setup = "fog none; spawn marker 0 1000 -2600; spawn light 0 1000 -2600 1 1 1",
                 .terrain = walled_bowl});
    Seat& pilot = match.join("pilot");
    match.must("teleport pilot 0 2200 -1900");
    match.play(0.5);
    EXPECT_EQ(pilot.session().replica().size(), 2);
    match.must(change);
    match.play(2.5);
    EXPECT_EQ(pilot.session().replica().size(), 0) << change;
  }
}

TEST(NoLeak, AShotOutOfTheFogIsFirstSeenAtItsEdge) {
  Match match({"fog range 300"});
  Seat& watcher = match.join("watcher");
  Seat& sniper = match.join("sniper");
  match.must("teleport watcher 0 2000 0; teleport sniper 30 2000 700 0 0");
  match.pilot(sniper).armed = true;
  match.play(0.5);
  sniper.stick.fire = true;
  float furthest_m = 0;
  watcher.on_frame = [&] {
    for (const SceneEntity& entity : watcher.scene().entities) {
      EXPECT_EQ(entity.look, (Look{Kind::shot, shot_radius_m, shot_color}));
      furthest_m = std::max(furthest_m, glm::distance(entity.position, open_sky));
    }
  };
  match.play(3);
  EXPECT_GT(furthest_m, 300);
  EXPECT_LT(furthest_m,
            300 + shot_radius_m + 46 + 20);  // a departing shot flies on until the next tick
}

TEST(NoLeak, APlayersStatusSaysNothingThatMovesWithTheHidden) {
  Match match({"fog range 300"});
  Seat& spy = match.join("spy");
  match.join("other");
  match.must("op spy; teleport other 5000 2000 0");
  const auto timeless = [](std::string json) { return json.erase(0, json.find("\"range\"")); };
  const std::string before = match.ask(spy, "status") + timeless(match.ask(spy, "status json"));
  match.must("teleport other -4000 1000 77; spawn drones 50 near other");
  match.play(2);
  EXPECT_EQ(match.ask(spy, "status") + timeless(match.ask(spy, "status json")), before);
  EXPECT_EQ(match.ask(spy, "visible other"), "error: only the server's console may use 'visible'");
}

}  // namespace
}  // namespace fogline
