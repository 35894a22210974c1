#include "common/net/udp_socket.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include "common/net/enet.hpp"

namespace fogline {

Result<UdpSocket> UdpSocket::open(Endpoint local) {
  UdpSocket opened(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM));
  const ENetAddress address = to_enet(local);
  if (opened.socket_ < 0 || enet_socket_bind(opened.socket_, &address) < 0) {
    return fail("cannot open a UDP socket: {}", std::generic_category().message(errno));
  }
  enet_socket_set_option(opened.socket_, ENET_SOCKOPT_NONBLOCK, 1);
  drop_unreadable_datagrams(opened.socket_);
  return opened;
}

UdpSocket::~UdpSocket() {
  enet_socket_destroy(socket_);
}

void UdpSocket::send(Endpoint to, std::string_view data) const {
  send_datagram(socket_, to, data);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() const {
  std::array<char, ENET_PROTOCOL_MAXIMUM_MTU> data;
  ENetBuffer buffer;
  buffer.data = data.data();
  buffer.dataLength = data.size();
  ENetAddress from{};
  const int size = enet_socket_receive(socket_, &from, &buffer, 1);
  if (size <= 0) return std::nullopt;
  return Datagram{from_enet(from), std::string(data.data(), size)};
}

Endpoint UdpSocket::local() const {
  ENetAddress address{};
  enet_socket_get_address(socket_, &address);
  return from_enet(address);
}

}  // namespace fogline
