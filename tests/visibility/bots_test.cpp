// Bots see through the same fog as people, with no margin.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

// Every control that one bot uses in ten seconds, while a person is held at a multiple of the range from it.
std::vector<Controls> bot_controls(float ranges_away, std::uint64_t placing_seed) {
  Match match({"mode dogfight; fog range 400; bots 1"});
  Pilot& person = match.server.world.add_pilot("person", false);
  match.server.game.joined(person);
  Pilot& bot = *match.server.world.pilot(0);
  bot.tools = ToolSet::of({Tool::gun});  // a ping would rightly find the person
  match.must("teleport person 6000 3000 6000");
  match.play(5.5);
  Random random(placing_seed);
  std::vector<Controls> controls;
  match.before_tick = [&] {
    const vec3 direction =
        glm::normalize(bot.craft.forward() + vec3(0, 1, 0) + random_direction(random) * 0.1f);
    match.server.world.teleport(person,
                                Craft::placed(match.server.world.terrain(),
                                              bot.craft.position_m() + direction * 400.0f * ranges_away));
    controls.push_back(bot.controls);
  };
  match.play(10);
  return controls;
}

TEST(BotSight, ABotActsExactlyAsIfAloneWithATargetAtATenthPastTheRange) {
  const std::vector<Controls> alone = bot_controls(5, 1);
  EXPECT_EQ(bot_controls(1.1f, 2), alone);
  EXPECT_EQ(bot_controls(1.001f, 3), alone);
  EXPECT_NE(bot_controls(0.5f, 4), alone);
}

TEST(BotSight, ABotNoticesFaintCraftLate) {
  const std::vector<Controls> alone = bot_controls(5, 1);
  const auto reaction_ticks = [&](float ranges_away) {
    return std::ranges::mismatch(alone, bot_controls(ranges_away, 1)).in1 - alone.begin();
  };
  EXPECT_LT(reaction_ticks(0.2f), 15);
  EXPECT_GT(reaction_ticks(0.8f), 45);
}

TEST(BotSight, NoImportTellsOfACraftInTheMargin) {
  Match match({"fog range 400"});
  World& world = match.server.world;
  FoglineServer server{match.server.settings, world, match.server.weather, match.server.connections,
                       Random()};
  const FoglineImports imports = imports_of(server);
  world.teleport(world.add_pilot("observer", true), Craft::placed(world.terrain(), open_sky));
  Pilot& target = world.add_pilot("target", false);
  for (const float apart_m : {399.0f, 401.0f}) {
    world.teleport(target, Craft::placed(world.terrain(), open_sky + vec3(apart_m, 0, 0)));
    FoglineContact contact{};
    EXPECT_EQ(imports.can_see(&server, 0, 1) > 0, apart_m < 400);
    EXPECT_EQ(imports.contacts(&server, 0, &contact, 1), apart_m < 400 ? 1 : 0);
  }
}

}  // namespace
}  // namespace fogline
