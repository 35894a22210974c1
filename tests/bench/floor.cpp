#include "tests/bench/floor.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <memory>
#include <new>
#include <thread>
#include <utility>
#include <vector>

#include "common/base/process.hpp"

namespace fogline {
namespace {

using Clock = std::chrono::steady_clock;
using Host = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;

constexpr int tick_rate = 30;
constexpr auto period = std::chrono::microseconds(1'000'000 / tick_rate);
constexpr int longest_join_ticks = 20 * tick_rate;
constexpr std::size_t input_bytes = 30;

// ENet allocates three times for each packet. Small blocks are kept on a list, one for each thread, and never
// freed.
struct Pool {
  struct alignas(std::max_align_t) Header {
    Header* next;
    bool is_small;
  };
  static constexpr std::size_t small_bytes = 240;
  static inline thread_local Header* spare = nullptr;

  static void* take(std::size_t bytes) {
    const bool is_small = bytes <= small_bytes;
    if (is_small && spare != nullptr) {
      Header* header = spare;
      spare = header->next;
      return header + 1;
    }
    return new (::operator new(sizeof(Header) + std::max(bytes, small_bytes))) Header{nullptr, is_small} + 1;
  }

  static void give_back(void* block) {
    if (block == nullptr) return;
    Header* header = static_cast<Header*>(block) - 1;
    if (header->is_small) {
      header->next = std::exchange(spare, header);
    } else {
      ::operator delete(header);
    }
  }
};

double thread_cpu_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

void drain(ENetHost& host) {
  for (enet_uint32 before = host.totalReceivedPackets - 256; host.totalReceivedPackets - before >= 256;) {
    before = host.totalReceivedPackets;
    enet_host_service(&host, nullptr, 0);
    for (ENetEvent event; enet_host_check_events(&host, &event) > 0;) {
      if (event.type == ENET_EVENT_TYPE_CONNECT) enet_peer_throttle_configure(event.peer, 5000, 32, 0);
      enet_packet_destroy(event.packet);
    }
  }
}

void tick(ENetHost& host, const std::vector<char>& payload) {
  drain(host);
  for (std::size_t i = 0; i < host.peerCount; ++i) {
    if (host.peers[i].state != ENET_PEER_STATE_CONNECTED) continue;
    enet_peer_send(&host.peers[i], 0,
                   enet_packet_create(payload.data(), payload.size(), ENET_PACKET_FLAG_UNSEQUENCED));
  }
  enet_host_flush(&host);
}

}  // namespace

Result<double> enet_floor_ms(int clients, float seconds, int packet_bytes) {
  raise_file_limit();
  prefer_huge_pages();
  const ENetCallbacks pooled{.malloc = Pool::take, .free = Pool::give_back};
  enet_initialize_with_callbacks(ENET_VERSION, &pooled);
  const ENetAddress any_port{ENET_HOST_TO_NET_32(0x7F000001), 0};
  const Host server(enet_host_create(&any_port, clients, 1, 0, 0), enet_host_destroy);
  std::vector<Host> hosts;
  while (server && std::ssize(hosts) < clients) {
    if (!hosts.emplace_back(enet_host_create(&any_port, 1, 1, 0, 0), enet_host_destroy)) break;
    enet_host_connect(hosts.back().get(), &server->address, 1, 0);
  }
  if (!server || !hosts.back()) return fail("cannot open {} sockets", clients + 1);
  enet_socket_set_option(server->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);

  const std::jthread load([&](const std::stop_token& stop) {
    const std::vector<char> input(input_bytes);
    for (auto due = Clock::now(); !stop.stop_requested(); std::this_thread::sleep_until(due += period)) {
      for (const Host& host : hosts) tick(*host, input);
    }
  });
  const std::vector<char> snapshot(packet_bytes);
  auto due = Clock::now();
  const auto serve = [&] {
    std::this_thread::sleep_until(due += period);
    tick(*server, snapshot);
  };
  for (int waited = 0; server->connectedPeers < hosts.size(); ++waited, serve()) {
    if (waited == longest_join_ticks) return fail("only {} clients connected", server->connectedPeers);
  }
  const int ticks = std::max(static_cast<int>(seconds * tick_rate), 1);
  const double start_ms = thread_cpu_ms();
  for (int i = 0; i < ticks; ++i) serve();
  return (thread_cpu_ms() - start_ms) / ticks;
}

}  // namespace fogline
