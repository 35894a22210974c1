// Watching a recording: the screen, and the real game under real keys.
#include "tests/e2e/window/desktop.hpp"
#include "tests/e2e/window/stage.hpp"
#include "tests/support/taping.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Watching : Stage {
  Watching() {
    screening = &watched;
    EXPECT_TRUE(watched.playback.seek(0.5));
    settle();
  }

  void settle() { watched.compose(1, {}, view, default_fov_deg); }
  void act(Action action) {
    EXPECT_TRUE(watched.act(action, view));
    settle();
  }

  Screening watched{Recording::open(first_recording).value()};
  View view = View::chase;
};

TEST_F(Watching, OneKeyShowsWhatWasWithheld) {
  EXPECT_THAT(words(), testing::AllOf(HasSubstr("saw"), HasSubstr("Kestrel"), Not(HasSubstr("Osprey")),
                                      Not(HasSubstr("withheld"))));
  act(Action::fog_toggle);
  EXPECT_THAT(words(), testing::AllOf(HasSubstr("The truth"), HasSubstr("withheld"), HasSubstr("Merlin")));
  EXPECT_GT(watched.scene().fog.range_m, 10 * watched.seen().fog.range_m);
  EXPECT_GT(glm::distance(watched.camera().position, watched.seen().own.position), 300);
  act(Action::fog_toggle);
  EXPECT_LT(glm::distance(watched.camera().position, watched.seen().own.position), camera_reach_m);
}

TEST_F(Watching, EveryViewIsTidyAtEverySize) {
  for (const double time_s : {0.5, 3.5, 6.0}) {
    EXPECT_TRUE(watched.playback.seek(time_s));
    for (const Action action :
         {Action::fog_toggle, Action::view, Action::smoke, Action::fog_toggle, Action::smoke}) {
      act(action);
      expect_tidy(fmt::format("at {} s, after {}", time_s, actions[static_cast<std::size_t>(action)].name));
    }
  }
  interface.scores = true;
  expect_tidy("the scores");
  interface.help = true;
  expect_tidy("the help");
}

TEST_F(Watching, TheNextMarkIsSeenComingFromWhoeverMadeIt) {
  watched.playback.follow(watched.playback.now().find_pilot("Osprey"));
  const std::vector<Mark>& marks = watched.playback.recording().marks();
  const Mark& capture = *std::ranges::find(marks, "capture", &Mark::text);
  for (std::size_t i = 0; i < marks.size() && watched.playback.time_s() < capture.moment / 30.0 - 3.01; ++i)
    act(Action::missile);
  EXPECT_NEAR(watched.playback.time_s(), capture.moment / 30.0 - 3, 0.01);
  EXPECT_EQ(watched.seen().own.look.name, "Åsa");
}

TEST(WatchingInTheGame, KeysAndTheMouseWorkThePlayback) {
  Desktop desktop;
  Process game(desktop.game({"--watch", first_recording, "--exec", "pause; seek 1"}));
  desktop.focus(game);
  const auto comes_to = [&](const std::string& keys, std::string_view state) {
    desktop.press(keys);
    EXPECT_TRUE(eventually([&] { return game.ask("status").find(state) != std::string::npos; }))
        << keys << ": " << game.ask("status");
  };
  comes_to("key Right", "at 6.0 s");
  comes_to("key Up Up", "speed 4,");
  comes_to("key d f", "following Kestrel, camera wide, truth on");
  comes_to("key c", "camera free");
  comes_to("key c search --name '^Fogline$' mousemove --window %1 200 216 click 1", "at 5.");
  comes_to("key space", "playing");
  EXPECT_THAT(game.ask("speed 9; seek 99; follow nobody"), testing::MatchesRegex("(error: [^\n]*\n?){3}"));
}

TEST(WatchingInTheGame, ASoloGameIsRecordedFromTheMenuAndWatchedFromItsList) {
  Desktop desktop;
  Launch launch = desktop.game({"--exec", "echo ready"});
  launch.environment["XDG_STATE_HOME"] = desktop.home.path();
  Process game(launch);
  desktop.focus(game);
  desktop.press("key Escape Up Up Up Return");
  ASSERT_TRUE(game.prints("recording to "));
  ASSERT_TRUE(eventually([&] { return game.ask("recording").find("0:00") == std::string::npos; }));
  desktop.press("key Escape Up Up Return");
  // The list comes from another thread, and until then this finds only the way back.
  game.ask("timedemo 20");
  desktop.press("key Return");
  EXPECT_TRUE(eventually([&] { return game.ask("status").find("following pilot") != std::string::npos; }));
}

TEST(WatchingInTheGame, ASpectatorFollowsTheNextPilotWithTheTrigger) {
  Desktop desktop;
  ServerProcess server("set spectators 1; bots 2");
  Process game(desktop.game({"--connect", server.address(), "--spectate"}));
  desktop.focus(game);
  EXPECT_THAT(server.ask("status"), HasSubstr("following Kestrel"));
  desktop.press("key Control_L");
  EXPECT_TRUE(eventually([&] { return server.ask("status").find("following Merlin") != std::string::npos; }));
  game.ask("reconnect");
  EXPECT_TRUE(eventually([&] { return server.ask("status").find("spectating") == std::string::npos; }));
}

}  // namespace
}  // namespace fogline
