#include "common/net/endpoint.hpp"

#include <array>

#include "common/base/arguments.hpp"
#include "common/base/text.hpp"
#include "common/net/enet.hpp"

namespace fogline {

Result<Address> resolve_host(std::string_view host) {
  ENetAddress found{};
  if (enet_address_set_host(&found, std::string(host).c_str()) == 0) return from_enet(found).address;
  return fail("cannot find the host '{}'", printable(host, 80));
}

Result<Endpoint> resolve(std::string_view host_and_port) {
  host_and_port = trimmed(host_and_port);
  const std::size_t colon = host_and_port.find(':');
  if (colon != host_and_port.rfind(':')) return fail("give HOST or HOST:PORT; IPv6 is not supported");
  std::uint16_t port = default_port;
  if (colon != std::string_view::npos) {
    const std::array<std::string, 1> word{std::string(host_and_port.substr(colon + 1))};
    Arguments arguments(word);
    port = static_cast<std::uint16_t>(arguments.integer("the port", 1, UINT16_MAX));
    if (const auto done = arguments.finish(); !done) return failure(done);
  }
  return resolve_host(host_and_port.substr(0, colon)).map([&](Address address) {
    return Endpoint{address, port};
  });
}

}  // namespace fogline
