// The Windows game, against a Linux server and beside the Linux game.
#include <cmath>

#include "tests/e2e/json.hpp"
#include "tests/e2e/window/picture.hpp"
#include "tests/e2e/wine/windows.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;

// In 8-bit steps, over all pixels and colours.
double mean_difference(const Picture& a, const Picture& b) {
  if (!a.pixels || !b.pixels || a.width != b.width || a.height != b.height) return INFINITY;
  const int count = a.width * a.height * 3;
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += std::abs(a.pixels.get()[i] - b.pixels.get()[i]);
  return sum / count;
}

struct WindowsGame : testing::Test {
  Launch game(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"--size", "400x240"});
    return windows.program("fogline", flags);
  }

  Windows windows;
  ScratchFolder folder;
};

TEST_F(WindowsGame, JoinsALinuxServerAndFliesWithRealKeys) {
  ServerProcess server;
  Process pilot(game({"--connect", server.address(), "--name", "Jürgen 霧"}));
  ASSERT_TRUE(server.logs("Jürgen 霧 joined")) << pilot.err();
  windows.desktop.focus(pilot);
  const auto holding_makes = [&](const std::string& key, const std::function<bool(const Json&)>& holds) {
    server.ask("teleport 0 0 2500 0 0 0");
    windows.desktop.press("keydown " + key);
    const bool made = eventually([&] { return holds(status_of(server)["players"][0]); });
    windows.desktop.press("keyup " + key);
    return made;
  };
  EXPECT_TRUE(holding_makes("w", [](const Json& craft) { return craft["position"][2] < -20; }));
  EXPECT_TRUE(holding_makes("d", [](const Json& craft) { return craft["position"][0] > 20; }));
  EXPECT_TRUE(holding_makes("Left", [](const Json& craft) { return craft["yaw"] > 20; }));
  pilot.type("quit\n");
  EXPECT_EQ(pilot.wait(), 0);
}

TEST_F(WindowsGame, DrawsTheSameFogAsTheLinuxGame) {
  ServerProcess server;
  // One after the other, so that neither sees the other's craft.
  const auto pictures = [&](Launch launch, const std::string& name) {
    Process pilot(std::move(launch));
    pilot.ask("hud off; view cockpit; set quality low");
    std::vector<Picture> taken;
    for (const char* fog : {"fog exp2 0.0006", "fog exp2 0.002"}) {
      const std::string reply = server.ask(fmt::format("teleport {} 0 1200 0 0 -25; {}", name, fog));
      // Once it has the news, a frame must come that has been played back that far.
      EXPECT_TRUE(eventually([&] { return pilot.ask("fog").starts_with(fog); })) << reply;
      taken.emplace_back(pilot, folder.path(fmt::format("霧-{}-{}.png", name, taken.size())));
    }
    return taken;
  };
  const auto on_linux =
      pictures(windows.desktop.game({"--connect", server.address(), "--name", "tux"}), "tux");
  const auto on_windows = pictures(game({"--connect", server.address(), "--name", "win"}), "win");
  EXPECT_LT(mean_difference(on_linux[0], on_windows[0]), 0.5);
  EXPECT_LT(mean_difference(on_linux[1], on_windows[1]), 0.5);
  EXPECT_GT(mean_difference(on_windows[0], on_windows[1]), 5);
}

TEST_F(WindowsGame, PlaysAloneAndKeepsItsSettingsInTheUsersFolder) {
  Process first(game({"--offscreen"}));
  EXPECT_THAT(first.ask("status"), HasSubstr("dogfight"));
  first.type("set name Zoë\nquit\n");
  EXPECT_EQ(first.wait(), 0);
  EXPECT_THAT(read_text_file(Windows::app_data("Roaming") + "settings.cfg").value_or(""), HasSubstr("Zoë"));

  Process second(game({"--offscreen"}));
  EXPECT_THAT(second.ask("set name"), HasSubstr("Zoë"));
}

TEST(WindowsDiscovery, EachSystemFindsTheOthersServerOnTheLocalNetwork) {
  PrivateNetwork network;
  if (!network.exists()) GTEST_SKIP() << "this system allows no network namespace";
  const Windows windows(&network);
  Process on_linux(network.inside({{built("fogline-server"), "--exec", "set hostname Penguin"}}));
  Process on_windows(windows.program("fogline-server", {"--port", "27701", "--exec", "set hostname Pane"}));
  ASSERT_TRUE(on_linux.logs("listening") && on_windows.logs("listening")) << on_windows.err();

  for (const Launch& launch : {windows.program("fogline", {"--offscreen", "--size", "400x240"}),
                               network.inside(windows.desktop.game({"--offscreen"}))}) {
    Process pilot(launch);
    std::string found;
    EXPECT_TRUE(eventually([&] { return (found = pilot.ask("lan")).starts_with("2 servers"); })) << found;
    EXPECT_THAT(found, testing::AllOf(HasSubstr("Penguin"), HasSubstr("Pane")));
  }
}

}  // namespace
}  // namespace fogline
