// The handshake, and the sealing of datagrams.
#include <gmock/gmock.h>

#include "common/net/bytes.hpp"
#include "common/net/sealed_link.hpp"
#include "tests/support/sealed_pair.hpp"

namespace fogline {
namespace {

using Datagram = std::vector<std::uint8_t>;

Datagram copy_of(Bytes bytes) {
  return {bytes.begin(), bytes.end()};
}

// Every datagram that differs in one bit, is cut short, or has a byte too many.
std::vector<Datagram> spoilings_of(const Datagram& datagram) {
  std::vector<Datagram> spoiled;
  for (std::size_t at = 0; at < datagram.size(); ++at) {
    spoiled.push_back(copy_of(Bytes(datagram).first(at)));
    for (int bit = 0; bit < 8; ++bit) spoiled.emplace_back(datagram)[at] ^= 1 << bit;
  }
  spoiled.emplace_back(datagram).push_back(0);
  return spoiled;
}

TEST(Handshake, LeavesEachEndWithTheOthersKeyAndAHashOfItsOwn) {
  const Secret identity = Secret::random();
  SealedPair pair{.client = ClientHandshake({identity})};
  SealedPair again{pair.server_key, ClientHandshake({identity})};
  ASSERT_TRUE(pair.finish().server_keys && again.finish().server_keys);
  EXPECT_EQ(pair.client.server_key(), Fingerprint::of(pair.server_key.public_key));
  EXPECT_EQ(pair.client.keys()->handshake_hash, pair.server_keys->handshake_hash);
  EXPECT_EQ(again.server_keys->other_end, pair.server_keys->other_end);
  EXPECT_NE(again.server_keys->handshake_hash, pair.server_keys->handshake_hash);
}

TEST(Handshake, ShowsEachServerADifferentKeyForOnePlayer) {
  const Secret identity = Secret::random();
  SealedPair first{.client = ClientHandshake({identity})};
  SealedPair second{.client = ClientHandshake({identity})};
  EXPECT_NE(first.finish().server_keys.value().other_end, second.finish().server_keys.value().other_end);
}

TEST(Handshake, TellsAServerWithTheWrongKeyNothingOfThePlayer) {
  SealedPair pair{.client = ClientHandshake({.server = Fingerprint::of(KeyPair().public_key)})};
  pair.finish();
  EXPECT_TRUE(pair.client.refused());
  EXPECT_FALSE(pair.server_keys);
}

TEST(Handshake, SendsAnUnprovenAddressLessThanItSent) {
  SealedPair pair;
  pair.step();
  const Datagram with_cookie = copy_of(pair.client.datagram());
  const auto reply_bytes = [&](Endpoint from, const Datagram& datagram, double now_s) {
    return pair.server.receive(from, datagram, now_s).reply.size();
  };
  const Endpoint home = SealedPair::client_at;
  for (const Datagram& datagram : spoilings_of(with_cookie))
    EXPECT_LE(reply_bytes({loopback, home.port}, datagram, pair.now_s), datagram.size());
  EXPECT_LT(reply_bytes({home.address, 4001}, with_cookie, pair.now_s), with_cookie.size());
  EXPECT_GT(reply_bytes(home, with_cookie, pair.now_s + 29), with_cookie.size());
  EXPECT_LT(reply_bytes(home, with_cookie, pair.now_s + 61), with_cookie.size());
}

TEST(Handshake, OutlastsSpoiledCopiesOfItsDatagrams) {
  SealedPair pair;
  pair.step();
  const Datagram reply = pair.server.receive(SealedPair::client_at, pair.client.datagram(), pair.now_s).reply;
  for (const Datagram& datagram : spoilings_of(reply)) EXPECT_FALSE(pair.client.receive(datagram));
  pair.step();  // the request is repeated, as if the reply had been lost
  ASSERT_TRUE(pair.client.keys());
  for (const Datagram& datagram : spoilings_of(copy_of(pair.client.datagram())))
    EXPECT_FALSE(pair.server.receive(SealedPair::client_at, datagram, pair.now_s += 0.03).keys);
  pair.step();
  EXPECT_TRUE(pair.server_keys);
}

TEST(Handshake, CannotBeReplayed) {
  SealedPair pair;
  std::vector<Datagram> recorded;
  for (int step = 0; step < 3; ++step, pair.step()) recorded.push_back(copy_of(pair.client.datagram()));
  ASSERT_TRUE(pair.server_keys);
  for (const int step : {2, 0, 1, 2})
    EXPECT_FALSE(pair.server.receive(SealedPair::client_at, recorded[step], pair.now_s).keys);
}

TEST(Handshake, RefusesAKeyWhoseSharedSecretIsKnown) {
  EXPECT_FALSE(noise::Responder::answer(handshake_prologue, KeyPair(), {PublicKey{}}));
  EXPECT_FALSE(noise::Responder::answer(handshake_prologue, KeyPair(), {PublicKey{1}}));
}

struct HandshakeFlood : testing::Test {
  // Whether a request with a good cookie and a key not seen before costs an exchange.
  bool is_answered(Endpoint from) {
    ClientHandshake client = unused;
    client.receive(server.receive(from, client.datagram(), now_s).reply);
    Datagram request = copy_of(client.datagram());
    std::ranges::copy(record_bytes(++requests), request.end() - 8);
    return !server.receive(from, request, now_s).reply.empty();
  }

  const ClientHandshake unused{{}};
  ServerHandshakes server{KeyPair()};
  std::uint32_t requests = 0;
  double now_s = 1000;
};

TEST_F(HandshakeFlood, FromManyAddressesGetsAFewExchangesATick) {
  for (int tick = 0; tick < 3; ++tick, now_s += 1.0 / 30) {
    int answered = 0;
    for (std::uint8_t host = 0; host < 250; ++host)
      answered += is_answered({{{203, 0, 113, host}}, 9}) ? 1 : 0;
    EXPECT_THAT(answered, testing::AllOf(testing::Ge(23), testing::Le(32)));
  }
}

TEST_F(HandshakeFlood, FromOneAddressSoonLeavesTheRestToOthers) {
  int answered_lately = 0;
  for (std::uint16_t port = 1; port <= 2000; ++port, now_s += 0.001)
    answered_lately += is_answered({{{203, 0, 113, 7}}, port}) && port > 1000 ? 1 : 0;
  EXPECT_LE(answered_lately, 41);
  // Two, since one in a thousand addresses shares the flooder's allowance.
  EXPECT_TRUE(is_answered({{{198, 51, 100, 1}}, 9}) || is_answered({{{198, 51, 100, 2}}, 9}));
}

struct SealTest : testing::Test {
  Datagram sealed(std::string_view text) {
    return copy_of(client.seal(Content::state, bytes_of(text), buffer));
  }
  std::string opened(const Datagram& datagram) {
    const auto result = server.open(datagram, buffer);
    return result ? std::string(text_of(result->content)) : "refused";
  }

  SealedPair pair;
  Seal client{pair.finish().client.keys().value(), 7};
  Seal server{pair.server_keys.value(), 7};
  DatagramBuffer buffer{};
};

TEST_F(SealTest, ADatagramOpensOnceAndOnlyAsItWasSent) {
  const Datagram datagram = sealed("climb");
  EXPECT_EQ(datagram.size(), 5 + 20);
  EXPECT_EQ(Seal::session_of(datagram), 7);
  for (const Datagram& spoiled : spoilings_of(datagram)) EXPECT_EQ(opened(spoiled), "refused");
  EXPECT_EQ(opened(datagram), "climb");
  EXPECT_EQ(opened(datagram), "refused");
}

TEST_F(SealTest, NeitherAnotherSessionsDatagramOpensNorOneSentBack) {
  SealedPair other{pair.server_key};
  Seal stranger(other.finish().client.keys().value(), 7);
  EXPECT_EQ(opened(copy_of(stranger.seal(Content::state, bytes_of("dive"), buffer))), "refused");
  EXPECT_EQ(opened(copy_of(server.seal(Content::state, bytes_of("dive"), buffer))), "refused");
}

TEST_F(SealTest, ALateDatagramOpensWhileItIsInTheWindow) {
  std::vector<Datagram> sent;
  for (int i = 0; i <= ReplayWindow::size; ++i) sent.push_back(sealed("x"));
  EXPECT_TRUE(server.open(sent.back(), buffer).value().is_newest);
  EXPECT_FALSE(server.open(sent[1], buffer).value().is_newest);
  EXPECT_EQ(opened(sent[1]), "refused");
  EXPECT_EQ(opened(sent[0]), "refused");
}

TEST_F(SealTest, TheCounterOutgrowsItsSixteenBitsAndNoNonceReturns) {
  const Datagram first = sealed("x");
  for (int i = 1; i < 1 << 16; ++i) {
    const Datagram datagram = sealed("x");
    if (i % 20'000 == 0) {
      ASSERT_EQ(opened(datagram), "x");
    }
  }
  const Datagram wrapped = sealed("x");
  EXPECT_NE(wrapped, first);
  EXPECT_EQ(opened(first), "refused");
  EXPECT_EQ(opened(wrapped), "x");
}

TEST(SealedLink, MessagesTakeASnapshotAlongIfThePathHasRoom) {
  SealedPair pair;
  SealedLink server(pair.finish().server_keys.value(), 0);
  SealedLink client(pair.client.keys().value(), 0);
  std::vector<std::pair<std::size_t, std::size_t>> parts;
  const SealedLink::Transmit deliver = [&](Bytes datagram) {
    DatagramBuffer buffer;
    const SealedLink::Received received = client.open(datagram, buffer).value();
    parts.emplace_back(received.messages.size(), received.state.size());
  };
  for (const std::size_t bytes : {678, 679, 30}) server.queue_state(Datagram(bytes));
  for (int i = 0; i < 2; ++i) server.send_messages(Datagram(100), 800, deliver);
  server.flush(deliver);
  server.flush(deliver);
  EXPECT_EQ(parts, (decltype(parts){{100, 678}, {100, 0}, {0, 679}, {0, 30}}));
}

}  // namespace
}  // namespace fogline
