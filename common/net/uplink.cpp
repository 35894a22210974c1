#include "common/net/uplink.hpp"

#include <poll.h>

#include <cstring>
#include <vector>

#include "common/base/time.hpp"
#include "common/net/enet.hpp"

namespace fogline {
namespace {

constexpr double connect_limit_s = 7;
constexpr enet_uint32 first_retry_ms = 200;
constexpr int most_passes = 8;

}  // namespace

struct Uplink::Impl {
  Endpoint server;
  HostPtr host{nullptr, enet_host_destroy};
  bool connected = false;
  double give_up_s = steady_seconds() + connect_limit_s;
  enet_uint32 cookie = 0;
  enet_uint32 offered_cookie = 0;
  std::vector<std::vector<std::uint8_t>> waiting;
  std::optional<std::string> trouble;

  ~Impl() {
    if (host) enet_peer_disconnect_now(&peer(), 0);
  }

  ENetPeer& peer() const { return host->peers[0]; }

  void connect() const {
    const ENetAddress address = to_enet(server);
    enet_peer_reset(&peer());
    enet_host_connect(host.get(), &address, host->channelLimit, cookie);
    peer().roundTripTime = first_retry_ms;
    enet_peer_timeout(&peer(), UINT16_MAX, 0, 0);
  }

  bool accept_datagram() {
    if (from_enet(host->receivedAddress) != server) return false;
    const std::string_view text = received_text(*host);
    if (text.starts_with(cookie_reply) && text.size() == cookie_reply.size() + sizeof cookie) {
      std::memcpy(&offered_cookie, &text[cookie_reply.size()], sizeof cookie);
      return false;
    }
    return count_commands(*host).has_value();
  }

  void handle(const ENetEvent& event, const Send& deliver) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      connected = true;
      configure(peer());
      for (const auto& message : std::exchange(waiting, {})) queue_packet(peer(), Channel::messages, message);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      trouble = fmt::format("lost the connection to {}", server.text());
    } else {
      deliver(static_cast<Channel>(event.channelID), {event.packet->data, event.packet->dataLength});
    }
  }
};

Uplink::Uplink(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Uplink::Uplink(Uplink&&) noexcept = default;
Uplink& Uplink::operator=(Uplink&&) noexcept = default;
Uplink::~Uplink() = default;

Result<Uplink> Uplink::open(Endpoint server) {
  auto impl = std::make_unique<Impl>();
  // Linux takes 0.0.0.0 to mean this machine, and then answers from 127.0.0.1.
  impl->server = {server.address == Address{} ? loopback : server.address, server.port};
  const auto intercept = [](ENetHost* host, ENetEvent*) {
    return owner_of<Impl>(host).accept_datagram() ? 0 : 1;
  };
  auto host =
      create_host({impl->server.address.is_loopback() ? loopback : Address{}, 0}, 1, intercept, impl.get());
  if (!host) return failure(host);
  impl->host = std::move(*host);
  impl->connect();
  return Uplink(std::move(impl));
}

void Uplink::receive(const Send& deliver) {
  Impl& link = *impl_;
  bool more = true;
  for (int pass = 0; more && pass < most_passes; ++pass) {
    more = service(*link.host);
    for_each_event(*link.host, [&](const ENetEvent& event) { link.handle(event, deliver); });
  }
  if (link.connected) return;
  if (link.offered_cookie != link.cookie) {
    link.cookie = link.offered_cookie;
    link.connect();
  }
  if (steady_seconds() > link.give_up_s) {
    link.trouble = fmt::format("{} does not answer; check the address, and that a server is running there",
                               link.server.text());
  }
}

void Uplink::send(Channel channel, Bytes bytes) {
  if (impl_->connected) {
    queue_packet(impl_->peer(), channel, bytes);
  } else if (channel == Channel::messages) {
    impl_->waiting.emplace_back(bytes.begin(), bytes.end());
  }
}

void Uplink::flush() {
  enet_host_flush(impl_->host.get());
}

void Uplink::wait(double seconds) const {
  pollfd readable{impl_->host->socket, POLLIN, 0};
  poll(&readable, 1, static_cast<int>(seconds * 1000));
}

const std::optional<std::string>& Uplink::trouble() const {
  return impl_->trouble;
}

}  // namespace fogline
