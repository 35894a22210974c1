// Real sockets on loopback, under a bad network and with peers that break the rules.
#include <gmock/gmock.h>

#include <csignal>
#include <list>
#include <thread>

#include "client/core/session.hpp"
#include "common/net/bytes.hpp"
#include "common/net/uplink.hpp"
#include "tests/e2e/json.hpp"
#include "tests/support/relay.hpp"

namespace fogline {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;

// A client that does only what it is told to, when it is told to.
struct RawClient {
  explicit RawClient(Endpoint server) : link(Uplink::open(server).value()) {
    eventually([&] { return service(), link.handshake_hash() != Digest{}; });
  }

  bool join() {
    session.emplace(Identity{"raw"}, std::bind_front(&Uplink::send, &link));
    return eventually([&] { return service(), session->joined(); });
  }

  void service() {
    link.receive([&](Channel channel, Bytes bytes) {
      snapshots += session && session->receive(channel, bytes).last_of_tick ? 1 : 0;
    });
    if (session) session->send({});
    link.flush();
  }

  Uplink link;
  std::optional<Session> session;
  int snapshots = 0;
};

// What version 1 of the protocol starts with: ENet's connect, in the clear.
const std::string released_connect =
    "\x8F\xFF\0\0\x82\xFF\0\1\0\0\xFF\xFF\0\0\x05\x78\0\1\0\0\0\0\0\2"s + std::string(28, '\0');

TEST(BadNetwork, FogConvergesAndNobodyIsDroppedThroughLossAndABlackout) {
  ServerProcess server("spawn drones 100 0 500 0 1500");
  Relay relay(server.endpoint);
  Process probe({{built("fogline-probe"), "watch", "--connect", relay.endpoint().text()}});
  relay.reordering = 0.2f;
  for (const char* loss : {"0.1", "0.2", "0.3"}) {
    relay.loss = std::stof(loss);
    server.ask(fmt::format("fog fade 0.7 exp {}; say hello", loss));
    EXPECT_TRUE(comes_to_have(probe, loss));
  }
  relay.loss = 1;
  server.ask("fog linear 5 900; say anyone there");
  std::this_thread::sleep_for(3s);
  relay.loss = 0.1f;
  EXPECT_TRUE(comes_to_have(probe, "5 900"));
  EXPECT_TRUE(probe.logs("anyone there"));
  EXPECT_EQ(status_of(server)["players"].size(), 1);
}

TEST(BadNetwork, AHandshakeGetsThroughWhicheverDatagramIsLost) {
  ServerProcess server;
  for (int lost = 0; lost < 9; ++lost) {
    Relay relay(server.endpoint);
    relay.meddle([lost, count = 0](const Relay::Passing& passing) mutable {
      return std::vector(count++ == lost ? 0 : 1, passing);
    });
    EXPECT_TRUE(RawClient(relay.endpoint()).join()) << lost;
  }
}

TEST(BadPeers, AClientOfTheFirstReleaseGetsNoAnswerAndTakesNoPlace) {
  ServerProcess server("set max_clients 1");
  const UdpSocket old = UdpSocket::open({loopback, 0}).value();
  for (int i = 0; i < 200; ++i) old.send(server.endpoint, released_connect);
  EXPECT_TRUE(RawClient(server.endpoint).join());
  EXPECT_FALSE(old.receive());
}

TEST(BadPeers, ConnectionsThatNeverSayHelloMakeWayForOneThatDoes) {
  ServerProcess server("set max_clients 1");
  std::list<RawClient> idle;
  for (int i = 0; i < 135; ++i) idle.emplace_back(server.endpoint);
  EXPECT_TRUE(server.logs("did not finish connecting"));
  EXPECT_TRUE(RawClient(server.endpoint).join());
}

TEST(BadPeers, AClientThatStallsNowAndThenStillGetsItsSnapshots) {
  ServerProcess server;
  RawClient client(server.endpoint);
  ASSERT_TRUE(client.join());
  const Tick start = client.session->replica().tick() - client.snapshots;
  for (int round = 0; round < 400; ++round) {
    std::this_thread::sleep_for(round % 20 == 0 ? 50ms : 5ms);
    client.service();
  }
  EXPECT_GE(client.snapshots, 0.99 * static_cast<double>(client.session->replica().tick() - start));
}

TEST(BadPeers, AStoppedClientIsDroppedAndTheOthersPlayOn) {
  ServerProcess server("spawn drones 300 0 500 0 1000");
  Process stopped(server.probe("stopped"));
  Process other(server.probe("other"));
  ASSERT_TRUE(runs_ticks(stopped, 1));
  stopped.signal(SIGSTOP);
  EXPECT_TRUE(eventually([&] {
    return other.out(), server.err().find("stopped was told \"you stopped answering") != std::string::npos;
  }));
  EXPECT_TRUE(runs_ticks(other, 5));
}

TEST(BadPeers, OneThatStopsReadingMessagesIsDroppedAtABound) {
  ServerProcess server;
  RawClient deaf(server.endpoint);
  ASSERT_TRUE(deaf.join());
  for (int i = 0; i < 700; ++i) server.type("say " + std::string(290, 'x') + "\n");
  EXPECT_TRUE(server.logs("raw stopped reading"));
}

TEST(BadPeers, EndlessMessagesAndFloodsOfInputAllocateNothingLasting) {
  ServerProcess server;
  RawClient client(server.endpoint);
  ASSERT_TRUE(client.join());
  const long before_kb = server.memory_kb();
  for (int burst = 0; burst < 200; ++burst) {
    for (int input = 0; input < 200; ++input) client.session->send({});
    client.service();
  }
  client.link.send(Channel::messages, std::vector<std::uint8_t>(1 << 20));
  EXPECT_TRUE(eventually([&] { return client.service(), client.link.trouble().has_value(); }));
  Process probe(server.probe("ada"));
  EXPECT_TRUE(runs_ticks(probe, 10));
  EXPECT_LT(server.memory_kb(), before_kb + 4000);
}

TEST(BadPeers, JunkOversizedAndHalfOpenDatagramsKeepNobodyOut) {
  ServerProcess server("set max_clients 2");
  const long before_kb = server.memory_kb();
  const RawClient never_says_hello(server.endpoint);
  const std::jthread flood([&](const std::stop_token& stop) {
    const UdpSocket socket = UdpSocket::open({loopback, 0}).value();
    Random random(1);
    ClientHandshake handshake({});
    for (std::uint32_t i = 0; i < 300'000 && !stop.stop_requested(); ++i) {
      std::string junk(i % 50 == 0 ? 9000 : random.below(200), '\xFF');
      for (std::size_t at = random.below(6); at < junk.size(); ++at)
        junk[at] = static_cast<char>(random.next());
      socket.send(server.endpoint, junk);
      // It learns a cookie, and then asks for one key exchange after another.
      if (const auto reply = socket.receive()) handshake.receive(bytes_of(reply->data));
      std::string request(text_of(handshake.datagram()));
      request.replace(request.size() - 8, sizeof i, text_of(record_bytes(i)));
      socket.send(server.endpoint, request);
      if (i % 10 == 0) std::this_thread::sleep_for(1ms);
    }
  });
  std::this_thread::sleep_for(300ms);
  Process ada(server.probe("ada"));
  Process bo(server.probe("bo"));
  EXPECT_TRUE(runs_ticks(ada, 30));
  EXPECT_TRUE(runs_ticks(bo, 30));
  EXPECT_LT(server.memory_kb(), before_kb + 4000);
}

}  // namespace
}  // namespace fogline
