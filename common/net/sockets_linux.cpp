// Sockets on Linux.
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cassert>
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

// What sendmsg and recvmsg take beside a datagram, with room to name the local address.
struct Envelope {
  sockaddr_in remote;
  iovec data;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in_pktinfo))> control;

  // These point into the envelope.
  msghdr to_receive(Bytes buffer) {
    data = {const_cast<std::uint8_t*>(buffer.data()), buffer.size()};
    return {.msg_name = &remote,
            .msg_namelen = sizeof remote,
            .msg_iov = &data,
            .msg_iovlen = 1,
            .msg_control = control.data(),
            .msg_controllen = control.size()};
  }
  msghdr to_send(const Route& route, Bytes bytes) {
    remote = to_system(route.remote);
    msghdr header = to_receive(bytes);
    if (route.local == Address{}) {
      header.msg_controllen = 0;
      return header;
    }
    control = {};
    const in_pktinfo source{.ipi_spec_dst = std::bit_cast<in_addr>(route.local)};
    cmsghdr* part = CMSG_FIRSTHDR(&header);
    part->cmsg_len = CMSG_LEN(sizeof source);
    part->cmsg_level = IPPROTO_IP;
    part->cmsg_type = IP_PKTINFO;
    std::memcpy(CMSG_DATA(part), &source, sizeof source);
    return header;
  }

  UdpSocket::Routed received(const msghdr& header, std::size_t bytes) const {
    in_pktinfo dialled{};
    if (const cmsghdr* part = CMSG_FIRSTHDR(&header)) std::memcpy(&dialled, CMSG_DATA(part), sizeof dialled);
    return {{from_system(remote), std::bit_cast<Address>(dialled.ipi_spec_dst)},
            {static_cast<const std::uint8_t*>(data.iov_base), bytes}};
  }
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
  Envelope envelope;
  const msghdr header = envelope.to_send(route, bytes);
  sendmsg(socket_, &header, 0);
}

std::optional<UdpSocket::Routed> UdpSocket::receive(Buffer& buffer) const {
  Envelope envelope;
  msghdr header = envelope.to_receive(buffer);
  const ssize_t size = recvmsg(socket_, &header, 0);
  return size < 0 ? std::nullopt : std::optional(envelope.received(header, size));
}

void UdpSocket::send(std::span<const Routed> datagrams) const {
  assert(datagrams.size() <= batch);
  std::array<Envelope, batch> envelopes;
  std::array<mmsghdr, batch> headers;
  for (std::size_t i = 0; i < datagrams.size(); ++i)
    headers[i] = {envelopes[i].to_send(datagrams[i].route, datagrams[i].bytes)};
  // It stops at a datagram that cannot be sent, which must not hold up those behind it.
  for (std::size_t done = 0; done < datagrams.size();)
    done += std::max(sendmmsg(socket_, &headers[done], datagrams.size() - done, 0), 1);
}

std::size_t UdpSocket::receive(std::span<Buffer, batch> buffers, std::span<Routed, batch> datagrams) const {
  std::array<Envelope, batch> envelopes;
  std::array<mmsghdr, batch> headers;
  for (std::size_t i = 0; i < batch; ++i) headers[i] = {envelopes[i].to_receive(buffers[i])};
  const std::size_t count = std::max(recvmmsg(socket_, headers.data(), batch, 0, nullptr), 0);
  for (std::size_t i = 0; i < count; ++i)
    datagrams[i] = envelopes[i].received(headers[i].msg_hdr, headers[i].msg_len);
  return count;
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
