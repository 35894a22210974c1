// The game finds servers. Its broadcasts stay inside a network of the test's own.
#include <gmock/gmock.h>

#include "tests/e2e/window/desktop.hpp"
#include "tests/support/private_network.hpp"

namespace fogline {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// It lists the one server that has sent it a heartbeat.
constexpr const char* small_master = R"(
import socket
port = socket.socket(type=socket.SOCK_DGRAM)
port.bind(("192.0.2.2", 27950))
print("listening", flush=True)
host, number = port.recvfrom(99)[1]
print("heard", flush=True)
entry = socket.inet_aton(host) + number.to_bytes(2, "big")
while True:
    port.sendto(b"\xff\xff\xff\xffgetserversResponse\\" + entry + b"\\EOT\0\0\0", port.recvfrom(99)[1])
)";

TEST(Discovery, ListsServersOnTheLocalNetworkAndAtAMaster) {
  PrivateNetwork network;
  if (!network.exists()) GTEST_SKIP() << "this system allows no network namespace";
  Process master(network.inside({{"python3", "-c", small_master}}));
  ASSERT_TRUE(master.prints("listening"));
  Process nearby(network.inside({{built("fogline-server"), "--port", "27701", "--exec",
                                  "set hostname Near; mode hunt; bots 2; fog none"}}));
  Process listed(network.inside({{built("fogline-server"), "--bind", "192.0.2.1", "--port", "30000", "--exec",
                                  "set hostname Listed; set password x; set master 192.0.2.2"}}));
  ASSERT_TRUE(nearby.logs("listening") && master.prints("heard"));

  const Desktop desktop;
  Process game(network.inside(desktop.game({"--offscreen"})));
  EXPECT_THAT(
      game.ask("lan"),
      ContainsRegex(
          "^1 server\n192.0.2.1:27701 +[0-9]+ ms  0/256 players, 2 bots, hunt on alps, fog none: Near$"));
  EXPECT_THAT(game.ask("servers"), HasSubstr("no master server is set"));
  EXPECT_THAT(
      game.ask("set master 192.0.2.2; servers"),
      ContainsRegex("\n1 server\n192.0.2.1:30000 .* freeflight on alps, fog 1560 m, private: Listed$"));
}

}  // namespace
}  // namespace fogline
