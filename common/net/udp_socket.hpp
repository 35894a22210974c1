// A UDP socket that never blocks. All that Fogline sends or receives over UDP passes through one of these.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/net/endpoint.hpp"
#include "common/protocol/bits.hpp"

namespace fogline {

class UdpSocket {
 public:
  using Buffer = std::array<std::uint8_t, 4096>;

  struct Routed {
    Route route;
    Bytes bytes;
  };

  struct Datagram {
    Endpoint from;
    std::string data;
  };

  static Result<UdpSocket> open(Endpoint local);
  UdpSocket(UdpSocket&& other) noexcept : socket_(std::exchange(other.socket_, -1)) {}
  UdpSocket& operator=(UdpSocket&& other) noexcept {
    std::swap(socket_, other.socket_);
    return *this;
  }
  ~UdpSocket();

  // A datagram that cannot be sent is lost, like any other.
  void send(const Route& route, Bytes bytes) const;
  // Nothing means that nothing is waiting: an empty datagram is a datagram, and an oversized one is cut
  // short.
  std::optional<Routed> receive(Buffer& buffer) const;

  // The same for up to `batch` datagrams, in one call to the system where it has one. `receive` returns how
  // many there were.
  static constexpr std::size_t batch = 16;
  void send(std::span<const Routed> datagrams) const;
  std::size_t receive(std::span<Buffer, batch> buffers, std::span<Routed, batch> datagrams) const;

  // The same for text, where speed does not matter.
  void send(Endpoint to, std::string_view data) const;
  std::optional<Datagram> receive() const;

  // Sleeps until something arrives, or for this long, and says whether it has.
  bool wait(double seconds) const;
  // Asks for buffers of this size, and returns what the system grants for receiving.
  int grow_buffers(int bytes) const;
  void allow_broadcasts() const;
  Endpoint local() const;

 private:
  explicit UdpSocket(int socket) : socket_(socket) {}

  int socket_;
};

// One for each IPv4 network that this machine is on, apart from loopback.
std::vector<Address> broadcast_addresses();

}  // namespace fogline
