#include "common/net/listener.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstring>
#include <thread>
#include <vector>

#include "common/base/time.hpp"
#include "common/net/enet.hpp"
#include "common/protocol/allowance.hpp"
#include "common/protocol/proof.hpp"
#include "common/protocol/query.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr std::size_t spare_slots = 128;  // for handshakes, and for saying that the server is full
constexpr int unfinished_limit_s = 5;
constexpr std::size_t most_backlog_bytes = 256 << 10;
constexpr std::size_t packet_overhead_bytes = 150;  // what ENet keeps beside each reliable packet
constexpr int wanted_buffer_bytes = 4 << 20;
constexpr int buffer_bytes_per_datagram = 850;  // as the kernel counts a small one
constexpr int most_passes = 32;
constexpr double longest_nap_s = 0.011;
constexpr int enet_header_bytes = 28;

struct Slot {
  bool open = false;  // the handlers know of it
  bool admitted = false;
  bool overflowed = false;
  int unfinished_s = 0;
  std::size_t backlog_bytes = 0;
  Allowance commands{600, 1200};
};

}  // namespace

struct Listener::Impl {
  Handlers handlers;
  std::vector<Slot> slots;  // before the host, whose packets point at them
  HostPtr host{nullptr, enet_host_destroy};
  std::vector<PeerId> overflowed;
  int buffered_datagrams = 0;
  std::uint64_t cookie_secret = secret_number();
  Allowance unproven_connects{16, 32};
  std::vector<Allowance> proven_connects = std::vector(1024, Allowance(20, 128));  // by a hash of the address
  double now_s = 0;
  double next_sweep_s = 0;
  double nap_s = longest_nap_s;

  ENetPeer& peer(PeerId id) const { return host->peers[id]; }

  void forget(PeerId id, std::string_view why) {
    slots[id].admitted = false;
    slots[id].unfinished_s = 0;
    if (std::exchange(slots[id].open, false)) handlers.disconnected(id, why);
  }

  void reset(PeerId id, std::string_view why) {
    enet_peer_disconnect_now(&peer(id), 0);
    forget(id, why);
  }

  // If no slot is free, frees the one that has been longest unfinished.
  void make_room() {
    std::optional<PeerId> oldest;
    for (std::size_t id = 0; id < slots.size(); ++id) {
      if (slots[id].admitted) continue;
      if (host->peers[id].state == ENET_PEER_STATE_DISCONNECTED) return;
      const auto claim = [&](std::size_t i) { return std::pair(slots[i].open, -slots[i].unfinished_s); };
      if (!oldest || claim(id) < claim(*oldest)) oldest = static_cast<PeerId>(id);
    }
    if (oldest) reset(*oldest, "did not finish connecting");
  }

  // A connect datagram costs a slot. Past a modest rate the sender must first echo a cookie, which shows that
  // it receives at its address, so a flood from forged addresses takes no slot at all.
  bool accept_connect(Endpoint from) {
    ENetProtocolConnect connect{};
    if (host->receivedDataLength != sizeof(ENetProtocolHeader) + sizeof connect) return false;
    std::memcpy(&connect, host->receivedData + sizeof(ENetProtocolHeader), sizeof connect);
    const std::uint64_t mixed =
        hash(cookie_secret ^ hash(cookie_secret + std::bit_cast<std::uint32_t>(from.address)));
    const enet_uint32 cookie = static_cast<enet_uint32>(mixed) | 1;
    if (ENET_NET_TO_HOST_32(connect.data) == cookie) {
      if (!from.address.is_loopback() && !proven_connects[(mixed >> 32) % proven_connects.size()].take(now_s))
        return false;
    } else if (!unproven_connects.take(now_s)) {
      const auto bytes = std::bit_cast<std::array<char, sizeof cookie>>(cookie);
      send_datagram(host->socket, from, std::string(cookie_reply).append(bytes.data(), bytes.size()));
      return false;
    }
    make_room();
    return true;
  }

  bool accept_datagram() {
    const Endpoint from = from_enet(host->receivedAddress);
    // Nothing can be sent to port 0, and one failed send would cut short ENet's pass over all the other
    // peers.
    if (from.port == 0) return false;
    if (const std::string_view text = received_text(*host); text.starts_with(out_of_band)) {
      const std::string reply = handlers.queried(from.address, text.substr(out_of_band.size()));
      if (!reply.empty()) send_datagram(host->socket, from, std::string(out_of_band) + reply);
      return false;
    }
    const std::optional<int> commands = count_commands(*host);
    if (!commands) return false;
    const std::size_t id =
        (host->receivedData[0] << 8 | host->receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (id == ENET_PROTOCOL_MAXIMUM_PEER_ID) return accept_connect(from);
    return id < slots.size() && from_enet(host->peers[id].address) == from &&
           slots[id].commands.take(now_s, *commands);
  }

  void handle(const ENetEvent& event) {
    const PeerId id = event.peer->incomingPeerID;
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      configure(*event.peer);
      slots[id] = {.open = true, .backlog_bytes = slots[id].backlog_bytes};
      handlers.connected(id, from_enet(event.peer->address).address, event.peer->mtu - enet_header_bytes);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      forget(id, "left");
    } else if (slots[id].open) {
      handlers.received(id, static_cast<Channel>(event.channelID),
                        {event.packet->data, event.packet->dataLength});
    }
  }

  // Left alone, ENet keeps a half-open or half-closed slot for half a minute.
  void sweep() {
    for (std::size_t id = 0; id < slots.size(); ++id) {
      Slot& slot = slots[id];
      if (slot.admitted) continue;
      slot.unfinished_s = host->peers[id].state == ENET_PEER_STATE_DISCONNECTED ? 0 : slot.unfinished_s + 1;
      if (!slot.open && slot.unfinished_s > unfinished_limit_s) reset(static_cast<PeerId>(id), "");
    }
  }

  void drain(double deadline_s) {
    const double last_s = std::exchange(now_s, steady_seconds());
    const enet_uint32 before = host->totalReceivedPackets;
    for (const PeerId id : std::exchange(overflowed, {})) {
      if (slots[id].overflowed) reset(id, "stopped reading");
    }
    // A flood may delay a tick by a few milliseconds at most.
    bool more = true;
    for (int pass = 0; more && pass < most_passes && steady_seconds() < std::max(deadline_s, now_s + 0.008);
         ++pass) {
      more = service(*host);
      for_each_event(*host, [this](const ENetEvent& event) { handle(event); });
    }
    if (now_s >= next_sweep_s) {
      next_sweep_s = now_s + 1;
      sweep();
    }
    // Each pass scans every slot, so nap for as long as a quarter of the buffer lasts at this rate.
    const double per_s = (host->totalReceivedPackets - before + 1) / std::max(now_s - last_s, 1e-4);
    nap_s = more ? 0 : std::min(buffered_datagrams / per_s / 4, longest_nap_s);
  }
};

Listener::Listener(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Listener::Listener(Listener&&) noexcept = default;
Listener& Listener::operator=(Listener&&) noexcept = default;
Listener::~Listener() = default;

Result<Listener> Listener::open(Endpoint local, int max_clients, Handlers handlers) {
  auto impl = std::make_unique<Impl>();
  impl->handlers = std::move(handlers);
  impl->slots.resize(std::min<std::size_t>(max_clients + spare_slots, ENET_PROTOCOL_MAXIMUM_PEER_ID));
  const auto intercept = [](ENetHost* host, ENetEvent*) {
    return owner_of<Impl>(host).accept_datagram() ? 0 : 1;
  };
  auto host = create_host(local, impl->slots.size(), intercept, impl.get());
  if (!host) return failure(host);
  impl->host = std::move(*host);

  // The kernel may grant less than is asked.
  const ENetSocket socket = impl->host->socket;
  enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, wanted_buffer_bytes);
  enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, wanted_buffer_bytes);
  int granted = 0;
  socklen_t size = sizeof granted;
  getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &granted, &size);
  impl->buffered_datagrams = granted / buffer_bytes_per_datagram;
  return Listener(std::move(impl));
}

double Listener::receive_until(double deadline_s) {
  using Seconds = std::chrono::duration<double>;
  double awake_s = 0;
  while (true) {
    std::this_thread::sleep_for(Seconds(std::min(impl_->nap_s, deadline_s - steady_seconds())));
    pollfd readable{impl_->host->socket, POLLIN, 0};
    poll(&readable, 1, static_cast<int>(std::max(deadline_s - steady_seconds(), 0.0) * 1000));
    const bool due = steady_seconds() >= deadline_s;
    if (!due && readable.revents == 0) continue;
    impl_->drain(deadline_s);
    awake_s += steady_seconds() - impl_->now_s;
    if (due) return awake_s;
  }
}

void Listener::send(PeerId peer, Channel channel, Bytes bytes) {
  Slot& slot = impl_->slots[peer];
  if (!slot.open || slot.overflowed) return;
  ENetPacket* packet = queue_packet(impl_->peer(peer), channel, bytes);
  if (packet == nullptr || channel != Channel::messages) return;
  // ENet puts no bound on what waits to be acknowledged.
  packet->userData = &slot;
  packet->freeCallback = [](ENetPacket* done) {
    static_cast<Slot*>(done->userData)->backlog_bytes -= done->dataLength + packet_overhead_bytes;
  };
  slot.backlog_bytes += bytes.size() + packet_overhead_bytes;
  if (slot.backlog_bytes > most_backlog_bytes) {
    slot.overflowed = true;
    impl_->overflowed.push_back(peer);
  }
}

void Listener::flush() {
  enet_host_flush(impl_->host.get());
}

void Listener::admit(PeerId peer) {
  impl_->slots[peer].admitted = true;
}

void Listener::close(PeerId peer) {
  if (!std::exchange(impl_->slots[peer].open, false)) return;
  impl_->forget(peer, "");
  enet_peer_disconnect_later(&impl_->peer(peer), 0);
}

int Listener::ping_ms(PeerId peer) const {
  return static_cast<int>(std::min<enet_uint32>(impl_->peer(peer).roundTripTime, 9999));
}

std::size_t Listener::connections() const {
  return impl_->host->connectedPeers;
}

std::uint16_t Listener::port() const {
  return impl_->host->address.port;
}

}  // namespace fogline
