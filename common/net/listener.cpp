#include "common/net/listener.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

#include "common/base/time.hpp"
#include "common/net/bytes.hpp"
#include "common/net/handshake.hpp"
#include "common/net/message_host.hpp"
#include "common/net/route_check.hpp"
#include "common/net/size_search.hpp"
#include "common/net/udp_socket.hpp"
#include "common/protocol/query.hpp"

namespace fogline {
namespace {

constexpr std::size_t spare_slots =
    128;                               // for those who have yet to join, or be told that the server is full
constexpr double closing_limit_s = 5;  // left alone, ENet would wait half a minute
constexpr std::size_t most_backlog_bytes = 256 << 10;
constexpr int server_buffer_bytes = 4 << 20;
constexpr int buffer_bytes_per_datagram = 850;  // as the kernel counts a small one
// How long a flood may delay a tick. A server that is already behind has several ticks' inputs to read, so it
// gets a share of the time since it last read. With less, the same players' inputs would always overflow.
constexpr double usual_overrun_s = 0.008;
constexpr double late_overrun_share = 0.2;
constexpr double most_overrun_s = 0.06;
constexpr double longest_nap_s = 0.011;

// From the last to be given up when slots run out, to the first.
enum class Stage : std::uint8_t { admitted, open, opening, closing };

struct Connection {
  SealedLink link;
  RouteCheck route;
  Fingerprint key;
  Digest handshake_hash;
  double since_s;  // when it opened, or began to close
  Stage stage = Stage::opening;
  bool overflowed = false;  // it has missed a message, and must not play on
  SizeSearch size{};
  Allowance commands{600, 1200};  // inputs, and ENet's

  bool is_open() const { return stage <= Stage::open; }
  PeerInfo info() const {
    return {route.route().remote.address, size.path_bytes() - seal_overhead_bytes, key, handshake_hash};
  }
};

}  // namespace

struct Listener::Impl {
  UdpSocket socket;
  ServerHandshakes handshakes;
  Handlers handlers;
  std::vector<std::optional<Connection>> slots{};  // by peer, which is also the session's number on the wire
  std::unique_ptr<MessageHost> messages{};
  int buffered_datagrams = socket.grow_buffers(server_buffer_bytes) / buffer_bytes_per_datagram;
  double now_s = 0;
  double next_sweep_s = 0;
  double nap_s = longest_nap_s;
  std::array<UdpSocket::Buffer, UdpSocket::batch> receiving{};

  SealedLink::Transmit along(const Route& route) const {
    return [this, &route](Bytes datagram) { socket.send(route, datagram); };
  }

  void transmit(PeerId peer, Bytes bytes) {
    Connection& connection = *slots[peer];
    connection.link.send_messages(bytes, connection.size.path_bytes(), [&](Bytes datagram) {
      connection.size.sent(datagram.size());
      socket.send(connection.route.route(), datagram);
    });
  }

  void opened(PeerId peer) {
    slots[peer]->stage = Stage::open;
    handlers.connected(peer, slots[peer]->info());
  }

  void forget(PeerId peer, std::string_view why) {
    const bool was_open = slots[peer] && slots[peer]->is_open();
    slots[peer].reset();
    if (was_open) handlers.disconnected(peer, why);
  }

  void cut_off(PeerId peer, std::string_view why) {
    messages->close_now(peer);
    forget(peer, why);
  }

  void accept(const SessionKeys& keys, const Route& route) {
    std::optional<PeerId> peer = messages->add();
    if (!peer) {
      // Every slot is in use, and the spare ones by connections that were not admitted.
      const auto weakest = std::ranges::max_element(
          slots, {}, [](const auto& slot) { return std::pair(slot->stage, -slot->since_s); });
      if ((*weakest)->stage == Stage::admitted) return;
      cut_off(static_cast<PeerId>(weakest - slots.begin()), "did not finish connecting");
      peer = messages->add();
    }
    slots[*peer] = Connection{SealedLink(keys, *peer), RouteCheck(route), Fingerprint::of(keys.other_end),
                              keys.handshake_hash, now_s};
  }

  void receive(const Route& route, Bytes datagram) {
    if (const auto peer = Seal::session_of(datagram)) {
      if (*peer < slots.size() && slots[*peer]) receive_sealed(*peer, route, datagram);
    } else if (is_handshake(datagram)) {
      const auto outcome = handshakes.receive(route.remote, datagram, now_s);
      if (!outcome.reply.empty()) socket.send(route, outcome.reply);
      if (outcome.keys) accept(*outcome.keys, route);
    } else if (const std::string_view text = text_of(datagram); text.starts_with(out_of_band)) {
      const std::string reply = handlers.queried(route.remote.address, text.substr(out_of_band.size()));
      if (!reply.empty()) socket.send(route, bytes_of(std::string(out_of_band) + reply));
    }
  }

  void receive_sealed(PeerId peer, const Route& route, Bytes datagram) {
    Connection& connection = *slots[peer];
    DatagramBuffer buffer;
    const auto received = connection.link.open(datagram, buffer);
    // Charged only once it has opened, so that forgeries cannot use up a player's allowance.
    if (!received || !connection.commands.take(now_s)) return;
    if (received->echo) {
      connection.size.echoed(*received->echo);
      if (connection.route.echoed(*received->echo)) report_path(peer);
    }
    if (const auto token = received->is_newest ? connection.route.heard_from(route, now_s) : std::nullopt)
      connection.link.send_probe(*token, 0, along(route));
    connection.commands.charge(messages->feed(peer, received->messages));
    if (!received->state.empty() && connection.is_open())
      handlers.received(peer, Channel::state, received->state);
  }

  void report_path(PeerId peer) {
    if (slots[peer]->is_open()) handlers.path_changed(peer, slots[peer]->info());
  }

  // Any thread may do this for its own peers.
  void send_states(std::size_t first, std::size_t end) {
    std::array<DatagramBuffer, UdpSocket::batch> buffers;
    std::array<UdpSocket::Routed, UdpSocket::batch> datagrams;
    std::size_t count = 0;
    const Connection* sender = nullptr;
    const SealedLink::Transmit add = [&](Bytes datagram) {
      std::ranges::copy(datagram, buffers[count].begin());
      datagrams[count] = {sender->route.route(), Bytes(buffers[count]).first(datagram.size())};
      if (++count == datagrams.size()) socket.send(std::span(datagrams).first(std::exchange(count, 0)));
    };
    for (std::size_t peer = first; peer < end; ++peer) {
      if (peer + 1 < end && slots[peer + 1]) slots[peer + 1]->link.prefetch();
      if (!slots[peer]) continue;
      sender = &*slots[peer];
      slots[peer]->link.flush(add);
    }
    socket.send(std::span(datagrams).first(count));
  }

  void search_for_size(PeerId peer) {
    Connection& connection = *slots[peer];
    if (!connection.size.is_due(now_s)) return;
    const SealedLink::Transmit to_client = along(connection.route.route());
    const auto probe = [&](std::size_t bytes) { connection.link.send_probe(bytes, bytes, to_client); };
    if (connection.size.advance(now_s, messages->round_trip_ms(peer) / 1000.0, probe)) report_path(peer);
  }

  void sweep() {
    handshakes.forget_unfinished(now_s);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const auto peer = static_cast<PeerId>(i);
      if (!slots[peer]) continue;
      if (slots[peer]->overflowed) {
        cut_off(peer, "stopped reading");
      } else if (!slots[peer]->is_open() && now_s - slots[peer]->since_s > closing_limit_s) {
        cut_off(peer, "");
      }
    }
  }

  // Returns how many datagrams there were.
  int receive_batch() {
    std::array<UdpSocket::Routed, UdpSocket::batch> datagrams;
    const std::size_t count = socket.receive(receiving, datagrams);
    for (const UdpSocket::Routed& datagram : std::span(datagrams).first(count))
      receive(datagram.route, datagram.bytes);
    return static_cast<int>(count);
  }

  void drain(double deadline_s) {
    const double last_s = std::exchange(now_s, steady_seconds());
    if (now_s >= next_sweep_s) {
      next_sweep_s = now_s + 1;
      sweep();
    }
    const double stop_s = std::max(deadline_s, now_s + std::clamp(late_overrun_share * (now_s - last_s),
                                                                  usual_overrun_s, most_overrun_s));
    int count = 0;
    bool more = true;
    while (more && count < buffered_datagrams && steady_seconds() < stop_s) {
      const int batch = receive_batch();
      count += batch;
      more = batch == UdpSocket::batch;
    }
    messages->service();
    // ENet scans every slot each time, so nap for as long as a quarter of the buffer lasts at this rate.
    const double per_s = (count + 1) / std::max(now_s - last_s, 1e-4);
    nap_s = more ? 0 : std::min(buffered_datagrams / per_s / 4, longest_nap_s);
  }
};

Listener::Listener(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Listener::Listener(Listener&&) noexcept = default;
Listener& Listener::operator=(Listener&&) noexcept = default;
Listener::~Listener() = default;

Result<Listener> Listener::open(Endpoint local, const KeyPair& key, int max_clients, Handlers handlers) {
  auto socket = UdpSocket::open(local);
  if (!socket) return failure(socket);
  const std::size_t slots = std::min(max_clients + spare_slots, MessageHost::most_peers);
  auto impl = std::make_unique<Impl>(Impl{std::move(*socket), ServerHandshakes(key), std::move(handlers)});
  impl->slots.resize(slots);
  Impl* self = impl.get();
  const auto received = [self](PeerId peer, Bytes message) {
    if (self->slots[peer]->is_open()) self->handlers.received(peer, Channel::messages, message);
  };
  auto messages = MessageHost::open(slots, {.transmit = std::bind_front(&Impl::transmit, self),
                                            .opened = std::bind_front(&Impl::opened, self),
                                            .received = received,
                                            .closed = [self](PeerId peer) { self->forget(peer, "left"); }});
  if (!messages) return failure(messages);
  impl->messages = std::move(*messages);
  return Listener(std::move(impl));
}

double Listener::receive_until(double deadline_s) {
  using Seconds = std::chrono::duration<double>;
  double awake_s = 0;
  while (true) {
    std::this_thread::sleep_for(Seconds(std::min(impl_->nap_s, deadline_s - steady_seconds())));
    const bool readable = impl_->socket.wait(deadline_s - steady_seconds());
    const bool due = steady_seconds() >= deadline_s;
    if (!due && !readable) continue;
    impl_->drain(deadline_s);
    awake_s += steady_seconds() - impl_->now_s;
    if (due) return awake_s;
  }
}

void Listener::send(PeerId peer, Channel channel, Bytes bytes) {
  std::optional<Connection>& connection = impl_->slots[peer];
  if (!connection || !connection->is_open() || connection->overflowed) return;
  if (channel == Channel::state) {
    connection->size.sent(bytes.size() + seal_overhead_bytes);
    connection->link.queue_state(bytes);
  } else if (impl_->messages->backlog_bytes(peer) <= most_backlog_bytes) {
    impl_->messages->send(peer, bytes);
  } else {
    connection->overflowed = true;
    impl_->next_sweep_s = 0;
  }
}

void Listener::flush(WorkerPool* workers) {
  impl_->messages->flush();
  if (workers != nullptr) {
    workers->run(impl_->slots.size(),
                 [&](std::size_t first, std::size_t end, int) { impl_->send_states(first, end); });
  } else {
    impl_->send_states(0, impl_->slots.size());
  }
  for (std::size_t peer = 0; peer < impl_->slots.size(); ++peer) {
    if (impl_->slots[peer]) impl_->search_for_size(static_cast<PeerId>(peer));
  }
}

void Listener::admit(PeerId peer) {
  impl_->slots[peer]->stage = Stage::admitted;
}

void Listener::close(PeerId peer) {
  std::optional<Connection>& connection = impl_->slots[peer];
  if (!connection || !connection->is_open()) return;
  connection->stage = Stage::closing;
  connection->since_s = impl_->now_s;
  impl_->messages->close(peer);
}

void Listener::send_out_of_band(Endpoint to, std::string_view text) const {
  impl_->socket.send(to, fmt::format("{}{}", out_of_band, text));
}

int Listener::ping_ms(PeerId peer) const {
  return impl_->messages->round_trip_ms(peer);
}

std::size_t Listener::connections() const {
  return impl_->messages->connections();
}

std::uint16_t Listener::port() const {
  return impl_->socket.local().port;
}

}  // namespace fogline
