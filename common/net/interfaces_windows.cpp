// The networks that this machine is on, as Windows lists them.
#include <winsock2.h>
// This needs <winsock2.h> before it.
#include <iphlpapi.h>

#include <bit>

#include "common/net/interfaces.hpp"

namespace fogline {

std::vector<NetworkInterface> network_interfaces() {
  constexpr ULONG left_out = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
  // The list and all that it points to go into one block. The call says how large that must be.
  std::vector<IP_ADAPTER_ADDRESSES> block;
  ULONG bytes = 0;
  ULONG status = ERROR_BUFFER_OVERFLOW;
  for (int attempt = 0; attempt < 4 && status == ERROR_BUFFER_OVERFLOW; ++attempt) {
    block.resize(bytes / sizeof block[0] + 1);
    status =
        GetAdaptersAddresses(AF_INET, left_out | GAA_FLAG_INCLUDE_GATEWAYS, nullptr, block.data(), &bytes);
  }
  std::vector<NetworkInterface> found;
  if (status != ERROR_SUCCESS) return found;
  // The adapters of virtual machines are always up, but lead nowhere, so those with a gateway go first.
  std::ptrdiff_t with_gateway = 0;
  for (const IP_ADAPTER_ADDRESSES* adapter = block.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp) continue;
    for (const auto* each = adapter->FirstUnicastAddress; each != nullptr; each = each->Next) {
      const auto address =
          std::bit_cast<Address>(reinterpret_cast<const sockaddr_in*>(each->Address.lpSockaddr)->sin_addr);
      const std::uint32_t mask = ~(std::uint64_t{UINT32_MAX} >> each->OnLinkPrefixLength);
      if (address.is_loopback()) continue;
      found.insert(adapter->FirstGatewayAddress != nullptr ? found.begin() + with_gateway++ : found.end(),
                   {address, std::bit_cast<Address>(htonl(mask))});
    }
  }
  return found;
}

}  // namespace fogline
