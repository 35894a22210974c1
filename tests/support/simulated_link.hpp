// One direction of a network that exists only as a queue: it delays, loses, repeats and reorders.
#pragma once

#include <climits>
#include <cstdint>
#include <map>
#include <vector>

#include "common/protocol/wire.hpp"
#include "common/world/random.hpp"

namespace fogline {

struct LinkQuality {
  double delay_s = 0;  // one way
  double jitter_s = 0;
  float loss = 0;
  float overtaken = 0;  // the share held up for so long that the next datagram gets there first
  float duplicates = 0;
  int most_spoiled_in_a_row = INT_MAX;  // lost or overtaken
  std::size_t datagram_bytes = max_datagram_bytes;
  bool by_snapshot = false;  // datagrams that are sent together share their fate
};

// The worst that the margin is promised to cover: a 250 ms round trip, and three snapshots lost in a row.
inline constexpr LinkQuality link_budget{.delay_s = 0.118,
                                         .jitter_s = 0.007,
                                         .loss = 0.25f,
                                         .overtaken = 0.1f,
                                         .duplicates = 0.05f,
                                         .most_spoiled_in_a_row = 3};

class SimulatedLink {
 public:
  SimulatedLink(LinkQuality link_quality, std::uint64_t seed)
      : quality(link_quality), random_(seed), message_random_(seed, 1) {}

  void send(double now_s, Channel channel, Bytes bytes);
  void deliver(double now_s, const Send& receive);

  LinkQuality quality;

 private:
  struct Packet {
    Channel channel;
    std::vector<std::uint8_t> bytes;
  };

  double travel_s(Random& random) const;

  Random random_;
  Random message_random_;  // apart, so that one more message does not change the snapshots' luck
  std::multimap<double, Packet> in_flight_;
  double last_message_s_ = 0;
  int spoiled_ = 0;
  double last_sent_s_ = -1;
};

}  // namespace fogline
