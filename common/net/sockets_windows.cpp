// Sockets on Windows. A socket's number always fits in 32 bits, although its type has 64.
#include <winsock2.h>
// These need <winsock2.h> before them.
#include <mswsock.h>
#include <ws2tcpip.h>

#include <algorithm>
#include <bit>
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

void set_option(SOCKET socket, int level, int option, int value) {
  setsockopt(socket, level, option, reinterpret_cast<const char*>(&value), sizeof value);
}

// No DLL exports this function. It has to be asked for.
LPFN_WSARECVMSG find_receive_message(SOCKET socket) {
  GUID name = WSAID_WSARECVMSG;
  LPFN_WSARECVMSG function = nullptr;
  DWORD size = 0;
  WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name, static_cast<void*>(&function),
           sizeof function, &size, nullptr, nullptr);
  return function;
}

// One datagram as WSASendMsg and WSARecvMsg take it, with room to name the local address.
struct Envelope {
  Envelope(const Route& route, Bytes bytes)
      : remote(to_system(route.remote)),
        data{static_cast<ULONG>(bytes.size()),
             reinterpret_cast<char*>(const_cast<std::uint8_t*>(bytes.data()))} {
    control.local.ipi_addr = std::bit_cast<in_addr>(route.local);
  }
  Envelope(const Envelope&) = delete;  // it points into itself
  Envelope& operator=(const Envelope&) = delete;

  sockaddr_in remote;
  WSABUF data;
  struct {
    WSACMSGHDR header{sizeof(WSACMSGHDR) + sizeof(IN_PKTINFO), IPPROTO_IP, IP_PKTINFO};
    IN_PKTINFO local{};
  } control;
  WSAMSG header{.name = reinterpret_cast<sockaddr*>(&remote),
                .namelen = sizeof remote,
                .lpBuffers = &data,
                .dwBufferCount = 1,
                .Control = {sizeof control, reinterpret_cast<char*>(&control)}};
};

}  // namespace

Result<UdpSocket> UdpSocket::open(Endpoint local) {
  static WSADATA library;
  [[maybe_unused]] static const int started = WSAStartup(MAKEWORD(2, 2), &library);
  UdpSocket opened(static_cast<int>(socket(AF_INET, SOCK_DGRAM, 0)));
  const sockaddr_in address = to_system(local);
  if (opened.socket_ != -1) {
    // Otherwise another program could bind the same port, and take the datagrams.
    set_option(opened.socket_, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
    if (local.address == Address{}) set_option(opened.socket_, IPPROTO_IP, IP_PKTINFO, 1);
    u_long yes = 1;
    ioctlsocket(opened.socket_, FIONBIO, &yes);
  }
  if (opened.socket_ == -1 ||
      bind(opened.socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    return fail("cannot open UDP port {} on {}: {}", local.port, local.address.text(), last_socket_error());
  }
  return opened;
}

UdpSocket::~UdpSocket() {
  if (socket_ != -1) closesocket(socket_);
}

void UdpSocket::send(const Route& route, Bytes bytes) const {
  Envelope envelope(route, bytes);
  DWORD sent = 0;
  // What was dialled can be a broadcast address. Sending from that fails, and the system then chooses.
  if (route.local != Address{} && WSASendMsg(socket_, &envelope.header, 0, &sent, nullptr, nullptr) == 0)
    return;
  sendto(socket_, envelope.data.buf, envelope.data.len, 0, envelope.header.name, envelope.header.namelen);
}

std::optional<UdpSocket::Routed> UdpSocket::receive(Buffer& buffer) const {
  static const LPFN_WSARECVMSG receive_message = find_receive_message(socket_);
  while (true) {
    Envelope envelope({}, buffer);
    DWORD size = 0;
    const int error =
        receive_message(socket_, &envelope.header, &size, nullptr, nullptr) == 0 ? 0 : WSAGetLastError();
    // Windows reports here that an earlier datagram did not get through, and others may be waiting behind
    // that.
    if (error == WSAECONNRESET || error == WSAENETRESET) continue;
    if (error != 0 && error != WSAEMSGSIZE) return std::nullopt;
    return Routed{{from_system(envelope.remote), std::bit_cast<Address>(envelope.control.local.ipi_addr)},
                  Bytes(buffer).first(error == 0 ? size : buffer.size())};
  }
}

void UdpSocket::send(std::span<const Routed> datagrams) const {
  for (const Routed& datagram : datagrams) send(datagram.route, datagram.bytes);
}

std::size_t UdpSocket::receive(std::span<Buffer, batch> buffers, std::span<Routed, batch> datagrams) const {
  std::size_t count = 0;
  for (; count < batch; ++count) {
    const std::optional<Routed> datagram = receive(buffers[count]);
    if (!datagram) break;
    datagrams[count] = *datagram;
  }
  return count;
}

bool UdpSocket::wait(double seconds) const {
  WSAPOLLFD readable{static_cast<SOCKET>(socket_), POLLRDNORM, 0};
  return WSAPoll(&readable, 1, static_cast<int>(std::max(seconds, 0.0) * 1000)) > 0;
}

int UdpSocket::grow_buffers(int bytes) const {
  set_option(socket_, SOL_SOCKET, SO_RCVBUF, bytes);
  set_option(socket_, SOL_SOCKET, SO_SNDBUF, bytes);
  int granted = 0;
  int size = sizeof granted;
  getsockopt(socket_, SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&granted), &size);
  return granted;
}

void UdpSocket::allow_broadcasts() const {
  set_option(socket_, SOL_SOCKET, SO_BROADCAST, 1);
}

Endpoint UdpSocket::local() const {
  sockaddr_in address{};
  int size = sizeof address;
  getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
  return from_system(address);
}

// Windows gives a closed port back at once anyway, and its SO_REUSEADDR would let two servers share one.
void claim_tcp_port(std::uintptr_t /*socket*/) {}

std::string last_socket_error() {
  // Windows' own text for the commonest one is hard to make out.
  const int error = WSAGetLastError();
  return error == WSAEADDRINUSE ? "Address already in use" : std::system_category().message(error);
}

}  // namespace fogline
