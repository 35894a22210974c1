// scripts/setup on systems of several ages, with stand-ins for apt that install nothing.
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "tests/support/process.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;

struct SetupTest : testing::Test {
  // Each argument is the body of a shell `case` on a package's name, which sets its version `v`.
  Launch setup_where(const std::string& installed, const std::string& offered,
                     const char* purpose = "server") const {
    const auto stand_in = [&](const std::string& name, const std::string& script) {
      std::filesystem::permissions(folder.write(name, "#!/bin/sh\n" + script),
                                   std::filesystem::perms::owner_all);
    };
    stand_in("sudo", R"(exec "$@")");
    for (const char* name : {"apt-get", "systemctl"})
      stand_in(name, fmt::format(R"(echo "$@" >>{})", folder.path("calls")));
    stand_in("dpkg-query",
             fmt::format(R"(v=; case $4 in {} esac; [ -n "$v" ] && echo "installed $v")", installed));
    stand_in(
        "apt-cache",
        fmt::format(
            R"(shift; for p; do v=99; case $p in {} esac; printf '%s:\n  Candidate: %s\n' $p "$v"; done)",
            offered));
    return {{FOGLINE_SOURCE_DIR "/scripts/setup", purpose},
            {{"PATH", folder.path() + ":" + std::getenv("PATH")}}};
  }

  ScratchFolder folder;
};

TEST_F(SetupTest, SaysAllThatIsTooOldAndInstallsNothing) {
  Process setup(
      setup_where("g++) v=4:11.2.0-1;;", "g++) v=4:11.2.0-1;; cmake) v=3.22.1-1;; libhwy-dev) v='(none)';;"));
  EXPECT_EQ(setup.wait(), 1);
  EXPECT_THAT(setup.err(), testing::AllOf(HasSubstr("g++ is 11.2.0, and Fogline needs 12 or later"),
                                          HasSubstr("cmake is 3.22.1, and Fogline needs 3.25 or later"),
                                          HasSubstr("libhwy-dev is not among its packages")));
  EXPECT_THAT(folder.read("calls"), Not(HasSubstr("install")));
}

TEST_F(SetupTest, InstallsOnlyWhatIsMissingOrCanBeBroughtUpToDate) {
  Process setup(setup_where("cmake) v=3.22.1-1;; libglm-dev) ;; *) v=99;;", "cmake) v=3.25~bpo-1;;"));
  EXPECT_EQ(setup.wait(), 0);
  EXPECT_THAT(folder.read("calls"), testing::EndsWith("--no-install-recommends cmake libglm-dev\n"));
}

TEST_F(SetupTest, TurnsOffOnlyAPrometheusThatItInstalled) {
  EXPECT_EQ(Process(setup_where("curl) ;; *) v=99;;", "", "test")).wait(), 0);
  EXPECT_THAT(folder.read("calls"), Not(HasSubstr("prometheus")));
  EXPECT_EQ(Process(setup_where("prometheus) ;; *) v=99;;", "", "test")).wait(), 0);
  EXPECT_THAT(folder.read("calls"), HasSubstr("disable prometheus"));
}

TEST_F(SetupTest, LeavesAptAloneWhenAllIsThere) {
  Process setup(setup_where("*) v=99;;", ""));
  EXPECT_EQ(setup.wait(), 0);
  EXPECT_EQ(folder.read("calls"), "");
}

}  // namespace
}  // namespace fogline
