// A UDP relay on loopback, for one client. It plays the network, and whoever else is on the path.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "common/net/udp_socket.hpp"

namespace fogline {

class Relay {
 public:
  struct Passing {
    bool to_server;
    std::string data;
  };
  // Returns what to deliver in place of one datagram. It runs on the relay's thread.
  using Meddler = std::function<std::vector<Passing>(const Passing&)>;

  explicit Relay(Endpoint server);

  Endpoint endpoint() const { return client_side_.local(); }

  void meddle(Meddler meddler);
  // From now on the server sees a new port at this address, and the old one is closed, as on a home router.
  void move_to(Address address);
  // All that either end has sent, lost or not.
  std::vector<Passing> seen() const;

  std::atomic<float> loss = 0;
  std::atomic<float> reordering = 0;  // the share that is held up for 80 ms
  std::atomic<std::size_t> widest_bytes = SIZE_MAX;

 private:
  void run(const std::stop_token& stop);
  std::vector<Passing> take_arrivals();

  Endpoint server_;
  Endpoint client_{loopback, 0};
  UdpSocket client_side_;
  mutable std::mutex mutex_;  // for the next three
  UdpSocket server_side_;
  Meddler meddler_ = [](const Passing& passing) { return std::vector{passing}; };
  std::vector<Passing> seen_;
  std::jthread thread_;
};

}  // namespace fogline
