// A modder's round: build, copy over the mode that is running, and load it again.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

struct ReloadTest : testing::Test {
  // Into the same file, as `cp` does.
  void copy_in(int build) const {
    std::ofstream(path, std::ios::binary)
        << std::ifstream(fmt::format(FOGLINE_BUILD_DIR "/tests/mode_build_{}" FOGLINE_MODE_EXTENSION, build),
                         std::ios::binary)
               .rdbuf();
  }

  std::string running() {
    match.play(1.5);
    return ada.session().scoreboard().headline;
  }

  ScratchFolder folder;
  std::string path = folder.path("mine.so");
  Match match;
  Seat& ada = match.join("ada");
};

TEST_F(ReloadTest, TheMatchGoesOnWhileItsModeIsOverwritten) {
  copy_in(1);
  match.must("mode " + path);
  std::filesystem::resize_file(path, 0);
  EXPECT_THAT(match.run("mode " + path), testing::StartsWith("error: cannot load mine.so"));
  EXPECT_EQ(running(), "build 1");
  copy_in(2);
  EXPECT_EQ(running(), "build 1");
}

TEST_F(ReloadTest, LoadingItAgainRunsTheNewCode) {
  for (const int build : {1, 2, 2, 1, 1, 2}) {
    copy_in(build);
    match.must("mode " + path);
    EXPECT_EQ(running(), fmt::format("build {}", build));
  }
}

}  // namespace
}  // namespace fogline
