// ENet as both ends use it: its safe settings, and the ways round its traps. Only this folder includes it.
#pragma once

#include <enet/enet.h>

#include <bit>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "common/net/endpoint.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {

// Out of band, like a query, and followed by four bytes to send back with the next connect.
inline constexpr std::string_view cookie_reply =
    "\xFF\xFF\xFF\xFF"
    "cookie";

inline ENetAddress to_enet(Endpoint endpoint) {
  return {std::bit_cast<enet_uint32>(endpoint.address), endpoint.port};
}

inline Endpoint from_enet(ENetAddress address) {
  return {std::bit_cast<Address>(address.host), address.port};
}

inline std::string_view received_text(const ENetHost& host) {
  return {reinterpret_cast<const char*>(host.receivedData), host.receivedDataLength};
}

// Starts the library, with an allocator that suits it.
int start_enet();

// ENet stops reading at an empty or oversized datagram, as if the socket were drained. This has the kernel
// drop both.
void drop_unreadable_datagrams(ENetSocket socket);

using HostPtr = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;

// `intercept` sees each datagram first, and finds `owner` again through `owner_of`.
Result<HostPtr> create_host(Endpoint local, std::size_t peers, ENetInterceptCallback intercept, void* owner);

template <typename Owner>
Owner& owner_of(const ENetHost* host) {
  return *static_cast<Owner*>(host->peers[0].data);
}

void configure(ENetPeer& peer);
// Returns the packet if it was queued.
ENetPacket* queue_packet(ENetPeer& peer, Channel channel, Bytes bytes);
void send_datagram(ENetSocket socket, Endpoint to, std::string_view data);

// How many commands the datagram that was just received holds, or nothing if Fogline never sends its like.
std::optional<int> count_commands(const ENetHost& host);

// Sends and receives once, and says whether more may be waiting. Events queue up for
// `enet_host_check_events`.
bool service(ENetHost& host);

template <typename Handle>
void for_each_event(ENetHost& host, Handle handle) {
  for (ENetEvent event; enet_host_check_events(&host, &event) > 0;) {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(event.packet,
                                                                             enet_packet_destroy);
    handle(event);
  }
}

}  // namespace fogline
