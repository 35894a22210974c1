// Where a socket is, and the clock that the network code goes by.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/protocol/address.hpp"

namespace fogline {

struct Endpoint {
  Address address;
  std::uint16_t port = 0;

  std::string text() const { return fmt::format("{}:{}", address.text(), port); }
  auto operator<=>(const Endpoint&) const = default;
};

// Looks up a name or an IPv4 address. It can block.
Result<Address> resolve_host(std::string_view host);
// The same for HOST[:PORT].
Result<Endpoint> resolve(std::string_view host_and_port);

}  // namespace fogline
