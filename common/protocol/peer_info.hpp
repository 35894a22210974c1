// What the server's transport knows about one connection.
#pragma once

#include <cstddef>

#include "common/protocol/address.hpp"
#include "common/protocol/keys.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {

struct PeerInfo {
  Address address = loopback;
  std::size_t datagram_bytes = max_datagram_bytes;  // the largest snapshot that its path carries
  Fingerprint key{};                                // which the client has proved to hold
  Digest handshake_hash{};                          // the same at both ends, and on no other connection
};

}  // namespace fogline
