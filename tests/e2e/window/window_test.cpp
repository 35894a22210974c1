// The real game in a real window, with real key presses.
#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "tests/e2e/json.hpp"
#include "tests/e2e/window/desktop.hpp"
#include "tests/e2e/window/picture.hpp"
#include "tests/e2e/window/sdl_version.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct WindowTest : testing::Test {
  bool pilot_comes_to(const std::function<bool(const Json&)>& holds) {
    return eventually([&] { return holds(status_of(server)["players"][0]); });
  }

  bool holding_makes(const std::string& key, const std::function<bool(const Json&)>& holds) {
    server.ask("teleport 0 0 2500 0 0 0");
    desktop.press("keydown " + key);
    const bool made = pilot_comes_to(holds);
    desktop.press("keyup " + key);
    return made;
  }

  Desktop desktop;
  ServerProcess server;
};

TEST_F(WindowTest, KeysAndTheMouseFlyTheCraft) {
  Process game(desktop.game({"--connect", server.address()}));
  desktop.focus(game);
  EXPECT_TRUE(holding_makes("w", [](const Json& pilot) { return pilot["position"][2] < -20; }));
  EXPECT_TRUE(holding_makes("d", [](const Json& pilot) { return pilot["position"][0] > 20; }));
  EXPECT_TRUE(holding_makes("space", [](const Json& pilot) { return pilot["position"][1] > 2520; }));
  EXPECT_TRUE(holding_makes("Shift_R", [](const Json& pilot) { return pilot["position"][1] < 2480; }));
  EXPECT_TRUE(holding_makes("Up", [](const Json& pilot) { return pilot["pitch"] > 20; }));
  EXPECT_TRUE(holding_makes("Left", [](const Json& pilot) { return pilot["yaw"] > 20; }));

  desktop.press("mousemove 400 300 click 1");
  game.ask("timedemo 20");
  server.ask("teleport 0 0 2500 0 0 0");
  EXPECT_TRUE(pilot_comes_to(
      [&](const Json& pilot) { return desktop.press("mousemove_relative 40 0"), pilot["yaw"] < -10; }));
}

TEST_F(WindowTest, MovementKeysArePlacesOnAFrenchKeyboardToo) {
  desktop.run("setxkbmap fr");
  Process game(desktop.game({"--connect", server.address()}));
  desktop.focus(game);
  EXPECT_TRUE(holding_makes(
      "25", [](const Json& pilot) { return pilot["position"][2] < -20; }));  // where W is on QWERTY
}

// Key 49 is left of 1. On a German keyboard it is a dead key, the circumflex.
TEST_F(WindowTest, ADeadConsoleKeySpoilsNoLetter) {
  desktop.run("setxkbmap de");
  Launch launch = desktop.game({"--connect", server.address()});
  launch.environment["LC_ALL"] = "C.UTF-8";
  Process game(launch);
  desktop.focus(game);
  for (const char* opening : {"key 49", "key 49 sleep 0.3", "keydown 49 sleep 0.8 keyup 49"}) {
    const std::size_t printed = game.out().size();
    desktop.press(fmt::format("{} key --delay 1 e c h o space o k Return", opening));
    EXPECT_TRUE(eventually([&] { return game.out().find('\n', printed) != std::string::npos; }));
    EXPECT_EQ(game.out().substr(printed), "ok\n") << opening;
    desktop.press(runs_on_sdl3() ? "key Escape" : "key 49");  // SDL 3 reports no dead key while text is typed
    game.ask("timedemo 10");
  }
  desktop.press("key t sleep 0.3 key a 49 e Return");
  EXPECT_TRUE(game.logs("pilot: aê\n")) << game.err();
}

TEST_F(WindowTest, AnActionWhoseLetterFliesMovesToItsUsualPlace) {
  desktop.run("setxkbmap us -variant workman");
  Process game(desktop.game({"--connect", server.address()}));
  desktop.focus(game);
  EXPECT_TRUE(holding_makes("h", [](const Json& pilot) { return pilot["position"][0] > 20; }));
  desktop.press("key 43");  // where H is on QWERTY
  EXPECT_TRUE(game.prints("error: only operators may use 'fog thicker'"));
}

TEST_F(WindowTest, TheFogKeysAskTheServerOncePerPress) {
  Process game(desktop.game({"--connect", server.address()}));
  desktop.focus(game);
  desktop.press("key f");
  EXPECT_TRUE(game.prints("error: only operators may use 'fog toggle'; ask the admin to 'op' you"));
  desktop.press("key m");
  EXPECT_TRUE(game.prints("error: only operators may use the net map"));

  server.ask("op pilot");
  desktop.press("keydown h sleep 1.2 keyup h key f key g key g key f");
  EXPECT_TRUE(game.prints("fog exp 0.005,"));
  EXPECT_TRUE(game.prints("fog none,"));
  EXPECT_TRUE(game.prints("fog exp 0.0032,"));
}

TEST_F(WindowTest, ChatTheConsoleTheLampAndTheGunReachTheServer) {
  server.ask("mode dogfight; fog none");
  Process game(desktop.game({"--connect", server.address()}));
  desktop.focus(game);
  Process probe(server.probe("probe"));
  ASSERT_TRUE(runs_ticks(probe, 1));
  desktop.press("key t type 'well; quit'");
  desktop.press("key Return");
  EXPECT_TRUE(probe.logs("pilot: well; quit\n"));
  game.ask("timedemo 3");
  desktop.press("key t type '/login hunter2'");
  desktop.press("key Return");
  EXPECT_TRUE(game.prints("error: this server has no op_password"));
  game.ask("timedemo 3");
  desktop.press("key grave type 'say from the console'");
  desktop.press("key Return");
  EXPECT_TRUE(probe.logs("pilot: from the console\n"));

  desktop.press("key grave key l keydown ctrl");
  EXPECT_TRUE(probe.prints(R"("kind": "light")"));
  EXPECT_TRUE(probe.prints(R"("kind": "shot")"));
}

TEST_F(WindowTest, EachToolsKeyReachesTheServer) {
  server.ask("mode dogfight; bots 0; fog none");
  Process game(desktop.game({"--connect", server.address()}));
  desktop.focus(game);
  Process probe(server.probe("probe"));
  ASSERT_TRUE(runs_ticks(probe, 1));
  server.ask("teleport pilot 0 3000 0 0 0; teleport probe 0 3000 300");
  // A press is refused until the bar has refilled.
  for (const auto& [keys, kind] : {std::pair{"key q", "blip"},
                                   {"keydown w keydown e sleep 0.3 keyup e keyup w", "exhaust"},
                                   {"key r", "missile"},
                                   {"key c", "smoke"}}) {
    const auto seen = [&, keys = keys, kind = kind] {
      desktop.press(keys);
      return probe.out().find(fmt::format(R"("kind": "{}")", kind)) != std::string::npos;
    };
    EXPECT_TRUE(eventually(seen)) << kind;
  }
}

TEST_F(WindowTest, TheTitleGivesWayToAKeyAndEscapePausesOnlyASoloGame) {
  Process game(desktop.game({"--bind", "127.0.0.1", "--port", std::to_string(server.endpoint.port)}));
  ASSERT_TRUE(game.logs("joined"));
  server.type("quit\n");  // which leaves a port that is known to be free
  server.wait();
  desktop.run("xdotool search --name '^Fogline$' windowfocus --sync");
  desktop.press("key f");
  EXPECT_TRUE(game.prints("fog none"));

  const auto stands_still = [&] {
    const Json before = status_of(game)["tick"];
    game.ask("timedemo 10");
    return status_of(game)["tick"] == before;
  };
  EXPECT_FALSE(stands_still());
  desktop.press("key Escape");
  EXPECT_TRUE(eventually(stands_still));

  game.ask("host; echo");
  EXPECT_TRUE(game.logs("fogline --connect " + server.address() + "#"));
  desktop.press("key Escape");
  game.ask("timedemo 10");
  EXPECT_FALSE(stands_still());
}

TEST_F(WindowTest, TheScreenHasTheServersFogAndFollowsAResize) {
  server.ask("fog color 0 0 1; spawn marker 0 2500 -105 5 1 0 0");
  Process game(desktop.game({"--connect", server.address(), "--exec", "view cockpit; hud off"}));
  desktop.focus(game);
  server.ask("teleport pilot 0 2500 0 0 0; fog exp2 0.01");
  const glm::ivec3 marker = Picture(game, desktop.home.path("a.png")).centre();
  EXPECT_NEAR(marker.r, 255 * std::exp(-1), 1);
  EXPECT_NEAR(marker.b, 255 * (1 - std::exp(-1)), 1);

  server.ask("fog range 90");
  desktop.run("xdotool search --name '^Fogline$' windowsize --sync 500 300");
  const Picture resized(game, desktop.home.path("b.png"));
  EXPECT_EQ(resized.width, 500);
  EXPECT_EQ(resized.centre(), glm::ivec3(0, 0, 255));
}

TEST_F(WindowTest, APrivateServerPromptsAndALostOneLeadsToTheMenu) {
  server.ask("set password sesame");
  Process game(desktop.game({"--connect", server.address()}));
  ASSERT_TRUE(game.logs("needs a password"));
  desktop.focus(game);
  game.ask("timedemo 5");
  desktop.press("type sesame");
  desktop.press("key Return");
  ASSERT_TRUE(game.logs("joined Fogline"));

  server.ask("kick pilot go home");
  EXPECT_TRUE(game.logs("disconnected: you were kicked by the admin: go home"));
  EXPECT_THAT(game.ask("fog"), StartsWith("error: not connected"));
  EXPECT_THAT(game.ask("set volume 0.25; solo; status"), HasSubstr("dogfight"));
  game.type("quit\n");
  EXPECT_EQ(game.wait(), 0);
  EXPECT_THAT(desktop.home.read("fogline/settings.cfg"),
              testing::AllOf(HasSubstr("volume 0.25"), HasSubstr("recent " + server.address())));
}

TEST(Game, APlayersTimedemoCountsNoEntities) {
  ServerProcess server("fog range 80; fog bank 0 2500 0 300 1");
  Process game({{built("fogline"), "--offscreen", "--size", "160x90", "--connect", server.address()}});
  const auto triangles = [&] {
    const ScratchFolder folder;
    game.ask("view cockpit; fog; screenshot " + folder.path("settled.png"));
    return Json::parse(game.ask("timedemo 8"))["triangles"].get<int>();
  };
  game.ask("echo");
  server.ask("teleport pilot 0 2500 0 0 0");
  const int alone = triangles();
  server.ask("spawn marker 0 2500 0 30");
  EXPECT_EQ(triangles(), alone);
  server.ask("op pilot");
  EXPECT_GT(triangles(), alone);
}

TEST(Game, WithoutADisplayItSaysSoAndOffscreenItPlaysAndSounds) {
  Process blind({{built("fogline")}, {{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}, {"SDL_VIDEODRIVER", ""}}});
  EXPECT_EQ(blind.wait(), 1);
  EXPECT_THAT(blind.err(), StartsWith("error: there is no display"));

  const ScratchFolder folder;
  Process game({{built("fogline"), "--offscreen", "--size", "320x180"},
                {{"SDL_AUDIODRIVER", "disk"}, {"SDL_DISKAUDIOFILE", folder.path("sound")}}});
  EXPECT_THAT(game.ask("fog thicker; status"),
              testing::AllOf(StartsWith("fog exp2 0.0004,"), HasSubstr("dogfight"), HasSubstr("4 bots")));
  const Json demo = Json::parse(game.ask("timedemo 5"));
  EXPECT_EQ(demo["frames"], 5);
  EXPECT_GT(demo["triangles"], 1000);
  EXPECT_TRUE(eventually([&] { return folder.read("sound").find_first_not_of('\0') != std::string::npos; }));
}

}  // namespace
}  // namespace fogline
