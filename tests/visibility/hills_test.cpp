#include "server/world/hills.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/support/brawl.hpp"
#include "tests/support/referee.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

struct Alps {
  Terrain terrain = real_alps({});
  Hills hills{terrain};

  vec3 somewhere(Random& random, vec3 around, float reach_m) const {
    const vec3 at = around + vec3(random.between(-reach_m, reach_m), 0, random.between(-reach_m, reach_m));
    return {at.x, terrain.surface(at.x, at.z) + random.between(20, 200), at.z};
  }
};

const Alps& alps() {
  static const Alps made;
  return made;
}

// Each body is first raised until it is only just withheld, which is where a mistake would show.
RC_GTEST_PROP(Hills, WithholdNothingThatAnyCameraCouldSeeAnyPartOf, (std::uint64_t seed)) {
  Random random(seed);
  const Gate gate(flight_margin);
  const FogField clear;
  for (int pair = 0; pair < 60; ++pair) {
    const Viewer viewer{.eye = alps().somewhere(random, {}, 5000),
                        .fog = clear,
                        .velocity = random_direction(random) * random.between(0, max_speed_mps),
                        .occluder = &alps().hills};
    Body body{alps().somewhere(random, viewer.eye, 1000),
              random.between(1, 30),
              4,
              1,
              Body::nobody,
              random.chance(0.3f)};
    if (gate.judge(viewer, body) != Gate::Verdict::occluded) continue;
    for (const float rise_m : {50.0f, 5.0f, 0.5f}) {
      while (gate.judge(viewer, body) == Gate::Verdict::occluded && body.position.y < ceiling_m)
        body.position.y += rise_m;
      body.position.y -= rise_m;
    }

    const Ball eye = Margin(flight_margin).eye(viewer.eye, viewer.velocity);
    const float body_m = body.radius_m + body.stride_m + (body.glows ? light_reach_m : 0);
    int open_lines = 0;
    for (int line = 0; line < 40; ++line) {
      // Lines along the same side of both balls are the outermost.
      const vec3 side = glm::normalize(random_direction(random) + vec3(0, 1, 0));
      const vec3 other = line % 2 == 0 ? side : random_direction(random);
      open_lines += alps().terrain.blocks(eye.centre + side * (eye.radius_m + camera_reach_m),
                                          body.position + other * body_m)
                        ? 0
                        : 1;
    }
    RC_ASSERT(open_lines == 0);
  }
}

TEST(Hills, WithholdMostOfThePairsThatTheyComeBetweenAndNameABuriedBallThatIsInTheWay) {
  Random random(1);
  int blocked = 0;
  int withheld = 0;
  for (int pair = 0; pair < 4000; ++pair) {
    const Ball eye{alps().somewhere(random, {}, 5000), 43.2f};
    const Ball craft{alps().somewhere(random, eye.centre, 1060), 12};
    Ball solid{};
    const bool hidden = alps().hills.hides(eye, craft, solid);
    for (int i = 0; hidden && i < 20; ++i) {
      const vec3 point = solid.centre + random_direction(random) * solid.radius_m;
      ASSERT_LE(point.y, alps().terrain.surface(point.x, point.z));
    }
    ASSERT_TRUE(!hidden ||
                stands_between({solid.centre, solid.radius_m + 0.1f}, eye, craft.centre, craft.radius_m));
    blocked += alps().terrain.blocks(eye.centre, craft.centre) ? 1 : 0;
    withheld += hidden ? 1 : 0;
  }
  EXPECT_GT(withheld, blocked * 65 / 100);
}

TEST(Hills, RuleOutMostOpenLinesAtAGlanceButNoneThatTheyHideAndEachByItself) {
  Random random(2);
  int open = 0;
  int ruled_out = 0;
  for (int batch = 0; batch < 1500; ++batch) {
    const Ball eye{alps().somewhere(random, {}, 4000) + vec3(0, random.between(0, 500), 0), 50};
    std::array<Ball, Occluder::batch> bodies;
    for (Ball& body : bodies) {
      body = {alps().somewhere(random, eye.centre, random.chance(0.2f) ? 4000 : 1000),
              random.between(5, 140)};
      body.centre.y += random.between(0, 300);
    }
    const unsigned doubts = alps().hills.may_hide(eye, bodies);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      std::array<Ball, Occluder::batch> alone;
      alone.fill(bodies[i]);
      const bool doubted = (doubts >> i & 1) != 0;
      Ball solid{};
      const bool hidden = alps().hills.hides(eye, bodies[i], solid);
      ASSERT_TRUE((doubted || !hidden) && doubted == (alps().hills.may_hide(eye, alone) != 0));
      open += hidden ? 0 : 1;
      ruled_out += doubted ? 0 : 1;
    }
  }
  EXPECT_GT(ruled_out, open / 2);
}

TEST(Hills, HideEveryKindByDefaultAndTheConsoleSaysSo) {
  Match match({.setup = "fog range 6000; mode dogfight; spawn marker 3000 300 0; spawn marker 8000 300 0",
               .terrain = walled_bowl});
  Seat& pilot = match.join("pilot");
  match.must("teleport pilot 0 300 0");
  Brawl brawl(match, 6, {{4600, 400, 0}, 300}, 1);
  std::set<Kind> hidden_kinds;
  std::size_t most_sent = 0;
  match.before_tick = [&] { brawl.steer(); };
  match.before_publishing = [&] { brawl.herd(); };
  match.play(1.5);
  match.after_tick = [&] {
    for (const Look& look : match.server.world.entities().looks()) hidden_kinds.insert(look.kind);
    most_sent = std::max(most_sent, match.player(pilot).view.size());
  };
  match.play(9);
  EXPECT_EQ(most_sent, 0);
  for (const Kind kind :
       {Kind::craft, Kind::marker, Kind::light, Kind::shot, Kind::explosion, Kind::shield, Kind::blip,
        Kind::smoke, Kind::missile, Kind::flash, Kind::exhaust, Kind::glint, Kind::fumes})
    EXPECT_TRUE(hidden_kinds.contains(kind)) << traits(kind).name;
  EXPECT_THAT(
      match.run("visible pilot"),
      testing::MatchesRegex("pilot: 0 sent, [0-9]+ withheld: [1-9][0-9]* by fog, [1-9][0-9]+ by hills"));

  match.after_tick = {};
  match.must("set terrain_culling 0");
  match.tick();
  EXPECT_THAT(match.run("visible pilot"), testing::HasSubstr(" 0 by hills"));
  EXPECT_GT(match.player(pilot).view.size(), 6);
}

TEST(Hills, AreBlamedForAllThatTheyWithholdFromAPilotWhoFlies) {
  Match match({.setup = "fog range 1500", .terrain = real_alps});
  match.join("pilot").stick = {.forward = 1, .yaw = 0.2f};
  match.must("teleport pilot 0 0 0; spawn drones 600 near pilot");
  match.play(3);
  for (int i = 0; i < 20; ++i) {
    match.play(0.2);
    EXPECT_THAT(match.run("visible pilot"), testing::ContainsRegex("[1-9][0-9]* by hills\n"));
  }
}

// Low and fast over the real mountains, among drones and lights that the ridges hide and show in turn.
TEST(Hills, PopNothingAndFlickerNothingForAPilotWhoSkimsTheRidges) {
  Match match({.setup = "fog range 1500", .terrain = real_alps});
  Referee referee(match, "pilot", link_budget);
  Seat& pilot = referee.seat;
  pilot.frame_s = 1.0 / 30;
  const World& world = match.server.world;
  Random random(1);
  match.must("spawn drones 60 " + words_of(world.home()) + " 2500");
  for (int i = 0; i < 20; ++i) {
    match.must(fmt::format("spawn light {} 1 1 1; spawn marker {}",
                           words_of(alps().somewhere(random, world.home(), 2000)),
                           words_of(alps().somewhere(random, world.home(), 2000))));
  }

  std::map<std::uint32_t, std::vector<Tick>> arrivals;  // by serial
  match.after_tick = [&] {
    const Craft& craft = match.pilot(pilot).craft;
    const vec3 ahead = craft.position_m() + craft.velocity_mps() * 0.8f;
    const float too_low_m = world.terrain().surface(ahead.x, ahead.z) + 25 - ahead.y;
    pilot.stick = {.forward = 1, .up = too_low_m / 20, .yaw = 0.07f};
    const Viewshed& view = match.player(pilot).view;
    for (const Viewshed::Id id : view.arrived())
      arrivals[match.server.gate().serial_of(view.sightings()[id])].push_back(world.tick());
  };
  match.play(50);
  EXPECT_EQ(referee.verdict(), "");
  EXPECT_GT(referee.sightings, 5000);
  // Passing behind a peak can take a moment, but nothing comes back again and again.
  std::size_t returns = 0;
  for (const auto& [serial, ticks] : arrivals) {
    returns += ticks.size() - 1;
    for (std::size_t i = 2; i < ticks.size(); ++i) EXPECT_GT(ticks[i] - ticks[i - 2], 3 * 30);
  }
  EXPECT_GT(returns, 30);
}

TEST(Hills, ThatHaveBeenReplacedHideNothing) {
  struct Boulder : Occluder {
    bool hides(const Ball& /*eye*/, const Ball& /*body*/, Ball& solid) const override {
      ++questions;
      solid = {{500, 0, 0}, 300};
      return stands;
    }
    bool stands = true;
    mutable int questions = 0;
  } boulder;
  const FogField clear;
  const std::vector<Body> craft{{{1000, 0, 0}, craft_radius_m, 4, 1}};
  Gate gate;
  Viewshed view;
  const auto look = [&] {
    gate.index(craft);
    gate.look({.eye = {}, .fog = clear, .occluder = &boulder}, view);
    return view.size();
  };
  for (int tick = 0; tick < 10; ++tick) EXPECT_EQ(look(), 0);
  EXPECT_EQ(boulder.questions, 1);
  boulder.stands = false;
  gate.forget_occlusion();
  Viewshed same_tick = view;
  gate.look({.eye = {}, .fog = clear, .occluder = &boulder}, same_tick);
  EXPECT_EQ(same_tick.size(), 1);
  EXPECT_EQ(look(), 1);
}

// So far from the eye, the ball that must be buried is nearly as large as all that the flare lights.
TEST(Hills, AFarFlareThatSinksJustBehindAWallLeaves) {
  constexpr int cells = 256;
  std::vector<std::int16_t> heights((cells + 1) * (cells + 1));
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const float x = static_cast<float>(i % (cells + 1)) * (world_size_m / cells) - world_edge_m;
    if (x > 2900 && x < 3550) heights[i] = static_cast<std::int16_t>(1400 / Terrain::height_step_m);
  }
  const Hills wall(Terrain(cells, heights));
  const FogField clear;
  std::vector<Body> flare{
      {.position = {3750, 3000, 0}, .radius_m = light_radius_m, .stride_m = 12, .serial = 1, .glows = true}};
  Gate gate(flight_margin);
  Viewshed view;
  const auto look = [&] {
    gate.index(flare);
    gate.look({.eye = {-7000, 400, 0}, .fog = clear, .occluder = &wall}, view);
  };
  look();
  ASSERT_EQ(view.size(), 1);
  flare[0].position.y = 400;
  for (int tick = 0; tick < 300; ++tick) look();
  EXPECT_EQ(view.size(), 0);
}

TEST(Hills, ACraftThatBobsAtARidgeArrivesOnce) {
  Random random(2);
  const FogField clear;
  for (int pair = 0; pair < 150; ++pair) {
    const Viewer viewer{.eye = alps().somewhere(random, {}, 4000), .fog = clear, .occluder = &alps().hills};
    std::vector<Body> craft{{alps().somewhere(random, viewer.eye, 1000), craft_radius_m, 4, 1}};
    Gate gate(flight_margin);
    if (gate.judge(viewer, craft[0]) != Gate::Verdict::occluded) continue;
    while (gate.judge(viewer, craft[0]) == Gate::Verdict::occluded && craft[0].position.y < ceiling_m)
      craft[0].position.y += 1;
    const vec3 edge = craft[0].position;
    Viewshed view;
    std::size_t arrivals = 0;
    for (int tick = 0; tick < 200; ++tick) {
      const float angle = static_cast<float>(tick) / 3;
      craft[0].position = edge + vec3(2 * std::sin(angle), 4 * std::cos(angle), 0);
      gate.index(craft);
      gate.look(viewer, view);
      arrivals += view.arrived().size();
    }
    EXPECT_EQ(arrivals, 1);
  }
}

}  // namespace
}  // namespace fogline
