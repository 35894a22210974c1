// The networks that this machine is on.
#pragma once

#include <vector>

#include "common/protocol/address.hpp"

namespace fogline {

struct NetworkInterface {
  Address address;
  Address netmask;
};

// Those with IPv4 that are up, apart from loopback. Any without a link, such as an idle bridge, come last.
std::vector<NetworkInterface> network_interfaces();

}  // namespace fogline
