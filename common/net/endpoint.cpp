#include "common/net/endpoint.hpp"

#include <enet/enet.h>

#include <array>
#include <bit>
#include <thread>

#include "common/base/arguments.hpp"
#include "common/base/text.hpp"
#include "common/protocol/query.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {
namespace {

struct Place {
  std::string host;
  std::uint16_t port;
};

Result<Place> split(const std::string& text, std::uint16_t usual_port) {
  const std::size_t colon = text.find(':');
  if (colon != text.rfind(':')) return fail("give HOST or HOST:PORT; IPv6 is not supported");
  if (colon == std::string::npos) return Place{text, usual_port};
  const std::array word{text.substr(colon + 1)};
  Arguments arguments(word);
  const auto port = static_cast<std::uint16_t>(arguments.integer("the port", 1, UINT16_MAX));
  return arguments.finish().map([&] { return Place{text.substr(0, colon), port}; });
}

}  // namespace

Result<Address> resolve_host(std::string_view host) {
  [[maybe_unused]] static const int started = enet_initialize();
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
  const auto place = split(host_and_port(text), default_port);
  if (!place) return failure(place);
  const std::string& host = place->host;
  const std::uint16_t port = place->port;
  return resolve_host(host).map([&](Address address) {
    // Linux takes 0.0.0.0 to mean this machine, and then answers from 127.0.0.1.
    return ServerAddress{
        {address == Address{} ? loopback : address, port}, fmt::format("{}:{}", lower_case(host), port), key};
  });
}

std::future<Result<ServerAddress>> resolve_later(std::string text) {
  std::packaged_task lookup([text = std::move(text)] { return resolve(text); });
  auto result = lookup.get_future();
  std::thread(std::move(lookup)).detach();
  return result;
}

Result<std::string> master_address(std::string_view text) {
  constexpr std::size_t longest_host_bytes = 253;
  if (text.empty()) return "";
  return split(lower_case(text), default_master_port).and_then([](const Place& place) -> Result<std::string> {
    if (place.host.empty() || place.host.size() > longest_host_bytes ||
        place.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != std::string::npos)
      return fail("'{}' is not a host's name or IPv4 address", printable(place.host, 80));
    return fmt::format("{}:{}", place.host, place.port);
  });
}

std::string host_and_port(std::string_view text) {
  return std::string(trimmed(text.substr(0, text.find('#'))));
}

}  // namespace fogline
