// The probe as a pilot: flown by a script, and fighting as a swarm.
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/e2e/json.hpp"
#include "tests/support/relay.hpp"

namespace fogline {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Lt;

int count_of(const Json& tick, std::string_view kind) {
  return static_cast<int>(
      std::ranges::count_if(tick["entities"], [&](const Json& entity) { return entity["kind"] == kind; }));
}

bool comes_to_count(Process& probe, std::string_view kind, int count) {
  return comes_to_see(probe, [&](const Json& tick) { return count_of(tick, kind) == count; });
}

// Puts a probe at rest, high above the centre and facing -Z.
bool comes_to_rest(ServerProcess& server, Process& probe, const std::string& name, int x = 0) {
  if (!server.logs(name + " joined")) return false;
  server.ask(fmt::format("teleport {} {} 2500 0 0 0", name, x));
  return comes_to_see(probe, [&](const Json& tick) { return tick["position"] == Json({x, 2500, 0}); });
}

Launch swarm(const ServerProcess& server, const std::string& seconds, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {built("fogline-probe"), "swarm", "--connect", server.address(), "--clients",
                               "12", "--seconds", seconds});
  return {std::move(flags)};
}

Json summary_of(Launch launch) {
  Process program(std::move(launch));
  EXPECT_EQ(program.wait(), 0);
  return Json::parse(program.last_line());
}

TEST(Probe, EachAxisIsHeldUntilItIsChanged) {
  ServerProcess server("mode freeflight");
  Process ada(server.probe("ada"));
  ASSERT_TRUE(comes_to_rest(server, ada, "ada"));
  ada.type("hold forward 1; hold right -0.5; hold up 0.5\n");
  EXPECT_TRUE(comes_to_see(ada, [](const Json& tick) {
    return tick["position"][0] < -15 && tick["position"][1] > 2510 && tick["position"][2] < -40;
  }));
  ada.type("hold forward 0; hold right 0; hold up 0; hold yaw 0.5; hold pitch -1\n");
  EXPECT_TRUE(comes_to_see(ada, [](const Json& tick) { return tick["yaw"] > 20 && tick["pitch"] < -20; }));
}

TEST(Probe, ItFliesOnALinkWithDelay) {
  ServerProcess server("mode freeflight");
  Relay relay(server.endpoint);
  relay.reordering = 1;  // every datagram is held up, each way
  Process ada({{built("fogline-probe"), "watch", "--connect", relay.endpoint().text(), "--name", "ada"}});
  ASSERT_TRUE(comes_to_rest(server, ada, "ada"));
  ada.type("hold forward 1\n");
  EXPECT_TRUE(comes_to_see(ada, [](const Json& tick) { return tick["position"][2] < -100; }));
}

TEST(Probe, ANeighbourSeesItsLampItsFlareAndItsShots) {
  ServerProcess server("mode dogfight; bots 0; fog none");
  Process ada(server.probe("ada"));
  Process bo(server.probe("bo"));
  ASSERT_TRUE(comes_to_rest(server, ada, "ada") && comes_to_rest(server, bo, "bo", 100));
  ada.type("press lamp\n");
  EXPECT_TRUE(comes_to_count(bo, "light", 1));
  ada.type("press lamp\n");
  EXPECT_TRUE(comes_to_count(bo, "light", 0));
  ada.type("press flare\n");
  EXPECT_TRUE(comes_to_count(bo, "light", 1));
  ada.type("hold fire 1\n");
  EXPECT_TRUE(comes_to_see(bo, [](const Json& tick) { return count_of(tick, "shot") >= 3; }));
  ada.type("hold fire 0\n");
  EXPECT_TRUE(comes_to_count(bo, "shot", 0));
}

TEST(Probe, ABadControlIsRefusedAndChangesNothing) {
  ServerProcess server("mode freeflight");
  Process ada(server.probe("ada"));
  ASSERT_TRUE(comes_to_rest(server, ada, "ada"));
  ada.type("hold forward 2\nhold fire 0.5\nhold sideways 1\nhold up 1 please\npress eject\n");
  for (const char* named : {"from -1 to 1", "'0.5'", "'sideways'", "'please'", "'eject'"})
    EXPECT_TRUE(ada.logs(named)) << ada.err();
  ASSERT_TRUE(runs_ticks(ada, 10));
  EXPECT_EQ(Json::parse(ada.last_line())["position"], Json({0, 2500, 0}));
}

TEST(Swarm, FightersFireOnceTheyAreArmed) {
  const ServerProcess server("mode dogfight; bots 0");
  // A newcomer is unarmed for the first few seconds, so the mean stays well under the rate of the gun.
  EXPECT_THAT(summary_of(swarm(server, "7", {"--fight"}))["shots_per_second"], AllOf(Gt(0.5), Lt(6)));
}

TEST(Swarm, OnlyShotsThatTheServerFiredAreCounted) {
  const ServerProcess server("mode freeflight");
  EXPECT_EQ(summary_of(swarm(server, "0.7", {"--fight"}))["shots_per_second"], 0);
  EXPECT_FALSE(summary_of(swarm(server, "0.1", {})).contains("shots_per_second"));
}

TEST(Swarm, CountsOnlyWhatFollowsTheTimeThatItSkips) {
  const ServerProcess server("mode freeflight; fog none; set terrain_culling 0");
  EXPECT_EQ(summary_of(swarm(server, "3", {"--skip", "0.5"}))["visible"], 11);
  Process too_short(swarm(server, "0.2", {"--skip", "60"}));
  EXPECT_EQ(too_short.wait(), 1);
}

TEST(Swarm, FightersLightLampsAndDropFlares) {
  ServerProcess server("mode freeflight; fog none");
  Process ada(server.probe("ada"));
  const Process fighters(swarm(server, "60", {"--fight"}));
  for (const bool lamp : {true, false}) {
    EXPECT_TRUE(comes_to_see(ada, [&](const Json& tick) {
      return std::ranges::any_of(tick["entities"], [&](const Json& entity) {
        return entity["kind"] == "light" && (entity["color"][2] > 0.7) == lamp;
      });
    }));
  }
}

}  // namespace
}  // namespace fogline
