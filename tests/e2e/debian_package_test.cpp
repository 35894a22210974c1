// The server's package through its life, with the real dpkg and Debian's helpers in a scratch root.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/e2e/manual.hpp"
#include "tests/support/process.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct DebianPackageTest : testing::Test {
  DebianPackageTest() {
    shell(fmt::format("cd {}; cpack -G DEB -D CPACK_COMPONENTS_ALL=server --config '" FOGLINE_BUILD_DIR
                      "/CPackConfig.cmake' -B .; mkdir -p root/var/lib/dpkg",
                      folder.path()));
  }

  void dpkg(const std::string& action) const {
    shell(
        fmt::format("cd {}; PATH=$PATH:/usr/sbin:/sbin dpkg --root=$PWD/root --log=log "
                    "--force-script-chrootless,not-root,depends {}",
                    folder.path(), action));
  }
  void install() const { dpkg("--install fogline-server_*.deb"); }
  std::string systemctl(const std::string& action) const {
    return shell(fmt::format("systemctl --root={} {} fogline-server || true", folder.path("root"), action));
  }

  ScratchFolder folder;
};

TEST_F(DebianPackageTest, KeepsTheAdminsChoicesUntilItIsPurged) {
  install();
  EXPECT_EQ(systemctl("is-enabled"), "disabled\n");
  systemctl("mask");
  install();
  EXPECT_EQ(systemctl("is-enabled"), "masked\n");
  systemctl("unmask");

  systemctl("enable");
  folder.write("root/var/lib/private/fogline/bans.txt", "203.0.113.7\n");
  fs::create_symlink("private/fogline", folder.path("root/var/lib/fogline"));
  dpkg("--remove fogline-server");
  install();
  EXPECT_EQ(systemctl("is-enabled"), "enabled\n");
  EXPECT_EQ(folder.read("root/var/lib/fogline/bans.txt"), "203.0.113.7\n");

  dpkg("--purge fogline-server");
  EXPECT_EQ(shell("find " + folder.path("root") + " -name '*fogline*'"), "");
}

TEST(SystemdUnit, StopsOnARefusalAndGivesUpOnRepeatedCrashes) {
  const std::string unit = page_text("cmake/packaging/fogline-server.service");
  const auto number = [&](const std::string& key) {
    return std::stoi(unit.substr(unit.find("\n" + key + "=") + key.size() + 2));
  };
  const ScratchFolder folder;
  Process server(
      {{built("fogline-server"), "--bind", "127.0.0.1", "--config", folder.write("a.cfg", "fog exp 7")}});
  EXPECT_EQ(server.wait(), number("RestartPreventExitStatus"));
  EXPECT_THAT(server.err(), HasSubstr("a.cfg:1: the density"));
  EXPECT_GT(number("StartLimitIntervalSec"), 2 * number("StartLimitBurst") * number("RestartSec"));
}

}  // namespace
}  // namespace fogline
