// A plain UDP socket that never blocks, for asking servers about themselves.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "common/net/endpoint.hpp"

namespace fogline {

class UdpSocket {
 public:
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

  void send(Endpoint to, std::string_view data) const;
  std::optional<Datagram> receive() const;
  Endpoint local() const;

 private:
  explicit UdpSocket(int socket) : socket_(socket) {}

  int socket_;
};

}  // namespace fogline
