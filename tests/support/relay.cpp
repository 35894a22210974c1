#include "tests/support/relay.hpp"

#include <algorithm>
#include <map>

#include "common/base/time.hpp"
#include "common/world/random.hpp"

namespace fogline {

Relay::Relay(Endpoint server)
    : server_(server),
      socket_(UdpSocket::open({loopback, 0}).value()),
      thread_(std::bind_front(&Relay::run, this)) {}

void Relay::run(const std::stop_token& stop) {
  Random random(server_.port);
  Endpoint client{loopback, 0};
  std::multimap<double, std::pair<Endpoint, std::string>> held;
  while (!stop.stop_requested()) {
    while (auto datagram = socket_.receive()) {
      if (datagram->from != server_) client = datagram->from;
      largest_datagram = std::max(largest_datagram.load(), datagram->data.size());
      if (random.chance(loss)) continue;
      held.emplace(steady_seconds() + (random.chance(reordering) ? 0.08 : 0.005),
                   std::pair(datagram->from == server_ ? client : server_, std::move(datagram->data)));
    }
    for (; !held.empty() && held.begin()->first <= steady_seconds(); held.erase(held.begin())) {
      socket_.send(held.begin()->second.first, held.begin()->second.second);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace fogline
