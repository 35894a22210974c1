#include "common/net/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <bit>

namespace fogline {
namespace {

Address address_in(const sockaddr* address) {
  return std::bit_cast<Address>(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
}

}  // namespace

std::vector<NetworkInterface> network_interfaces() {
  std::vector<NetworkInterface> found;
  ifaddrs* interfaces = nullptr;
  if (getifaddrs(&interfaces) < 0) return found;
  for (const unsigned link : {unsigned{IFF_RUNNING}, 0U}) {
    for (const ifaddrs* each = interfaces; each != nullptr; each = each->ifa_next) {
      if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
          (each->ifa_flags & (IFF_UP | IFF_RUNNING)) != (IFF_UP | link))
        continue;
      const Address address = address_in(each->ifa_addr);
      if (!address.is_loopback()) found.push_back({address, address_in(each->ifa_netmask)});
    }
  }
  freeifaddrs(interfaces);
  return found;
}

}  // namespace fogline
