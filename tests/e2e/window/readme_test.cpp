// The README's four steps, taken from the README and run through the real scripts.
#include <gmock/gmock.h>

#include <climits>
#include <filesystem>
#include <regex>
#include <sstream>

#include "tests/e2e/json.hpp"
#include "tests/e2e/manual.hpp"
#include "tests/e2e/window/desktop.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;

// What the first group of `pattern` matches in the README.
std::string readme_says(const std::string& pattern) {
  const std::string text = page_text("README.md");
  std::smatch found;
  if (!std::regex_search(text, found, std::regex(pattern)))
    throw std::runtime_error("not in the README: " + pattern);
  return found[1];
}

std::string command_of_step(int step) {
  return readme_says(fmt::format("\n{}\\. [^`]*`([^`]+)`", step));
}

// A checkout whose scripts find this build, and leave it as it is.
struct Checkout {
  Checkout() {
    shell(fmt::format("cd {}; cp -r '" FOGLINE_SOURCE_DIR "/scripts' .; mkdir -p build/release; "
                      "ln -s '" FOGLINE_BUILD_DIR
                      "/bin' build/release; echo 'build() {{ :; }}' >>scripts/lib/build.sh",
                      folder.path()));
    folder.write("build/release/CTestTestfile.cmake", "subdirs(\"" FOGLINE_BUILD_DIR "\")\n");
  }

  std::string line(const std::string& command) const {
    return fmt::format("cd {}; exec {}", folder.path(), command);
  }

  ScratchFolder folder;
};

int entities_sent(Process& server) {
  return status_of(server)["players"][0]["visible"];
}

// All that is added to the commands keeps them small, and on a free port of loopback.
TEST(Readme, ItsFourStepsRunAsWritten) {
  const Checkout checkout;
  const std::string step_one =
      checkout.folder.write("step-one", "#!/bin/sh\n" + checkout.line(command_of_step(1) + " \"$@\""));
  std::filesystem::permissions(step_one, std::filesystem::perms::owner_all);
  ServerProcess server("", {}, step_one);

  const Desktop desktop;
  Launch launch = desktop.game({});
  launch.arguments = {
      "sh", "-c",
      checkout.line(fmt::format("{}:{} --size 400x240", command_of_step(2), server.endpoint.port))};
  Process game(launch);
  desktop.focus(game);
  const Json start = status_of(server)["players"][0]["position"];
  desktop.press("keydown w");
  EXPECT_TRUE(eventually([&] { return status_of(server)["players"][0]["position"][2] != start[2]; }));
  desktop.press("keyup w");

  const std::string net_map_key = "key " + lower_case(readme_says("press (\\w) in the game"));
  desktop.press(net_map_key);
  ASSERT_TRUE(game.prints("only operators may use the net map"));
  const std::size_t refused_until = game.out().size();

  int most_sent = 0;
  int left_in_thick_fog = INT_MAX;
  std::istringstream commands(code_in("README.md", "text"));
  for (std::string command; std::getline(commands, command);) {
    EXPECT_THAT(server.ask(command), Not(HasSubstr("error:"))) << command;
    server.ask("echo");  // a tick, so that the count follows the command
    most_sent = std::max(most_sent, entities_sent(server));
    if (status_of(server)["range"] < 300)
      left_in_thick_fog = std::min(left_in_thick_fog, entities_sent(server));
  }
  EXPECT_GT(most_sent, 50);
  EXPECT_LT(left_in_thick_fog, most_sent / 2);

  // It ends above the fog, once the fade is over.
  std::smatch layer;
  const std::string replies = server.out();
  ASSERT_TRUE(std::regex_search(replies, layer, std::regex("layer (\\d+)"))) << replies;
  EXPECT_GT(status_of(server)["players"][0]["position"][1], std::stoi(layer[1]) + 300);

  game.ask("fog");  // by the time of its reply, the game has heard that it is an operator
  desktop.press(net_map_key);
  game.ask("timedemo 3");
  EXPECT_THAT(game.out().substr(refused_until), Not(HasSubstr("error:")));

  // The first of them is enough here, since they all run beside this test.
  EXPECT_THAT(shell(checkout.line(command_of_step(4) + " -I 1,1")), HasSubstr("0 tests failed out of 1"));
}

}  // namespace
}  // namespace fogline
