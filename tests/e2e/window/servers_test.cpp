// The game's dealings with servers that go away, come back, or change their key.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/e2e/json.hpp"
#include "tests/e2e/window/desktop.hpp"
#include "tests/support/private_network.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(LostServer, IsRejoinedWhenItIsBackAndTheKeysFlyAgain) {
  const Desktop desktop;
  std::optional<ServerProcess> first(std::in_place);
  const std::string port = std::to_string(first->endpoint.port);
  Launch launch = desktop.game({"--connect", first->address()});
  launch.environment["XDG_STATE_HOME"] = desktop.home.path();
  Process game(launch);
  desktop.focus(game);
  first.reset();
  ASSERT_TRUE(game.logs("disconnected: the server is shutting down; trying to reconnect"));
  EXPECT_THAT(game.ask("fog"), HasSubstr("not connected")) << "the console still answers";

  // It has a new key too, which on loopback is no news.
  Process second(
      {{built("fogline-server"), "--bind", "127.0.0.1", "--port", port, "--exec", "set hostname Again"}});
  ASSERT_TRUE(game.logs("joined Again"));
  second.ask("teleport 0 0 2500 0 0 0");
  desktop.press("keydown w");
  EXPECT_TRUE(eventually([&] { return status_of(second)["players"][0]["position"][2] < -20; }));
  EXPECT_FALSE(std::filesystem::exists(desktop.home.path("fogline/known_servers.txt")));

  second.ask("kick pilot");
  EXPECT_TRUE(game.logs("disconnected: you were kicked by the admin\n"));
}

TEST(JoinPage, FindsAServerOnTheLocalNetworkAndJoinsIt) {
  PrivateNetwork network;
  if (!network.exists()) GTEST_SKIP() << "this system allows no network namespace";
  Process server(network.inside({{built("fogline-server"), "--exec", "set hostname Misty"}}));
  server.ask("echo");
  const Desktop desktop;
  Launch launch = desktop.game({"--exec", "bots 0"});
  launch.environment["XDG_STATE_HOME"] = desktop.home.path();
  Process game(network.inside(launch));
  desktop.focus(game);
  desktop.press("key Escape Down Down Return Down Down Down Return");
  game.ask("lan");  // a later search, which ends after the page's own
  desktop.press("key Down Return");
  EXPECT_TRUE(game.logs("joined Misty"));
}

struct KnownServer : testing::Test {
  void SetUp() override {
    if (!network.exists()) GTEST_SKIP() << "this system allows no network namespace";
    old_key = start_server();
    ASSERT_EQ(Process(game({"--offscreen", "--connect", "192.0.2.1", "--exec", "quit"})).wait(), 0);
    ASSERT_THAT(known(), HasSubstr("\n" + old_key + " 192.0.2.1:27700\n"));
    new_key = start_server();
  }

  std::string start_server() {
    server.emplace(network.inside({{built("fogline-server"), "--bind", "192.0.2.1"}}));
    return status_of(*server)["key"];
  }

  Launch game(std::vector<std::string> flags) {
    Launch launch = desktop.game(std::move(flags));
    launch.environment["XDG_STATE_HOME"] = desktop.home.path();
    return network.inside(launch);
  }

  std::string known() const { return desktop.home.read("fogline/known_servers.txt"); }

  Desktop desktop;
  PrivateNetwork network;
  std::optional<Process> server;
  std::string old_key;
  std::string new_key;
};

TEST_F(KnownServer, WithANewKeyStopsAScriptUntilItNamesThatKey) {
  Process refusing(game({"--offscreen", "--connect", "192.0.2.1:27700"}));
  EXPECT_EQ(refusing.wait(), 1);
  EXPECT_THAT(refusing.err(),
              testing::AllOf(HasSubstr("has changed"), HasSubstr("192.0.2.1:27700#" + new_key)));
  EXPECT_THAT(server->err(), Not(HasSubstr("pilot")));
  EXPECT_THAT(known(), HasSubstr(old_key));

  Launch probe = game({});
  probe.arguments =
      network.inside({{built("fogline-probe"), "watch", "--connect", "192.0.2.1", "--seconds", "0.1"}})
          .arguments;
  EXPECT_EQ(Process(probe).wait(), 0) << "the probe goes by no list";
  EXPECT_THAT(known(), HasSubstr(old_key));

  EXPECT_EQ(Process(game({"--offscreen", "--connect", "192.0.2.1#" + new_key, "--exec", "quit"})).wait(), 0);
  EXPECT_THAT(known(), testing::AllOf(HasSubstr(new_key), Not(HasSubstr(old_key))));
}

TEST_F(KnownServer, IsNotTakenOnTrustWhenTheListCannotBeRead) {
  const std::string line = old_key + " 192.0.2.1:27700\n";
  for (const std::string& text : {line.substr(1), "format 2\n" + line}) {
    desktop.home.write("fogline/known_servers.txt", text);
    Process refusing(game({"--offscreen", "--connect", "192.0.2.1", "--exec", "quit"}));
    EXPECT_EQ(refusing.wait(), 1);
    EXPECT_THAT(refusing.err(),
                testing::AllOf(HasSubstr("cannot be checked"), HasSubstr("192.0.2.1#" + new_key)));
    EXPECT_EQ(known(), text);
  }
  EXPECT_THAT(server->err(), Not(HasSubstr("pilot")));
  EXPECT_EQ(Process(game({"--offscreen", "--connect", "192.0.2.1#" + new_key, "--exec", "quit"})).wait(), 0);
}

TEST_F(KnownServer, MustComeBackWithTheKeyThatItHadWhateverTheListSays) {
  const auto forget = [&] { std::filesystem::remove(desktop.home.path("fogline/known_servers.txt")); };
  forget();
  Process window(game({"--connect", "192.0.2.1"}));
  ASSERT_TRUE(window.logs("joined Fogline"));
  forget();
  server->type("quit\n");
  ASSERT_EQ(server->wait(), 0);
  start_server();
  EXPECT_TRUE(window.logs("has changed"));
  EXPECT_THAT(server->err(), Not(HasSubstr("pilot")));
}

TEST_F(KnownServer, WithANewKeyAsksThePlayerAndTheDefaultIsNo) {
  Process window(game({"--connect", "192.0.2.1"}));
  const auto answer = [&](const std::string& keys) {
    for (const std::string& key : std::vector<std::string>{keys, "space"}) {
      window.ask("timedemo 5");
      if (!key.empty()) desktop.press("key " + key);
    }
    window.ask("timedemo 30");
  };
  ASSERT_TRUE(window.logs("has changed"));
  desktop.focus(window);
  answer("");
  EXPECT_THAT(known(), HasSubstr(old_key));

  window.ask("connect 192.0.2.1; echo");
  answer("Down");
  EXPECT_TRUE(window.logs("joined Fogline"));
  EXPECT_THAT(known(), HasSubstr(new_key));
}

}  // namespace
}  // namespace fogline
