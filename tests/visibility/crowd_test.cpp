// The promises in a crowd, where the gate leans on what it proved earlier.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "tests/support/brawl.hpp"
#include "tests/support/referee.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using Payloads = std::vector<std::vector<std::uint8_t>>;

void keep_payloads(Seat& seat, Payloads& payloads) {
  seat.on_sent = [&](Channel channel, Bytes bytes) {
    if (channel == Channel::state) payloads.emplace_back(bytes.begin(), bytes.end());
  };
}

// Bodies of every pace that fly about the mountains, are born, die and jump.
struct Throng {
  vec3 somewhere() {
    const vec3 at = random_direction(random) * random.between(0, 1600);
    return {at.x, terrain.surface(at.x, at.z) + random.between(20, 700), at.z};
  }

  void step() {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      bodies[i].position = random.chance(0.002f) ? somewhere() : bodies[i].position + steps[i];
      if (bodies[i].serial != 0 && !random.chance(0.02f)) continue;
      const bool glows = random.chance(0.4f);
      bodies[i] = {.position = somewhere(),
                   .radius_m = 6,
                   .stride_m = glows ? 5.0f : 20.0f,
                   .serial = ++serial,
                   .glows = glows,
                   .lights_ground = random.chance(0.5f),
                   .pace = static_cast<Pace>(random.below(3))};
      steps[i] = random_direction(random) * bodies[i].stride_m;
    }
  }

  const Terrain& terrain;
  Random& random;
  std::vector<Body> bodies = std::vector<Body>(700);
  std::vector<vec3> steps = std::vector<vec3>(700);
  std::uint32_t serial = 0;
};

// As a sender would whose every datagram is acknowledged at once. Returns the serials in view.
std::set<std::uint32_t> settle(const Gate& gate, Viewshed& view) {
  for (const Viewshed::Id id : view.departed()) view.release(id);
  std::set<std::uint32_t> serials;
  for (const Viewshed::Sighting& sighting : view.sightings()) {
    if (sighting.in_view() && !serials.insert(gate.serial_of(sighting)).second) RC_FAIL("in view twice");
  }
  return serials;
}

// The viewer flies hard and the weather changes. On every tick, all that the gate would let in must be in
// view. Hills and banks hide by a proof, and one that still holds may not be found afresh, so there it must
// also be truly in sight.
RC_GTEST_PROP(Crowd, NothingComesIntoViewLate, (std::uint64_t seed)) {
  static const Terrain terrain = real_alps({});
  static const Hills hills(terrain);
  Random random(seed);
  Throng throng{terrain, random};
  Craft craft = Craft::placed(terrain, throng.somewhere() * vec3(0.2f, 1, 0.2f) + vec3(0, 200, 0));
  craft.boosting = true;
  Fog fog = with_range(
      {.layer = {300, 0.01f}, .banks = {{throng.somewhere(), 500, 0.05f}, {throng.somewhere(), 400, 0.1f}}},
      1000);
  const bool open_air = random.chance(0.5f);
  Gate gate(flight_margin);
  Viewshed view;
  for (int tick = 0; tick < 32; ++tick) {
    throng.step();
    fly(craft, {.yaw = control_axis(random.between(-1, 1))}, terrain, min_tick_rate);
    if (random.chance(0.03f)) craft.position.y += 200'000;
    if (random.chance(0.05f)) fog = with_range(fog, range_of_view(fog) * random.between(0.9f, 1.15f));
    if (random.chance(0.05f)) fog.banks[0].centre = throng.somewhere();

    const FogField field(open_air ? with_range({}, range_of_view(fog)) : fog);
    const Viewer viewer{.eye = craft.position_m(),
                        .fog = field,
                        .velocity = craft.velocity_mps(),
                        .occluder = open_air ? nullptr : &hills};
    gate.index(throng.bodies);
    gate.look(viewer, view);
    const std::set<std::uint32_t> in_view = settle(gate, view);
    const auto is_late = [&](const Body& body) {
      return !in_view.contains(body.serial) && gate.judge(viewer, body) == Gate::Verdict::shows &&
             (open_air || brightest_factor(body, viewer.eye + viewer.velocity * 0.4f, field, &terrain) > 0);
    };
    if (std::ranges::any_of(throng.bodies, is_late)) RC_FAIL("late");
  }
}

TEST(Crowd, WhatABankComesToHideLeavesInItsTurnAndWhatEndsLeavesAtOnce) {
  std::vector<Body> bodies;
  bodies.reserve(900);
  for (std::uint32_t i = 0; i < 900; ++i)
    bodies.push_back({.position = {i % 300, 0, i < 300 ? -2000 : 2000},
                      .serial = i + 1,
                      .pace = static_cast<Pace>(i % 3)});
  Gate gate;
  Viewshed view;
  const auto look = [&](const Fog& fog) {
    gate.index(bodies);
    gate.look({{}, FogField(fog)}, view);
    return settle(gate, view).size();
  };
  Fog fog{.type = FogType::none};
  EXPECT_EQ(look(fog), 900);
  for (std::uint32_t i = 0; i < 9; ++i) {
    bodies[899 - i].serial = 0;
    EXPECT_EQ(look(fog), 899 - i);
  }
  fog.banks = {{{0, 0, -1000}, 600, 0.5f}};
  for (std::uint32_t tick = 1; tick < Gate::most_retest_ticks; ++tick) look(fog);
  EXPECT_EQ(look(fog), 591);
}

TEST(Crowd, WhatHasLeftForSmokeComesBackOnceTheSmokeThinsHoweverMuchThereIs) {
  std::vector<Body> bodies;
  for (std::uint32_t i = 0; i < 70; ++i) {
    const float turn = static_cast<float>(i) * 0.089f;
    const vec3 way(std::cos(turn), 0, std::sin(turn));
    bodies.push_back(
        {.position = way * 5000.0f, .radius_m = 150, .serial = 2 * i + 1, .screen_radius_m = 150});
    bodies.push_back({.position = way * 5500.0f, .radius_m = 8, .serial = 2 * i + 2});
  }
  const FogField clear;
  Gate gate;
  Viewshed view;
  for (const float density : {0.0f, 0.5f, 0.5f, 0.001f}) {
    for (Body& body : bodies) body.density = body.screen_radius_m > 0 ? density : 0;
    gate.index(bodies);
    gate.look({{}, clear}, view);
    EXPECT_EQ(settle(gate, view).size(), density > 0.1f ? 70 : 140);
  }
}

TEST(Crowd, KeepsEveryPromiseOnAGoodLinkAndOnTheWorst) {
  Match match({"set max_rate 200000; set score_limit 0; fog range 500; mode dogfight"});
  // A snapshot is several datagrams here, and counts as lost if any is, or if jitter swaps two.
  LinkQuality worst_link = link_budget;
  worst_link.by_snapshot = true;
  worst_link.jitter_s = 0;
  Referee worst(match, "worst", worst_link);
  Referee good(match, "good", {});
  const vec3 arena = match.server.world.home() + vec3(0, 450, 0);
  Brawl brawl(match, 60, {arena, 700}, 1);
  match.before_tick = [&] { brawl.steer(); };
  match.before_publishing = [&] { brawl.herd(); };
  int crowded_ticks = 0;
  match.after_tick = [&] { crowded_ticks += match.player(worst.seat).view.is_crowded() ? 1 : 0; };
  for (int second = 0; second < 14; ++second) {
    for (Referee* referee : {&worst, &good}) {
      const Craft& craft = match.pilot(referee->seat).craft;
      const vec3 turn_deg = turn_between(craft.angles_deg(), {bearing_deg(arena - craft.position_m()), 0});
      referee->seat.stick = {1, 0, 0, turn_deg.x / 120, turn_deg.y / 120, true, second % 4 == 0};
    }
    match.play(1);
  }
  EXPECT_GT(crowded_ticks, 100);
  EXPECT_EQ(worst.verdict(), "");
  EXPECT_EQ(good.verdict(), "");
}

// The hidden reuse the slots of visible shots that have ended, and must not be taken for them.
Payloads watched_in_a_crowd(const std::string& setup, std::uint64_t hidden_seed) {
  Match match({setup});
  Seat& watcher = match.join("watcher", link_budget);
  match.must("teleport watcher 0 2000 0");
  Brawl seen(match, 30, {open_sky, 400}, 1);
  Brawl hidden(match, 30, {{6500, 2000, 0}, 400}, hidden_seed);
  for (Pilot* pilot : match.server.world.pilots()) pilot->armed = true;
  match.before_tick = [&] {
    seen.steer();
    hidden.steer();
  };
  match.before_publishing = [&] {
    seen.herd();
    hidden.herd();
  };
  Payloads payloads;
  keep_payloads(watcher, payloads);
  match.play(6);
  EXPECT_TRUE(match.player(watcher).view.is_crowded());
  return payloads;
}

TEST(Crowd, LeaksNothingOfAnotherCrowd) {
  EXPECT_TRUE(watched_in_a_crowd("fog range 600", 2) == watched_in_a_crowd("fog range 600", 3));
}

// Being in range, the hidden are tested in the same batches as what shows. The small bank has
// some of that leave in its turn.
TEST(Crowd, LeaksNothingOfACrowdThatIsInRangeBehindABankAtAnyRate) {
  for (const int rate : {4000, 200'000}) {
    const std::string setup = fmt::format(
        "set max_rate {}; fog none; fog bank 3100 2000 0 2000 0.3; fog bank -350 2000 0 220 0.4", rate);
    EXPECT_TRUE(watched_in_a_crowd(setup, 2) == watched_in_a_crowd(setup, 3)) << rate;
  }
}

TEST(Crowd, AShotCostsOneRecordOnAQuickCleanLinkAndSurvivesThreeLossesAllTheSame) {
  Match match({"fog range 3000"});
  Seat& watcher = match.join("watcher");
  match.must("teleport watcher 0 2000 0");
  for (int i = 0; i < 250; ++i) match.must(fmt::format("spawn marker {} 2000 -100", i));
  Pilot& gunner = match.server.world.add_pilot("gunner", false);
  match.server.world.teleport(gunner, Craft::placed(match.server.world.terrain(), {0, 2000, 700}));
  gunner.armed = true;
  match.play(2);
  std::vector<Tick> records;
  watcher.referee.received = [&](const Replica::News& news) {
    for (const Replica::Change& change : news.changes) {
      if (change.type != Replica::Change::Type::departed &&
          watcher.session().replica().look(change.id).kind == Kind::shot)
        records.push_back(watcher.session().replica().tick());
    }
  };
  const auto fire = [&] {
    records.clear();
    gunner.controls.fire = true;
    match.tick();
    gunner.controls.fire = false;
    return match.server.world.tick();
  };
  const Tick first = fire();
  match.play(3);
  EXPECT_EQ(records, std::vector{first});

  // Unacknowledged, it goes out again in the fourth snapshot.
  watcher.tamper = [](Channel, Bytes, const Send&) {};
  const Tick second = fire();
  match.play(0.5);
  ASSERT_GE(records.size(), 2);
  EXPECT_EQ(records[1], second + 3);
}

}  // namespace
}  // namespace fogline
