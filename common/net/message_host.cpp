#include "common/net/message_host.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/base/time.hpp"
#include "common/net/bytes.hpp"
#include "common/net/sealed_link.hpp"
#include "common/net/sockets.hpp"
#include "common/protocol/address.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_waiting_bytes = 256 << 10;  // that arrived out of order
constexpr std::size_t packet_overhead_bytes = 150;     // what ENet keeps beside each packet
constexpr std::size_t most_fed = 1 << 16;
constexpr std::size_t rings_per_pass = 128;  // ENet reads 256 datagrams at most in one
constexpr enet_uint32 first_round_trip_ms = 200;
constexpr enet_uint32 ping_every_ms = 2000;
constexpr enet_uint32 least_timeout_ms = silence_limit_s * 1000;

using Checksum = enet_uint32;

// ENet's own fragments let a peer make it allocate megabytes. So a long message goes as pieces that ENet need
// not cut, each after a byte that says whether it is the last.
constexpr std::size_t max_piece_bytes =
    max_messages_bytes - sizeof(ENetProtocolHeader) - sizeof(Checksum) - sizeof(ENetProtocolSendFragment) - 1;

// ENet reads the wall clock, and would time every peer out if that were stepped.
void keep_enet_on_steady_time() {
  const auto now_ms = static_cast<enet_uint32>(std::llround(steady_seconds() * 1000));
  if (std::abs(static_cast<std::int64_t>(static_cast<std::int32_t>(enet_time_get() - now_ms))) > 200)
    enet_time_set(now_ms);
}

int big_endian_at(Bytes bytes, std::size_t at) {
  return bytes[at] << 8 | bytes[at + 1];
}

// ENet keeps early packets in a list, and walks it for each new one. It would let that list grow to 28,000,
// since its own limit counts only their payload. Long messages reach that limit first, and so never meet
// this.
constexpr int most_packets_ahead = 1024;
static_assert(most_packets_ahead * max_piece_bytes > most_waiting_bytes);

int kind_of(Bytes command) {
  return command[0] & ENET_PROTOCOL_COMMAND_MASK;
}

// The size of the first command with its data, or 0 if Fogline never sends its like.
std::size_t first_command_bytes(Bytes commands) {
  const int kind = kind_of(commands);
  const bool has_data = kind == ENET_PROTOCOL_COMMAND_SEND_RELIABLE;
  if (!has_data && kind != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE && kind != ENET_PROTOCOL_COMMAND_PING &&
      kind != ENET_PROTOCOL_COMMAND_DISCONNECT) {
    return 0;
  }
  const std::size_t size = enet_protocol_command_size(kind);
  if (size > commands.size()) return 0;
  if (!has_data) return size;
  // An empty packet would wait in ENet's queues without counting against their limit.
  const std::size_t length = big_endian_at(commands, size - 2);
  return length == 0 || size + length > commands.size() ? 0 : size + length;
}

// How many commands there are, or 0 if any is refused.
int count_commands(Bytes commands) {
  int count = 0;
  for (; !commands.empty(); ++count) {
    const std::size_t size = first_command_bytes(commands);
    if (size == 0) return 0;
    commands = commands.subspan(size);
  }
  return count <= ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS ? count : 0;
}

bool is_too_early(Bytes command, const ENetPeer& peer) {
  if (kind_of(command) != ENET_PROTOCOL_COMMAND_SEND_RELIABLE || peer.channelCount == 0) return false;
  const int number = big_endian_at(command, offsetof(ENetProtocolCommandHeader, reliableSequenceNumber));
  return static_cast<std::int16_t>(number - peer.channels[0].incomingReliableSequenceNumber) >
         most_packets_ahead;
}

// The answer that completes ENet's own handshake. The sealed one has already done that job, so each end
// answers itself, and the other has no say in these values.
ENetProtocolVerifyConnect acceptance_for(const ENetPeer& peer) {
  return {.header = {ENET_PROTOCOL_COMMAND_VERIFY_CONNECT, 0xFF, 0},
          .outgoingPeerID = 0,
          .incomingSessionID = 0,
          .outgoingSessionID = 0,
          .mtu = ENET_HOST_TO_NET_32(peer.mtu),
          .windowSize = ENET_HOST_TO_NET_32(peer.windowSize),
          .channelCount = ENET_HOST_TO_NET_32(1),
          .incomingBandwidth = 0,
          .outgoingBandwidth = 0,
          .packetThrottleInterval = ENET_HOST_TO_NET_32(peer.packetThrottleInterval),
          .packetThrottleAcceleration = ENET_HOST_TO_NET_32(peer.packetThrottleAcceleration),
          .packetThrottleDeceleration = ENET_HOST_TO_NET_32(peer.packetThrottleDeceleration),
          .connectID = peer.connectID};
}

void ring(const ENetHost& host) {
  char nothing = 0;
  ENetBuffer buffer;
  buffer.data = &nothing;
  buffer.dataLength = 1;
  enet_socket_send(host.socket, &host.address, &buffer, 1);
}

}  // namespace

struct EnetHooks {
  // A host has no field for its owner, and ENet never touches this one.
  static void*& owner_field(const ENetHost& host) { return host.peers[0].data; }
  static MessageHost& owner_of(const ENetHost& host) { return *static_cast<MessageHost*>(owner_field(host)); }

  static int intercept(ENetHost* host, ENetEvent* /*event*/) {
    MessageHost& owner = owner_of(*host);
    if (owner.inbox_.empty()) return 1;
    const MessageHost::Fed& fed = owner.inbox_.front();
    std::vector<std::uint8_t>& datagram = owner.reading_;
    datagram.assign(fed.datagram.data(), fed.datagram.data() + fed.trusted_bytes);
    // Judged now and not when fed, so that all that came before has counted. What is left out is not
    // acknowledged, and comes again. The rest stays, since the missing packet may be among it.
    for (Bytes rest = Bytes(fed.datagram).subspan(fed.trusted_bytes); !rest.empty();) {
      const Bytes command = rest.first(first_command_bytes(rest));
      if (!is_too_early(command, host->peers[fed.peer]))
        datagram.insert(datagram.end(), command.begin(), command.end());
      rest = rest.subspan(command.size());
    }
    owner.inbox_.pop_front();
    host->receivedData = datagram.data();
    host->receivedDataLength = datagram.size();
    return 0;
  }

  // This is told of neither host nor peer. But the list of buffers lies inside the host, and the first ends
  // with the place for the checksum, where ENet has put the peer's `connectID`.
  static Checksum checksum(const ENetBuffer* buffers, std::size_t count) {
    if (count == 1) return 0;  // a datagram that was fed, to which `queue` gave this checksum
    auto& host = *reinterpret_cast<ENetHost*>(reinterpret_cast<char*>(const_cast<ENetBuffer*>(buffers)) -
                                              offsetof(ENetHost, buffers));
    const auto bytes_in = [](const ENetBuffer& buffer) {
      return Bytes(static_cast<const std::uint8_t*>(buffer.data), buffer.dataLength);
    };
    const Bytes header = bytes_in(buffers[0]);
    DatagramBuffer whole;
    std::uint8_t* end = std::ranges::copy(header.first(header.size() - sizeof(Checksum)), whole.data()).out;
    for (const ENetBuffer& buffer : std::span(buffers, count).subspan(1))
      end = std::ranges::copy(bytes_in(buffer), end).out;
    if ((host.commands[0].header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT) {
      const auto peer = static_cast<PeerId>(*leading_record<Checksum>(header.last(sizeof(Checksum))));
      owner_of(host).handlers_.transmit(peer, {whole.data(), end});
    }
    host.bufferCount = 1;
    host.buffers[0].dataLength = 1;
    return 0;
  }
};

Result<std::unique_ptr<MessageHost>> MessageHost::open(std::size_t peers, Handlers handlers) {
  [[maybe_unused]] static const int started = enet_initialize();
  std::unique_ptr<MessageHost> made(new MessageHost(peers, std::move(handlers)));
  const ENetAddress any_port{std::bit_cast<enet_uint32>(loopback), 0};
  ENetHost* host = made->host_ = enet_host_create(&any_port, peers, 1, 0, 0);
  if (host == nullptr || enet_socket_connect(host->socket, &host->address) < 0)
    return fail("cannot open a socket on loopback: {}", last_socket_error());
  host->maximumPacketSize = max_piece_bytes + 1;
  host->maximumWaitingData = most_waiting_bytes;
  host->intercept = EnetHooks::intercept;
  host->checksum = EnetHooks::checksum;
  EnetHooks::owner_field(*host) = made.get();
  return made;
}

MessageHost::~MessageHost() {
  enet_host_destroy(host_);
}

std::optional<PeerId> MessageHost::add() {
  ENetPeer* peer = enet_host_connect(host_, &host_->address, 1, 0);
  if (peer == nullptr) return std::nullopt;
  const PeerId id = peer->incomingPeerID;
  peer->connectID = id;
  peer->mtu = max_messages_bytes;
  peer->roundTripTime = first_round_trip_ms;
  peer->packetThrottleDeceleration = 0;  // or a rise in the round trip would shrink the window
  enet_peer_ping_interval(peer, ping_every_ms);
  enet_peer_timeout(peer, ENET_PEER_TIMEOUT_LIMIT, 2 * least_timeout_ms, 3 * least_timeout_ms);
  peers_[id].pieces.clear();
  std::erase_if(inbox_, [&](const Fed& fed) { return fed.peer == id; });
  const ENetProtocolVerifyConnect acceptance = acceptance_for(*peer);
  queue(id, {}, record_bytes(acceptance));
  return id;
}

void MessageHost::close(PeerId peer) {
  enet_peer_disconnect_later(&host_->peers[peer], 0);
}

void MessageHost::close_now(PeerId peer) {
  // Until it is open, its datagrams do not say whose they are.
  if (host_->peers[peer].state == ENET_PEER_STATE_CONNECTING) enet_peer_reset(&host_->peers[peer]);
  enet_peer_disconnect_now(&host_->peers[peer], 0);
}

int MessageHost::feed(PeerId peer, Bytes bytes) {
  if (bytes.size() < sizeof(ENetProtocolHeader) || inbox_.size() >= most_fed) return 0;
  const bool timed = (big_endian_at(bytes, 0) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
  const Bytes sent_time = bytes.subspan(offsetof(ENetProtocolHeader, sentTime), timed ? 2 : 0);
  const Bytes commands(sent_time.end(), bytes.end());
  const int count = count_commands(commands);
  if (count == 0) return 0;
  queue(peer, sent_time, commands);
  inbox_.back().trusted_bytes -= commands.size();
  return count;
}

// The header is written here and not copied, so no connection can speak as another's peer.
void MessageHost::queue(PeerId peer, Bytes sent_time, Bytes commands) {
  const enet_uint16 heading =
      ENET_HOST_TO_NET_16(peer | (sent_time.empty() ? 0 : ENET_PROTOCOL_HEADER_FLAG_SENT_TIME));
  const Checksum checksum = 0;
  std::vector<std::uint8_t>& datagram = inbox_.emplace_back(Fed{peer, {}}).datagram;
  datagram.reserve(sizeof(ENetProtocolHeader) + sizeof checksum + commands.size());
  for (const Bytes part : {record_bytes(heading), sent_time, record_bytes(checksum), commands})
    datagram.insert(datagram.end(), part.begin(), part.end());
  inbox_.back().trusted_bytes = datagram.size();
}

void MessageHost::service() {
  keep_enet_on_steady_time();
  std::size_t waiting = 0;
  do {
    waiting = inbox_.size();
    for (std::size_t i = 0; i < std::min(waiting, rings_per_pass); ++i) ring(*host_);
    // No bandwidth is limited, yet ENet would say so to every peer whenever one came or went.
    host_->recalculateBandwidthLimits = 0;
    enet_host_service(host_, nullptr, 0);
    handle_events();
  } while (!inbox_.empty() && inbox_.size() < waiting);
}

void MessageHost::handle_events() {
  for (ENetEvent event; enet_host_check_events(host_, &event) > 0;) {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(event.packet,
                                                                             enet_packet_destroy);
    const PeerId peer = event.peer->incomingPeerID;
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      enet_peer_ping(event.peer);
      handlers_.opened(peer);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      handlers_.closed(peer);
    } else {
      add_piece(peer, {packet->data, packet->dataLength});
    }
  }
}

void MessageHost::add_piece(PeerId peer, Bytes piece) {
  std::vector<std::uint8_t>& pieces = peers_[peer].pieces;
  pieces.insert(pieces.end(), piece.begin() + 1, piece.end());
  if (pieces.size() > max_datagram_bytes) {
    close_now(peer);
    handlers_.closed(peer);
  } else if (piece[0] != 0) {
    handlers_.received(peer, std::exchange(pieces, {}));
  }
}

void MessageHost::send(PeerId peer, Bytes message) {
  do {
    const Bytes piece = message.first(std::min(message.size(), max_piece_bytes));
    message = message.subspan(piece.size());
    ENetPacket* packet = enet_packet_create(nullptr, 1 + piece.size(), ENET_PACKET_FLAG_RELIABLE);
    if (packet == nullptr) throw std::bad_alloc();
    packet->data[0] = message.empty() ? 1 : 0;
    std::ranges::copy(piece, packet->data + 1);
    peers_[peer].backlog_bytes += packet->dataLength + packet_overhead_bytes;
    packet->userData = &peers_[peer];
    packet->freeCallback = [](ENetPacket* done) {
      static_cast<Peer*>(done->userData)->backlog_bytes -= done->dataLength + packet_overhead_bytes;
    };
    if (enet_peer_send(&host_->peers[peer], 0, packet) != 0) enet_packet_destroy(packet);
  } while (!message.empty());
}

void MessageHost::flush() {
  enet_host_flush(host_);
}

int MessageHost::round_trip_ms(PeerId peer) const {
  return static_cast<int>(std::min<enet_uint32>(host_->peers[peer].roundTripTime, 9999));
}

std::size_t MessageHost::connections() const {
  return host_->connectedPeers;
}

}  // namespace fogline
