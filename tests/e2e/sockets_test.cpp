// What each kind of socket does with datagrams that hold nothing, or too much.
#include <gmock/gmock.h>

#include "common/base/time.hpp"
#include "common/net/bytes.hpp"
#include "common/net/listener.hpp"
#include "common/net/udp_socket.hpp"
#include "common/net/uplink.hpp"
#include "common/protocol/query.hpp"
#include "tests/support/process.hpp"

namespace fogline {
namespace {

UdpSocket any_socket() {
  return UdpSocket::open({loopback, 0}).value();
}

// Few enough for the smallest socket buffer.
void send_empty_and_oversized(const UdpSocket& from, Endpoint to) {
  for (int i = 0; i < 100; ++i) from.send(to, "");
  from.send(to, std::string(9000, 'x'));
}

TEST(EmptyDatagrams, DoNotHideWhatFollowsThemOnAPlainSocket) {
  const UdpSocket reader = any_socket();
  const UdpSocket writer = any_socket();
  send_empty_and_oversized(writer, reader.local());
  writer.send(reader.local(), "news");
  std::string last;
  while (const auto datagram = reader.receive()) last = datagram->data;
  EXPECT_EQ(last, "news");
}

TEST(ABatchOfDatagrams, GoesOnPastOneThatCannotBeSent) {
  const UdpSocket reader = any_socket();
  const Route to_reader{reader.local()};
  const std::array<UdpSocket::Routed, 3> sent{{{to_reader, bytes_of("first")},
                                               {Route{{loopback, 0}}, bytes_of("lost")},
                                               {to_reader, bytes_of("last")}}};
  any_socket().send(sent);
  std::array<UdpSocket::Buffer, UdpSocket::batch> buffers;
  std::array<UdpSocket::Routed, UdpSocket::batch> received;
  ASSERT_EQ(reader.receive(buffers, received), 2);
  EXPECT_EQ(text_of(received[0].bytes), "first");
  EXPECT_EQ(text_of(received[1].bytes), "last");
}

TEST(EmptyDatagrams, DoNotHoldUpAServer) {
  int queries = 0;
  Listener listener = Listener::open({loopback, 0}, KeyPair(), 1,
                                     {.queried = [&](Address, std::string_view) { return ++queries, ""; }})
                          .value();
  const UdpSocket stranger = any_socket();
  send_empty_and_oversized(stranger, {loopback, listener.port()});
  stranger.send({loopback, listener.port()}, std::string(out_of_band) + "getinfo");
  listener.receive_until(steady_seconds());
  EXPECT_EQ(queries, 1);
}

TEST(EmptyDatagrams, DoNotHoldUpAClient) {
  const UdpSocket server = any_socket();
  Uplink link = Uplink::open(server.local()).value();
  link.flush();
  const auto request = server.receive().value();
  send_empty_and_oversized(server, request.from);
  server.send(Route{request.from},
              ServerHandshakes(KeyPair()).receive(request.from, bytes_of(request.data), 0).reply);
  link.receive([](Channel, Bytes) {});
  link.flush();
  EXPECT_NE(server.receive().value_or(request).data, request.data) << "it did not come back with the cookie";
}

}  // namespace
}  // namespace fogline
