// A UDP relay on loopback that loses and reorders real datagrams, for one client.
#pragma once

#include <atomic>
#include <thread>

#include "common/net/udp_socket.hpp"

namespace fogline {

class Relay {
 public:
  explicit Relay(Endpoint server);

  Endpoint endpoint() const { return socket_.local(); }

  std::atomic<float> loss = 0;
  std::atomic<float> reordering = 0;  // the share that is held up for 80 ms
  std::atomic<std::size_t> largest_datagram = 0;

 private:
  void run(const std::stop_token& stop);

  Endpoint server_;
  UdpSocket socket_;
  std::jthread thread_;
};

}  // namespace fogline
