#include "common/net/enet.hpp"

#include <linux/filter.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <system_error>

#include "common/base/time.hpp"

namespace fogline {
namespace {

constexpr std::size_t channel_count = 2;
constexpr std::size_t most_waiting_bytes = 256 << 10;
constexpr enet_uint32 datagrams_per_pass = 256;
constexpr enet_uint32 least_timeout_ms = silence_limit_s * 1000;

// ENet reads the wall clock, and would time every peer out if that were stepped.
void keep_enet_on_steady_time() {
  const auto now_ms = static_cast<enet_uint32>(std::llround(steady_seconds() * 1000));
  if (std::abs(static_cast<std::int64_t>(static_cast<std::int32_t>(enet_time_get() - now_ms))) > 200)
    enet_time_set(now_ms);
}

}  // namespace

void drop_unreadable_datagrams(ENetSocket socket) {
  constexpr unsigned udp_header_bytes = 8;  // a filter counts them
  std::array<sock_filter, 5> steps{{
      BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
      BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, udp_header_bytes, 0, 2),
      BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, udp_header_bytes + ENET_PROTOCOL_MAXIMUM_MTU, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),  // keep it whole
      BPF_STMT(BPF_RET | BPF_K, 0),           // drop it
  }};
  const sock_fprog filter{steps.size(), steps.data()};
  setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
}

Result<HostPtr> create_host(Endpoint local, std::size_t peers, ENetInterceptCallback intercept, void* owner) {
  [[maybe_unused]] static const int started = start_enet();
  const ENetAddress address = to_enet(local);
  HostPtr host(enet_host_create(&address, peers, channel_count, 0, 0), enet_host_destroy);
  if (!host)
    return fail("cannot open UDP port {} on {}: {}", local.port, local.address.text(),
                std::generic_category().message(errno));
  drop_unreadable_datagrams(host->socket);
  host->maximumPacketSize = max_datagram_bytes;
  host->maximumWaitingData = most_waiting_bytes;
  host->intercept = intercept;
  host->peers[0].data = owner;  // a host has no field for its owner, and ENet never touches this one
  return host;
}

void configure(ENetPeer& peer) {
  // Left alone, the throttle drops snapshots whenever the round trip rises.
  enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  enet_peer_timeout(&peer, ENET_PEER_TIMEOUT_LIMIT, 2 * least_timeout_ms, 3 * least_timeout_ms);
}

ENetPacket* queue_packet(ENetPeer& peer, Channel channel, Bytes bytes) {
  // Snapshots carry their own sequence. ENet's sequenced kind would turn reliable each time its counter
  // wrapped.
  ENetPacket* packet = enet_packet_create(
      bytes.data(), bytes.size(),
      channel == Channel::messages ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
  if (packet == nullptr || enet_peer_send(&peer, static_cast<enet_uint8>(channel), packet) == 0)
    return packet;
  enet_packet_destroy(packet);
  return nullptr;
}

void send_datagram(ENetSocket socket, Endpoint to, std::string_view data) {
  const ENetAddress address = to_enet(to);
  ENetBuffer buffer;
  buffer.data = const_cast<char*>(data.data());
  buffer.dataLength = data.size();
  enet_socket_send(socket, &address, &buffer, 1);
}

// Fragments are refused outright: ENet allocates for the count that one claims, and leaks what it discards.
std::optional<int> count_commands(const ENetHost& host) {
  const Bytes data(host.receivedData, host.receivedDataLength);
  if (data.size() < sizeof(ENetProtocolHeader)) return std::nullopt;
  std::size_t at = (data[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? 4 : 2;
  int count = 0;
  for (; at < data.size(); ++count) {
    const int command = data[at] & ENET_PROTOCOL_COMMAND_MASK;
    if (command == ENET_PROTOCOL_COMMAND_NONE || command >= ENET_PROTOCOL_COMMAND_COUNT ||
        command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
        command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) {
      return std::nullopt;
    }
    at += enet_protocol_command_size(command);
    if (at > data.size()) return std::nullopt;
    if (command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE || command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
        command == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED) {
      const std::size_t length = data[at - 2] << 8 | data[at - 1];
      // An empty packet would wait in ENet's queues without counting against their limit.
      if (length == 0) return std::nullopt;
      at += length;
    }
  }
  return count <= ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS ? std::optional(count) : std::nullopt;
}

bool service(ENetHost& host) {
  keep_enet_on_steady_time();
  const enet_uint32 before = host.totalReceivedPackets;
  // A failure is a refused send, and the host is still good.
  const bool failed = enet_host_service(&host, nullptr, 0) < 0;
  return failed || host.totalReceivedPackets - before >= datagrams_per_pass;
}

}  // namespace fogline
