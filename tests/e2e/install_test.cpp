// Fogline as it is installed, away from the checkout, and the docs' examples built against it.
#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "tests/e2e/json.hpp"
#include "tests/e2e/manual.hpp"
#include "tests/support/match.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;

void install_into(const ScratchFolder& prefix) {
  for (const char* component : {"server", "common", "dev"}) {
    shell(fmt::format("cmake --install '" FOGLINE_BUILD_DIR "' --prefix {} --component {}", prefix.path(),
                      component));
  }
}

void expect_a_match(const std::string& program) {
  ServerProcess server("mode dogfight; bots 2; map islands; fog preset mist", {}, program);
  Process probe(server.probe("ada"));
  EXPECT_TRUE(comes_to_see(probe, [](const Json& tick) { return tick["scores"]["leaders"].size() == 3; }));
}

TEST(Installed, TheModdingGuidesModeBuildsAgainstTheHeaderAndPlays) {
  const ScratchFolder prefix;
  install_into(prefix);
  expect_a_match(prefix.path("bin/fogline-server"));

  const ScratchFolder home;
  home.write("summit.c", code_in("docs/modding.md", "c"));
  shell(fmt::format("cd {}; export XDG_CONFIG_HOME={} CPATH={}\n{}", home.path(), home.path(),
                    prefix.path("include"), code_in("docs/modding.md", "sh")));
  ServerProcess server("mode summit", {{"XDG_CONFIG_HOME", home.path()}}, prefix.path("bin/fogline-server"));
  Process probe(server.probe("ada"));
  ASSERT_TRUE(server.logs("ada joined"));
  EXPECT_NEAR(status_of(server)["range"], 400, 0.01);
  server.ask("teleport ada 0 2100 0");
  EXPECT_TRUE(probe.logs("ada reached the summit"));
  EXPECT_TRUE(comes_to_see(probe, [](const Json& tick) {
    return tick["position"][1] < 2000 &&
           tick["scores"]["leaders"].dump().find(R"("score":1)") != std::string::npos;
  }));
  EXPECT_THAT(server.ask("mode freeflight; fog"), HasSubstr("fog exp 0.004,"));
}

TEST(Installed, TheManualsRingRaceBuildsAndABotWinsIt) {
  const ScratchFolder home;
  home.write("rings.c", code_in("docs/modding.md", "c", 1));
  shell(fmt::format("cd {}; cc -shared -fPIC -Wall -Wextra -Werror -I '" FOGLINE_SOURCE_DIR
                    "/server/api' -o rings.so rings.c",
                    home.path()));
  Match match({fmt::format("mode {}; set laps 1; bots 2", home.path("rings.so"))});
  Seat& ada = match.join("ada");
  const auto join_bob = [&]() -> Seat& { return match.join(Identity{"bob"}, {}, loopback, Fingerprint{}); };
  Seat& bob = join_bob();
  match.pilot(bob).score = 2;
  match.leave(bob);
  Seat& back = join_bob();
  match.play(0.2);
  EXPECT_EQ(back.session().pilot_status().hud_line, "Lap 1, ring 3 of 4");
  ASSERT_TRUE(match.play_until([&] { return !ada.session().scoreboard().result.empty(); }, 60));
  EXPECT_THAT(ada.session().scoreboard().result, HasSubstr("wins the race"));
  EXPECT_EQ(ada.session().scoreboard().leaders.at(0).score, 4);
  EXPECT_EQ(ada.session().pilot_status().hud_line, "Lap 1, ring 1 of 4");
  EXPECT_EQ(ada.session().objectives().zones.size(), 1);
}

TEST(Installed, AnotherGameGetsTheSameCullingFromThePackage) {
  const ScratchFolder prefix;
  install_into(prefix);
  const ScratchFolder project;
  project.write("CMakeLists.txt", code_in("docs/reuse.md", "cmake"));
  for (const int example : {0, 1}) {
    project.write("cull.cpp", code_in("docs/reuse.md", "cpp", example));
    EXPECT_EQ(shell(fmt::format("cd {}; (cmake -G Ninja -B b -DCMAKE_PREFIX_PATH={} && cmake --build b "
                                "--clean-first) >&2; b/cull",
                                project.path(), prefix.path())),
              code_in("docs/reuse.md", "text", example));
  }
}

TEST(Installed, ThePackagesAreBuiltWithoutTheTests) {
  const ScratchFolder build;
  const std::string commands = shell(fmt::format("cmake -G Ninja -S '" FOGLINE_SOURCE_DIR
                                                 "' -B {0} >&2; ninja -C {0} -t commands package",
                                                 build.path()));
  EXPECT_THAT(commands, HasSubstr("server/app/main.cpp"));
  EXPECT_THAT(commands, Not(HasSubstr(FOGLINE_SOURCE_DIR "/tests/")));
}

TEST(Installed, ThePackagesRunAMatchAndTheServersNeedsNoGraphics) {
  const ScratchFolder folder;
  shell(fmt::format("cd {}; cpack --config '" FOGLINE_BUILD_DIR
                    "/CPackConfig.cmake' -B .; tar xf *.tar.gz --strip-components=1; "
                    "for package in *.deb; do dpkg-deb -x $package root; done",
                    folder.path()));
  expect_a_match(folder.path("bin/fogline-server"));
  expect_a_match(folder.path("root/usr/bin/fogline-server"));

  const std::string depends =
      lower_case(shell("dpkg-deb -f " + folder.path("fogline-server_*.deb") + " Depends"));
  EXPECT_THAT(depends, testing::AllOf(HasSubstr("libenet"), Not(HasSubstr("sdl")), Not(HasSubstr("libgl"))));
  EXPECT_THAT(shell("dpkg-deb -c " + folder.path("fogline-server_*.deb")),
              testing::ContainsRegex("-rw------- [^\n]*/etc/fogline/server.cfg"));
  EXPECT_THAT(folder.read("root/usr/lib/systemd/system/fogline-server.service"),
              HasSubstr("DynamicUser=yes"));
}

}  // namespace
}  // namespace fogline
