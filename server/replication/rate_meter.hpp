// Keeps one client within `max_rate`: which ticks get a snapshot, and how much it may hold.
#pragma once

#include <algorithm>

#include "server/replication/rationing.hpp"

namespace fogline {

class RateMeter {
 public:
  static constexpr int header_bytes = 24;     // with the client's own craft, in hard flight
  static constexpr int transport_bytes = 48;  // IP, UDP and the seal, which count against the rate too

  explicit RateMeter(int tick_rate)
      : tick_rate_(tick_rate), stride_ticks_((tick_rate + min_tick_rate - 1) / min_tick_rate) {}

  // Call once a tick. Snapshots go out about 30 times a second, and on the ticks between only if headers
  // would not take most of the rate. Only configstrings can run up a debt that stops them.
  bool earn(int max_rate, bool rationed) {
    const int allowance = max_rate / tick_rate_;
    credit_bytes_ =
        std::min(credit_bytes_ + allowance, std::max(allowance * stride_ticks_, 2 * least_useful_bytes));
    const bool on_time = ++ticks_since_snapshot_ >= stride_ticks_ && credit_bytes_ > -most_debt_bytes;
    if (!on_time && credit_bytes_ < (rationed ? 4 : 1) * least_useful_bytes) return false;
    ticks_since_snapshot_ = 0;
    return true;
  }

  int payload_bytes(std::size_t datagram_bytes) const {
    return credit_bytes_ - header_bytes -
           transport_bytes * (1 + credit_bytes_ / static_cast<int>(datagram_bytes));
  }
  void charge(std::size_t datagram_bytes) {
    credit_bytes_ -= static_cast<int>(datagram_bytes) + transport_bytes;
  }

 private:
  static constexpr int least_useful_bytes = header_bytes + transport_bytes + 3 * arrival_bytes;
  static constexpr int most_debt_bytes = 400;

  int tick_rate_;
  int stride_ticks_;
  int ticks_since_snapshot_ = 0;
  int credit_bytes_ = 0;
};

}  // namespace fogline
