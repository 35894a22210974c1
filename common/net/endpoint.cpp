#include "common/net/endpoint.hpp"

#include <enet/enet.h>

#include <array>
#include <bit>

#include "common/base/arguments.hpp"
#include "common/base/text.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {

Result<Address> resolve_host(std::string_view host) {
  ENetAddress found{};
  if (enet_address_set_host(&found, std::string(host).c_str()) == 0)
    return std::bit_cast<Address>(found.host);
  return fail("cannot find the host '{}'", printable(host, 80));
}

Result<ServerAddress> resolve(std::string_view text) {
  std::optional<Fingerprint> key;
  if (const std::size_t mark = text.find('#'); mark != std::string_view::npos) {
    const auto parsed = Fingerprint::parse(trimmed(text.substr(mark + 1)));
    if (!parsed) return failure(parsed);
    key = *parsed;
  }
  const std::string place = host_and_port(text);
  const std::size_t colon = place.find(':');
  if (colon != place.rfind(':')) return fail("give HOST or HOST:PORT; IPv6 is not supported");
  std::uint16_t port = default_port;
  if (colon != std::string::npos) {
    const std::array word{place.substr(colon + 1)};
    Arguments arguments(word);
    port = static_cast<std::uint16_t>(arguments.integer("the port", 1, UINT16_MAX));
    if (const auto done = arguments.finish(); !done) return failure(done);
  }
  const std::string host = place.substr(0, colon);
  return resolve_host(host).map([&](Address address) {
    // Linux takes 0.0.0.0 to mean this machine, and then answers from 127.0.0.1.
    return ServerAddress{
        {address == Address{} ? loopback : address, port}, fmt::format("{}:{}", lower_case(host), port), key};
  });
}

std::string host_and_port(std::string_view text) {
  return std::string(trimmed(text.substr(0, text.find('#'))));
}

}  // namespace fogline
