// Real ENet on loopback, under a bad network and with peers that break the rules.
#include <enet/enet.h>
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "client/core/session.hpp"
#include "tests/e2e/json.hpp"
#include "tests/support/relay.hpp"

namespace fogline {
namespace {

using namespace std::chrono_literals;

// Speaks ENet itself, and so can do what the project's own transport would not.
struct RawClient {
  explicit RawClient(Endpoint server, enet_uint32 mtu = ENET_HOST_DEFAULT_MTU) {
    const ENetAddress local{std::bit_cast<enet_uint32>(loopback), 0};
    const ENetAddress remote{local.host, server.port};
    host.reset(enet_host_create(&local, 1, 2, 0, 0));
    host->mtu = host->peers[0].mtu = mtu;
    peer = enet_host_connect(host.get(), &remote, 2, 0);
    eventually([&] { return service(), peer->state == ENET_PEER_STATE_CONNECTED; });
  }

  void send(Channel channel, Bytes bytes) const {
    const enet_uint32 flags = channel == Channel::messages ? ENET_PACKET_FLAG_RELIABLE : 0;
    enet_peer_send(peer, static_cast<enet_uint8>(channel),
                   enet_packet_create(bytes.data(), bytes.size(), flags));
  }

  bool join() {
    session.emplace(Identity{"raw"}, std::bind_front(&RawClient::send, this));
    return eventually([&] { return service(), session->joined(); });
  }

  void service() {
    for (ENetEvent event; enet_host_service(host.get(), &event, 0) > 0; enet_packet_destroy(event.packet)) {
      if (event.type != ENET_EVENT_TYPE_RECEIVE || !session) continue;
      reliable_snapshots +=
          event.channelID == 1 && (event.packet->flags & ENET_PACKET_FLAG_RELIABLE) != 0 ? 1 : 0;
      snapshots += session->receive(static_cast<Channel>(event.channelID),
                                    {event.packet->data, event.packet->dataLength})
                           .last_of_tick
                       ? 1
                       : 0;
    }
    if (session) session->send({});
  }

  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host{nullptr, enet_host_destroy};
  ENetPeer* peer = nullptr;
  std::optional<Session> session;
  int snapshots = 0;
  int reliable_snapshots = 0;
};

std::string connect_datagram(std::uint32_t id) {
  ENetProtocolConnect connect{};
  connect.header = {static_cast<int>(ENET_PROTOCOL_COMMAND_CONNECT) | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
                    0xFF, ENET_HOST_TO_NET_16(1)};
  connect.incomingSessionID = connect.outgoingSessionID = 0xFF;
  connect.channelCount = ENET_HOST_TO_NET_32(2);
  connect.connectID = id;
  return std::string("\x8F\xFF\0\0", 4).append(reinterpret_cast<const char*>(&connect), sizeof connect);
}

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

TEST(BadPeers, ATinyMtuGetsSnapshotsThatFitItAndStayUnreliable) {
  ServerProcess server("fog none; set terrain_culling 0; spawn drones 1500");
  Relay relay(server.endpoint);
  RawClient client(relay.endpoint(), ENET_PROTOCOL_MINIMUM_MTU);
  ASSERT_TRUE(client.join());
  EXPECT_TRUE(eventually([&] { return client.service(), client.session->replica().size() == 1500; }));
  EXPECT_LE(relay.largest_datagram, ENET_PROTOCOL_MINIMUM_MTU);
  EXPECT_EQ(client.reliable_snapshots, 0);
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

TEST(BadPeers, FragmentsAndFloodsOfInputAllocateNothingLasting) {
  ServerProcess server;
  RawClient client(server.endpoint);
  ASSERT_TRUE(client.join());
  const long before_kb = server.memory_kb();
  client.send(Channel::messages, std::vector<std::uint8_t>(30 << 20));
  for (int burst = 0; burst < 200; ++burst) {
    for (int input = 0; input < 200; ++input) client.session->send({});
    client.service();
  }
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
    for (std::uint32_t i = 0; i < 300'000 && !stop.stop_requested(); ++i) {
      std::string junk(i % 50 == 0 ? 9000 : random.below(200), '\xFF');
      for (std::size_t at = random.below(6); at < junk.size(); ++at)
        junk[at] = static_cast<char>(random.next());
      socket.send(server.endpoint, junk);
      socket.send(server.endpoint, connect_datagram(i));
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
