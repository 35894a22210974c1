// Sockets on Linux.
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "common/net/sockets.hpp"
#include "common/net/udp_socket.hpp"

namespace fogline {
namespace {

sockaddr_in to_system(Endpoint endpoint) {
  return {.sin_family = AF_INET,
          .sin_port = htons(endpoint.port),
          .sin_addr = std::bit_cast<in_addr>(endpoint.address)};
}

Endpoint from_system(const sockaddr_in& address) {
  return {std::bit_cast<Address>(address.sin_addr), ntohs(address.sin_port)};
}

void set_option(int socket, int level, int option, int value) {
  setsockopt(socket, level, option, &value, sizeof value);
}

// One datagram as sendmsg and recvmsg take it, with room to name the local address.
struct Envelope {
  Envelope(Endpoint other_end, Bytes bytes)
      : remote(to_system(other_end)), data{const_cast<std::uint8_t*>(bytes.data()), bytes.size()} {}
  Envelope(const Envelope&) = delete;  // it points into itself
  Envelope& operator=(const Envelope&) = delete;

  sockaddr_in remote;
  iovec data;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in_pktinfo))> control{};
  msghdr header{.msg_name = &remote,
                .msg_namelen = sizeof remote,
                .msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

}  // namespace

Result<UdpSocket> UdpSocket::open(Endpoint local) {
  UdpSocket opened(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (local.address == Address{}) set_option(opened.socket_, IPPROTO_IP, IP_PKTINFO, 1);
  const sockaddr_in address = to_system(local);
  if (opened.socket_ < 0 ||
      bind(opened.socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) < 0) {
    return fail("cannot open UDP port {} on {}: {}", local.port, local.address.text(), last_socket_error());
  }
  return opened;
}

UdpSocket::~UdpSocket() {
  if (socket_ >= 0) close(socket_);
}

void UdpSocket::send(const Route& route, Bytes bytes) const {
  Envelope envelope(route.remote, bytes);
  if (route.local == Address{}) {
    envelope.header.msg_controllen = 0;
  } else {
    const in_pktinfo source{.ipi_spec_dst = std::bit_cast<in_addr>(route.local)};
    cmsghdr* control = CMSG_FIRSTHDR(&envelope.header);
    control->cmsg_len = CMSG_LEN(sizeof source);
    control->cmsg_level = IPPROTO_IP;
    control->cmsg_type = IP_PKTINFO;
    std::memcpy(CMSG_DATA(control), &source, sizeof source);
  }
  sendmsg(socket_, &envelope.header, 0);
}

std::optional<UdpSocket::Received> UdpSocket::receive(Buffer& buffer) const {
  Envelope envelope({}, buffer);
  const ssize_t size = recvmsg(socket_, &envelope.header, 0);
  if (size < 0) return std::nullopt;
  in_pktinfo dialled{};
  if (const cmsghdr* control = CMSG_FIRSTHDR(&envelope.header))
    std::memcpy(&dialled, CMSG_DATA(control), sizeof dialled);
  return Received{{from_system(envelope.remote), std::bit_cast<Address>(dialled.ipi_spec_dst)},
                  Bytes(buffer).first(size)};
}

bool UdpSocket::wait(double seconds) const {
  pollfd readable{socket_, POLLIN, 0};
  return poll(&readable, 1, static_cast<int>(std::max(seconds, 0.0) * 1000)) > 0;
}

int UdpSocket::grow_buffers(int bytes) const {
  set_option(socket_, SOL_SOCKET, SO_RCVBUF, bytes);
  set_option(socket_, SOL_SOCKET, SO_SNDBUF, bytes);
  int granted = 0;
  socklen_t size = sizeof granted;
  getsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &granted, &size);
  return granted;
}

void UdpSocket::allow_broadcasts() const {
  set_option(socket_, SOL_SOCKET, SO_BROADCAST, 1);
}

Endpoint UdpSocket::local() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
  return from_system(address);
}

void claim_tcp_port(std::uintptr_t socket) {
  set_option(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, 1);
}

std::string last_socket_error() {
  return std::generic_category().message(errno);
}

}  // namespace fogline
