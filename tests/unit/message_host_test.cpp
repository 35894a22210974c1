#include "common/net/message_host.hpp"

#include <gmock/gmock.h>

#include "common/net/bytes.hpp"
#include "common/net/sealed_link.hpp"
#include "tests/support/eventually.hpp"

namespace fogline {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::Pair;

struct End {
  explicit End(std::size_t peers) {
    host = MessageHost::open(
               peers,
               {.transmit = [this](PeerId, Bytes bytes) { sent.emplace_back(text_of(bytes)); },
                .opened = [this](PeerId) { ++open; },
                .received = [this](PeerId peer, Bytes bytes) { messages.emplace_back(peer, text_of(bytes)); },
                .closed = [this](PeerId) { --open; }})
               .value();
    while (host->add()) {
    }
    eventually([&] { return host->service(), open == peers; });
  }

  std::unique_ptr<MessageHost> host;
  std::size_t open = 0;
  std::vector<std::string> sent;
  std::vector<std::pair<PeerId, std::string>> messages;
};

struct MessageHostTest : testing::Test {
  bool arrives_at(PeerId peer, const std::function<bool()>& done) {
    client.host->flush();
    for (const std::string& datagram : std::exchange(client.sent, {})) {
      EXPECT_LE(datagram.size(), max_messages_bytes);
      EXPECT_GT(server.host->feed(peer, bytes_of(datagram)), 0);
    }
    return eventually([&] { return server.host->service(), done(); });
  }

  End client{1};
  End server{3};
};

TEST_F(MessageHostTest, LongMessagesFitTheNarrowestPathAndBelongToWhoeverWasFedThem) {
  const std::string longest(max_datagram_bytes, 'x');
  for (const std::string& message : {longest, "short"s}) client.host->send(0, bytes_of(message));
  ASSERT_TRUE(arrives_at(2, [&] { return server.messages.size() == 2; }));
  EXPECT_THAT(server.messages, ElementsAre(Pair(2, longest), Pair(2, "short")));
}

TEST_F(MessageHostTest, AMessageWithoutEndClosesItsConnection) {
  client.host->send(0, bytes_of(std::string(5000, 'x')));
  EXPECT_TRUE(arrives_at(1, [&] { return server.open == 2; }));
  EXPECT_TRUE(server.messages.empty());
}

TEST_F(MessageHostTest, OnlySoManyPacketsWaitBehindAMissingOne) {
  const auto packet = [](int number) {
    return "\x86\0"s + static_cast<char>(number >> 8) + static_cast<char>(number) + "\0\1\1"s;
  };
  const auto feed = [&](const std::string& commands) {
    ASSERT_GT(server.host->feed(0, bytes_of("\x80\0\0\0"s + commands)), 0);
  };
  for (int number = 2; number < 3000; ++number) feed(packet(number));
  feed(packet(3000) + packet(1));
  ASSERT_TRUE(eventually([&] { return server.host->service(), !server.messages.empty(); }));
  EXPECT_EQ(server.messages.size(), 1024);

  // In order, any number get in at once.
  for (int number = 1025; number <= 3000; ++number) feed(packet(number));
  EXPECT_TRUE(eventually([&] { return server.host->service(), server.messages.size() == 3000; }));
}

TEST_F(MessageHostTest, WhatCameTooEarlyIsSentAgain) {
  constexpr std::size_t count = 1500;
  End receiver{1};
  for (std::size_t i = 0; i < count; ++i) client.host->send(0, bytes_of(std::to_string(i)));
  for (std::size_t i = 0; i < count; ++i) client.host->flush();
  // The first datagram with a message in it is lost.
  client.sent.erase(
      std::ranges::find_if(client.sent, [](const std::string& sent) { return sent.size() > 99; }));
  ASSERT_TRUE(eventually([&] {
    for (const auto& [from, to] : {std::pair(&client, &receiver), std::pair(&receiver, &client)}) {
      for (const std::string& datagram : std::exchange(from->sent, {})) to->host->feed(0, bytes_of(datagram));
      to->host->service();
    }
    return receiver.messages.size() == count;
  }));
  for (std::size_t i = 0; i < count; ++i) ASSERT_EQ(receiver.messages[i].second, std::to_string(i));
}

TEST_F(MessageHostTest, OnlyTheCommandsThatFoglineSendsGetIn) {
  const std::string header = "\x80\0\0\0"s;
  const std::string ping = "\x85\xFF\0\1"s;
  EXPECT_EQ(server.host->feed(0, bytes_of(header + ping + ping)), 2);
  for (const std::string& refused : {
           "\x88\0\0\1\0\1\0\1\0\x0F\0\0\0\0\0\0\1\0\0\0\0\0\0\0x"s,  // a fragment of 16 MB
           "\x82\xFF\0\1"s + std::string(44, '\1'),                   // a connect
           "\x86\0\0\1\0\0"s,                                         // an empty packet
           "\x86\0\0\1\0\x09short"s,
       }) {
    EXPECT_EQ(server.host->feed(0, bytes_of(fmt::format("{}{}{}", header, ping, refused))), 0);
  }
}

}  // namespace
}  // namespace fogline
