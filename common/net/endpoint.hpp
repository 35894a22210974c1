// Where a socket is, and how a player names a server.
#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <string_view>

#include "common/protocol/address.hpp"
#include "common/protocol/keys.hpp"

namespace fogline {

struct Endpoint {
  Address address;
  std::uint16_t port = 0;

  std::string text() const { return fmt::format("{}:{}", address.text(), port); }
  auto operator<=>(const Endpoint&) const = default;
};

// Both ends of a datagram's way. A host with several addresses must answer from the one that was dialled, or
// the client's router would not know the answer for one.
struct Route {
  Endpoint remote;
  Address local{};  // 0.0.0.0 leaves it to the system

  bool operator==(const Route&) const = default;
};

struct ServerAddress {
  Endpoint endpoint;
  std::string name{};                // HOST:PORT, in one spelling however it was typed
  std::optional<Fingerprint> key{};  // the only server to accept
};

// Looks up a name or an IPv4 address. It can block.
Result<Address> resolve_host(std::string_view host);
// The same for HOST[:PORT][#FINGERPRINT].
Result<ServerAddress> resolve(std::string_view text);
// The same on a thread of its own, for which nothing ever waits.
std::future<Result<ServerAddress>> resolve_later(std::string text);

// A master server's HOST[:PORT], checked and with its port, but not looked up. Empty text stays empty.
Result<std::string> master_address(std::string_view text);

// The text without its fingerprint.
std::string host_and_port(std::string_view text);

}  // namespace fogline
