// Recordings that cross between Linux and Windows.
#include "tests/e2e/json.hpp"
#include "tests/e2e/wine/windows.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;

struct AcrossSystems : testing::Test {
  void expect_both_to_play_alike(const std::string& file, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"play", file});
    Process on_windows(windows.program("fogline-probe", flags));
    flags.insert(flags.begin(), built("fogline-probe"));
    Process on_linux({flags});
    ASSERT_EQ(on_linux.wait(), 0) << on_linux.err();
    ASSERT_EQ(on_windows.wait(120), 0) << on_windows.err();
    EXPECT_GT(std::ranges::count(on_linux.out(), '\n'), 30);
    const auto [ours, theirs] = std::ranges::mismatch(on_linux.out(), on_windows.out());
    const auto same = static_cast<std::size_t>(ours - on_linux.out().begin());
    EXPECT_EQ(on_linux.out().substr(same, 200), on_windows.out().substr(same, 200))
        << "after " << same << " bytes";
  }

  static void record_a_fight(ServerProcess& server) {
    Process ada(server.probe("ada"));
    ASSERT_TRUE(runs_ticks(ada, 1));
    server.ask("mode dogfight; bots 6; spawn drones 20; record fight");
    ASSERT_TRUE(runs_ticks(ada, 60));
    ASSERT_THAT(server.ask("record stop"), HasSubstr("wrote "));
  }

  Windows windows;
};

TEST_F(AcrossSystems, ARecordingFromWindowsPlaysTheSameOnBoth) {
  ServerProcess server(windows.server());
  record_a_fight(server);
  expect_both_to_play_alike(Windows::app_data("Local") + "recordings/fight.fogrec");
  EXPECT_THAT(server.ask("record nul"), HasSubstr("error:"));
}

TEST_F(AcrossSystems, ARecordingFromLinuxPlaysTheSameOnBoth) {
  const ScratchFolder folder;
  ServerProcess server("", {{"XDG_STATE_HOME", folder.path(awkward_name)}});
  record_a_fight(server);
  expect_both_to_play_alike(folder.path(awkward_name + "/fogline/recordings/fight.fogrec"));
}

TEST_F(AcrossSystems, BothWorkOutTheSameViewOfAStoredRecording) {
  expect_both_to_play_alike(FOGLINE_SOURCE_DIR "/tests/data/recordings/version-1.fogrec", {"--as", "Åsa"});
}

}  // namespace
}  // namespace fogline
