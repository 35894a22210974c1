#include "common/net/udp_socket.hpp"

#include <algorithm>
#include <bit>

#include "common/net/bytes.hpp"
#include "common/net/interfaces.hpp"

namespace fogline {

void UdpSocket::send(Endpoint to, std::string_view data) const {
  send(Route{to}, bytes_of(data));
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() const {
  Buffer buffer;
  const auto received = receive(buffer);
  if (!received) return std::nullopt;
  return Datagram{received->route.remote, std::string(text_of(received->bytes))};
}

// 255.255.255.255 would leave by one interface only, and by none on a network without a router.
std::vector<Address> broadcast_addresses() {
  std::vector<Address> found;
  for (const auto& [address, netmask] : network_interfaces()) {
    const std::uint32_t hosts = ~std::bit_cast<std::uint32_t>(netmask);
    const auto all = std::bit_cast<Address>(std::bit_cast<std::uint32_t>(address) | hosts);
    const bool has_broadcast = std::popcount(hosts) > 1;  // a /31 and a /32 have none
    if (has_broadcast && std::ranges::count(found, all) == 0) found.push_back(all);
  }
  return found;
}

}  // namespace fogline
