#include "common/net/uplink.hpp"

#include <vector>

#include "common/base/time.hpp"
#include "common/net/message_host.hpp"
#include "common/net/sealed_link.hpp"
#include "common/net/udp_socket.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr double answer_limit_s = 7;
constexpr double busy_limit_s = 20;  // for each step, once the server has shown that it is there
constexpr double keep_alive_s = 0.25;
constexpr int most_datagrams_per_call = 2048;
constexpr int client_buffer_bytes = 256 << 10;
constexpr PeerId only_peer = 0;

using Packets = std::vector<std::vector<std::uint8_t>>;

}  // namespace

struct Uplink::Impl {
  Impl(UdpSocket opened, Endpoint to, Credentials credentials)
      : socket(std::move(opened)),
        server(to),
        wanted_key(credentials.server),
        handshake(std::move(credentials)) {}

  ~Impl() {
    if (link) messages->close_now(only_peer);
  }

  UdpSocket socket;
  Endpoint server;
  std::optional<Fingerprint> wanted_key;
  std::optional<ClientHandshake> handshake;  // it goes once there is a link, and takes its secrets along
  std::optional<Fingerprint> server_key;
  Digest handshake_hash{};
  std::optional<SealedLink> link;
  std::unique_ptr<MessageHost> messages;
  bool connected = false;
  std::optional<std::string> trouble;

  double now_s = steady_seconds();
  double give_up_s = now_s + answer_limit_s;
  double next_send_s = 0;
  Random jitter{secret_number()};
  Packets unsent_messages;
  Packets arrived_messages;
  Packets arrived_states;

  const SealedLink::Transmit to_server = [this](Bytes datagram) {
    socket.send(Route{server}, datagram);
    next_send_s = now_s + keep_alive_s;
  };

  void opened() {
    connected = true;
    for (const auto& message : std::exchange(unsent_messages, {})) messages->send(only_peer, message);
  }

  void receive_handshake(Bytes datagram) {
    if (handshake->receive(datagram)) {
      next_send_s = 0;
      give_up_s = now_s + busy_limit_s;
    }
    server_key = handshake->server_key();
    if (handshake->refused()) {
      trouble = fmt::format("the server at {} has the key {}, and not {}", server.text(), server_key->text(),
                            wanted_key->text());
    }
  }

  // The first datagram that opens ends the handshake, and its header gives the session's number.
  std::optional<SealedLink::Received> open_first(Bytes datagram, DatagramBuffer& buffer) {
    const auto session = Seal::session_of(datagram);
    if (!session || !handshake->keys()) return std::nullopt;
    SealedLink tried(*handshake->keys(), *session);
    const auto received = tried.open(datagram, buffer);
    if (!received) return std::nullopt;
    link = std::move(tried);
    handshake_hash = handshake->keys()->handshake_hash;
    handshake.reset();
    messages->add();
    messages->service();
    return received;
  }

  void receive(Bytes datagram) {
    if (handshake && is_handshake(datagram)) {
      receive_handshake(datagram);
      return;
    }
    DatagramBuffer buffer;
    const auto received = link ? link->open(datagram, buffer) : open_first(datagram, buffer);
    if (!received) return;
    if (received->probe) link->send_echo(received->probe, to_server);
    messages->feed(only_peer, received->messages);
    if (!received->state.empty()) arrived_states.emplace_back(received->state.begin(), received->state.end());
  }

  // The repeats are spread out, so that a crowd that was turned away together does not return together.
  void repeat_handshake() {
    if (trouble || now_s < next_send_s) return;
    socket.send(Route{server}, handshake->datagram());
    next_send_s = now_s + jitter.between(0.1f, 0.3f);
  }
};

Uplink::Uplink(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Uplink::Uplink(Uplink&&) noexcept = default;
Uplink& Uplink::operator=(Uplink&&) noexcept = default;
Uplink::~Uplink() = default;

Result<Uplink> Uplink::open(Endpoint server, Credentials credentials) {
  auto socket = UdpSocket::open({server.address.is_loopback() ? loopback : Address{}, 0});
  if (!socket) return failure(socket);
  socket->grow_buffers(client_buffer_bytes);
  auto impl = std::make_unique<Impl>(std::move(*socket), server, std::move(credentials));
  Impl* self = impl.get();
  auto messages = MessageHost::open(
      1,
      {.transmit =
           [self](PeerId, Bytes bytes) {
             self->link->send_messages(bytes, narrowest_path_bytes, self->to_server);
           },
       .opened = [self](PeerId) { self->opened(); },
       .received = [self](PeerId,
                          Bytes bytes) { self->arrived_messages.emplace_back(bytes.begin(), bytes.end()); },
       .closed = [self](PeerId) { self->trouble = "lost the connection to " + self->server.text(); }});
  if (!messages) return failure(messages);
  impl->messages = std::move(*messages);
  return Uplink(std::move(impl));
}

void Uplink::receive(const Send& deliver) {
  Impl& self = *impl_;
  self.now_s = steady_seconds();
  UdpSocket::Buffer buffer;
  for (int count = 0; count < most_datagrams_per_call; ++count) {
    const auto datagram = self.socket.receive(buffer);
    if (!datagram) break;
    if (datagram->route.remote == self.server) self.receive(datagram->bytes);
  }
  if (self.link) {
    self.messages->service();
  } else if (self.now_s > self.give_up_s && !self.trouble) {
    self.trouble = fmt::format(
        "{} does not answer; check the address, and that a server of this version is running there",
        self.server.text());
  }
  // Messages first, since the first snapshot means nothing without the welcome that left with it.
  for (const auto& message : std::exchange(self.arrived_messages, {})) deliver(Channel::messages, message);
  for (const auto& state : std::exchange(self.arrived_states, {})) deliver(Channel::state, state);
}

void Uplink::send(Channel channel, Bytes bytes) {
  if (channel == Channel::state) {
    if (impl_->connected) impl_->link->queue_state(bytes);
  } else if (impl_->connected) {
    impl_->messages->send(only_peer, bytes);
  } else {
    impl_->unsent_messages.emplace_back(bytes.begin(), bytes.end());
  }
}

void Uplink::flush() {
  Impl& self = *impl_;
  self.now_s = steady_seconds();
  if (!self.link) {
    self.repeat_handshake();
    return;
  }
  self.messages->flush();
  self.link->flush(self.to_server);
  // If a router has given this socket a new port, the server learns of it only from what is sent.
  if (self.now_s >= self.next_send_s) self.link->send_echo(std::nullopt, self.to_server);
}

void Uplink::wait(double seconds) const {
  impl_->socket.wait(seconds);
}

const std::optional<std::string>& Uplink::trouble() const {
  return impl_->trouble;
}

const std::optional<Fingerprint>& Uplink::server_key() const {
  return impl_->server_key;
}

Digest Uplink::handshake_hash() const {
  return impl_->handshake_hash;
}

}  // namespace fogline
