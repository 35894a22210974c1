#include "tests/support/relay.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "common/base/time.hpp"
#include "common/world/random.hpp"

namespace fogline {

Relay::Relay(Endpoint server)
    : server_(server),
      client_side_(UdpSocket::open({loopback, 0}).value()),
      server_side_(UdpSocket::open({loopback, 0}).value()),
      thread_(std::bind_front(&Relay::run, this)) {}

void Relay::meddle(Meddler meddler) {
  const std::scoped_lock lock(mutex_);
  meddler_ = std::move(meddler);
}

void Relay::move_to(Address address) {
  const std::scoped_lock lock(mutex_);
  server_side_ = UdpSocket::open({address, 0}).value();
}

std::vector<Relay::Passing> Relay::seen() const {
  const std::scoped_lock lock(mutex_);
  return seen_;
}

std::vector<Relay::Passing> Relay::take_arrivals() {
  const std::size_t old = seen_.size();
  while (auto datagram = client_side_.receive()) {
    client_ = datagram->from;
    seen_.push_back({true, std::move(datagram->data)});
  }
  while (auto datagram = server_side_.receive()) seen_.push_back({false, std::move(datagram->data)});
  std::vector<Passing> arrivals;
  for (const Passing& passing : std::span(seen_).subspan(old))
    std::ranges::move(meddler_(passing), std::back_inserter(arrivals));
  return arrivals;
}

void Relay::run(const std::stop_token& stop) {
  Random random(server_.port);
  std::multimap<double, Passing> held;
  for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    const std::scoped_lock lock(mutex_);
    for (Passing& passing : take_arrivals()) {
      if (random.chance(loss) || passing.data.size() > widest_bytes) continue;
      held.emplace(steady_seconds() + (random.chance(reordering) ? 0.08 : 0.005), std::move(passing));
    }
    for (; !held.empty() && held.begin()->first <= steady_seconds(); held.erase(held.begin())) {
      const auto& [to_server, data] = held.begin()->second;
      to_server ? server_side_.send(server_, data) : client_side_.send(client_, data);
    }
  }
}

}  // namespace fogline
