// The real programs, with somebody on the path between them.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "common/base/text.hpp"
#include "common/net/bytes.hpp"
#include "common/net/handshake.hpp"
#include "common/world/random.hpp"
#include "tests/e2e/json.hpp"
#include "tests/support/private_network.hpp"
#include "tests/support/relay.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using Passing = Relay::Passing;

Launch probe_at(const std::string& address, const std::string& name = "ann") {
  return {{built("fogline-probe"), "watch", "--connect", address, "--name", name}};
}

Launch with_state(Launch launch, const ScratchFolder& state) {
  launch.environment["XDG_STATE_HOME"] = state.path();
  return launch;
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

struct OnThePath : testing::Test {
  // Chat goes both ways exactly once, a change of fog arrives, and nobody has been dropped.
  void expect_play_to_go_on() {
    const std::string word = fmt::format("word{}!", ++rounds);
    ann.type("say " + word + "\n");
    EXPECT_TRUE(ann.logs("ann: " + word));
    server.ask(fmt::format("fog linear {} 900", rounds));
    EXPECT_TRUE(comes_to_have(ann, fmt::format("{} 900", rounds)));
    EXPECT_TRUE(runs_ticks(ann, 10));
    EXPECT_EQ(occurrences(server.err(), word), 1);
    EXPECT_EQ(occurrences(ann.err(), word), 1);
    EXPECT_EQ(occurrences(server.err(), "ann joined"), 1);
  }

  ServerProcess server;
  Relay relay{server.endpoint};
  Process ann{probe_at(relay.endpoint().text())};
  int rounds = 0;
};

// Text crosses the wire at any of eight bit offsets, so a plain search could miss it. A run of one letter
// shows as a run of one byte at all of them, and so do padding and ENet's own headers.
TEST_F(OnThePath, NothingIsInTheClear) {
  const std::string secret(200, 'e');
  server.ask("spawn drones 300 0 500 0 500");
  ann.type("say " + secret + "\n");
  ASSERT_TRUE(ann.logs(secret));
  ASSERT_TRUE(runs_ticks(ann, 30));
  ann.type("quit\n");
  ASSERT_TRUE(server.logs("ann left"));
  std::array<int, 256> counts{};
  int total = 0;
  for (const auto& [to_server, data] : relay.seen()) {
    if (is_handshake(bytes_of(data))) continue;
    for (const std::uint8_t byte : bytes_of(data).subspan(4)) ++counts[byte], ++total;
  }
  double chi_square = 0;
  for (const int count : counts) chi_square += std::pow(count - total / 256.0, 2) / (total / 256.0);
  EXPECT_GT(total, 5000);
  EXPECT_LT(chi_square, 420) << "random bytes give 255, and exceed this once in a billion runs";
}

TEST_F(OnThePath, ForgedAndTruncatedDatagramsChangeNothing) {
  ASSERT_TRUE(runs_ticks(ann, 1));
  relay.meddle([random = Random(1)](const Passing& real) mutable {
    std::vector<Passing> sent(4, real);
    sent[0].data[random.below(real.data.size())] ^= static_cast<char>(1 << random.below(8));
    sent[1].data[3] += 100;  // a counter far ahead, to push the real ones out of the window
    sent[2].data.resize(random.below(real.data.size()));
    return sent;
  });
  expect_play_to_go_on();
}

TEST_F(OnThePath, ReplayedAndReflectedDatagramsChangeNothing) {
  expect_play_to_go_on();
  relay.meddle([past = relay.seen(), next = std::size_t{0}](const Passing& real) mutable {
    return std::vector{past[next++ % past.size()], real, real, Passing{!real.to_server, real.data}};
  });
  expect_play_to_go_on();
}

TEST_F(OnThePath, ARecordingPlayedFromElsewhereGetsNoAnswer) {
  ASSERT_TRUE(runs_ticks(ann, 10));
  // Ann is held, so that the recording ends with her newest datagram, which alone could start a move.
  ann.signal(SIGSTOP);
  const auto after_more_snapshots = [&] {
    eventually([&, enough = relay.seen().size() + 4] { return relay.seen().size() >= enough; });
    return relay.seen();
  };
  const std::vector<Passing> recording = after_more_snapshots();
  after_more_snapshots();
  const UdpSocket thief = UdpSocket::open({loopback, 0}).value();
  for (const auto& [to_server, data] : recording) {
    if (!is_handshake(bytes_of(data))) thief.send(server.endpoint, data);
  }
  after_more_snapshots();
  ann.signal(SIGCONT);
  expect_play_to_go_on();
  EXPECT_FALSE(thief.receive());
}

TEST_F(OnThePath, AnotherSessionsDatagramsChangeNothing) {
  ASSERT_TRUE(runs_ticks(ann, 1));
  Relay bos_relay(server.endpoint);
  Process bo(probe_at(bos_relay.endpoint().text(), "bo"));
  ASSERT_TRUE(runs_ticks(bo, 90));
  bo.type("say only once\nquit\n");
  ASSERT_TRUE(server.logs("bo left"));
  // Each goes as it was, and again under ann's session number. Bo's goodbye is among them.
  relay.meddle([bos = bos_relay.seen()](const Passing& real) mutable {
    if (bos.empty()) return std::vector{real};
    std::vector sent{bos.back(), bos.back(), real};
    sent[1].data[0] = real.data[0];
    bos.pop_back();
    return sent;
  });
  ASSERT_TRUE(runs_ticks(ann, 60));
  expect_play_to_go_on();
  EXPECT_LE(occurrences(server.err(), "only once"), 1);
}

TEST_F(OnThePath, PlayGoesOnWhenThePortOrTheAddressChanges) {
  for (const Address address : {loopback, Address{{127, 0, 0, 9}}}) {
    ASSERT_TRUE(runs_ticks(ann, 1));
    relay.move_to(address);
    expect_play_to_go_on();
    EXPECT_THAT(server.ask("status"), HasSubstr(address.text()));
  }
}

TEST_F(OnThePath, NoDatagramExceeds1200Bytes) {
  server.ask("fog none; set terrain_culling 0; spawn drones 1000");
  for (int i = 0; i < 20; ++i) server.type("say " + std::string(290, 'x') + "\n");
  ann.type("help\n");
  EXPECT_TRUE(comes_to_see(ann, [](const Json& tick) { return tick["entities"].size() == 1000; }));
  std::size_t largest = 0;
  for (const auto& [to_server, data] : relay.seen()) largest = std::max(largest, data.size());
  EXPECT_THAT(largest, testing::AllOf(testing::Gt(1100), testing::Le(1200)));
}

TEST(NarrowPath, DatagramsShrinkUntilTheyPass) {
  ServerProcess server("bots 60; fog none; set terrain_culling 0");
  Relay relay(server.endpoint);
  relay.widest_bytes = 900;
  Process ann(probe_at(relay.endpoint().text()));
  EXPECT_TRUE(comes_to_see(ann, [](const Json& tick) { return tick["entities"].size() >= 60; }));

  relay.widest_bytes = 570;
  server.ask("spawn drones 300");
  ann.type("status json\n");
  EXPECT_TRUE(ann.logs("\"spectators\":[]}\n")) << "a long reply";
  EXPECT_TRUE(comes_to_see(ann, [](const Json& tick) { return tick["entities"].size() >= 360; }));
}

TEST(SeveralAddresses, EachIsAnsweredFromTheOneThatWasDialled) {
  PrivateNetwork network;
  if (!network.exists()) GTEST_SKIP() << "this system allows no network namespace";
  Process server(network.inside({{built("fogline-server")}}));
  ASSERT_TRUE(server.logs("listening"));
  for (const char* address : {"192.0.2.1", "192.0.2.2", "127.0.1.1"}) {
    Process ann(network.inside(probe_at(address)));
    EXPECT_TRUE(runs_ticks(ann, 3)) << address;
    Process browser(network.inside({{"quakestat", "-q3s", address + std::string(":27700")}}));
    EXPECT_TRUE(browser.prints("Fogline")) << address;
  }
}

TEST(ServerKey, LastsAcrossRestartsAndPinsTheServer) {
  const ScratchFolder state;
  const std::string key = [&] {
    ServerProcess first("", {{"XDG_STATE_HOME", state.path()}});
    return status_of(first)["key"];
  }();
  ServerProcess server("", {{"XDG_STATE_HOME", state.path()}});
  EXPECT_TRUE(server.logs("--connect " + server.address() + "#" + key + "\n"));
  Process ann(probe_at(server.address() + "#" + key));
  EXPECT_TRUE(runs_ticks(ann, 1));

  ServerProcess impostor;
  Process wary(probe_at(impostor.address() + "#" + key));
  EXPECT_EQ(wary.wait(), 1);
  EXPECT_THAT(wary.err(), HasSubstr("and not " + key));
  EXPECT_THAT(impostor.err(), testing::Not(HasSubstr("ann")));
  EXPECT_TRUE(Process(probe_at(server.address() + "#abc")).logs("'abc' is not a fingerprint"));
}

TEST(ServerKey, IsTemporaryOnlyWhereThereIsSurelyNone) {
  const ScratchFolder state;
  // A link to itself shuts out even root.
  std::filesystem::create_symlink("fogline", state.path("fogline"));
  Process refusing(with_state({{built("fogline-server"), "--bind", "127.0.0.1", "--port", "0"}}, state));
  EXPECT_TRUE(refusing.logs("error: cannot look for " + state.path("fogline/server.key")));
  EXPECT_EQ(refusing.wait(), 1);

  ServerProcess homeless("", {{"XDG_STATE_HOME", state.write("no folder", "")}});
  EXPECT_TRUE(homeless.logs("key will change when it restarts"));
}

TEST(PlayerKey, LeavesARestartedProbeTheNameThatItAsksFor) {
  const ScratchFolder state;
  ServerProcess server;
  Process first(with_state(server.probe("ann"), state));
  ASSERT_TRUE(runs_ticks(first, 1));
  Process second(with_state(server.probe("ann"), state));
  ASSERT_TRUE(runs_ticks(second, 1));
  first.type("quit\n");
  ASSERT_TRUE(server.logs("ann left"));
  second.type("quit\n");
  ASSERT_TRUE(server.logs("ann2 left"));
  Process again(with_state(server.probe("ann"), state));
  ASSERT_TRUE(runs_ticks(again, 1));
  EXPECT_THAT(server.ask("op ann"), HasSubstr("ann is an operator"));
}

TEST(DamagedKeyFiles, StopAServerAndAreReportedByAPlayerAndStayAsTheyAre) {
  const ScratchFolder state;
  for (const char* file : {"fogline/server.key", "fogline/player.key"}) state.write(file, "secret 12");
  Process refusing(with_state({{built("fogline-server"), "--bind", "127.0.0.1", "--port", "0"}}, state));
  EXPECT_EQ(refusing.wait(), 1);
  EXPECT_THAT(refusing.err(), HasSubstr("server.key:1: this is no part of a key; the file is damaged"));

  ServerProcess server;
  Process ann(with_state(server.probe("ann"), state));
  EXPECT_TRUE(ann.logs("player.key:1"));
  EXPECT_TRUE(runs_ticks(ann, 1));
  for (const char* file : {"fogline/server.key", "fogline/player.key"})
    EXPECT_EQ(state.read(file), "secret 12");
}

TEST(PlayerKey, BringsAKilledClientBackAndKeepsAnOperatorAcrossARestart) {
  const ScratchFolder state;
  {
    ServerProcess server("", {{"XDG_STATE_HOME", state.path()}});
    Process killed(with_state(server.probe("ann"), state));
    ASSERT_TRUE(runs_ticks(killed, 1));
    killed.signal(SIGKILL);
    Process ann(with_state(server.probe("ann"), state));
    ASSERT_TRUE(runs_ticks(ann, 1));
    EXPECT_EQ(status_of(server)["players"].size(), 1);
    EXPECT_THAT(server.ask("op ann keep"), HasSubstr("ann is an operator"));
  }
  ServerProcess server("", {{"XDG_STATE_HOME", state.path()}});
  Process ann(with_state(server.probe("ann"), state));
  ann.type("spawn drones 1\n");
  EXPECT_TRUE(ann.logs("spawned"));
  Process swarm(with_state(
      {{built("fogline-probe"), "swarm", "--clients", "2", "--seconds", "60", "--connect", server.address()}},
      state));
  ASSERT_TRUE(server.logs("probe1 joined") && server.logs("probe2 joined"));
  const Json players = status_of(server)["players"];
  EXPECT_NE(players[1]["key"], players[2]["key"]);
  EXPECT_EQ(players[1]["operator"], false);
  EXPECT_FALSE(std::filesystem::exists(state.path("fogline/known_servers.txt")));
}

}  // namespace
}  // namespace fogline
