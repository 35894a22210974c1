// Says when to hand freed memory back to the system, which the C library does not do by itself.
#pragma once

#include <algorithm>

#include "server/core/server.hpp"

namespace fogline {

class MemoryWatch {
 public:
  // Call once a second. Views shrink for a few seconds after their load has gone, so it says yes a few times.
  bool has_much_been_freed(const Server& server) {
    constexpr std::size_t pairs_per_player = 200;  // what a connection weighs beside its view
    constexpr std::size_t worthwhile_pairs = 20'000;
    constexpr int shrinking_s = 8;
    std::size_t pairs = server.world.entities().size();
    for (const Client* client : server.connections.players())
      pairs += pairs_per_player + client->player->view.size();
    peak_pairs_ = std::max(peak_pairs_, pairs);
    if (pairs + worthwhile_pairs < peak_pairs_ * 3 / 4) {
      peak_pairs_ = pairs;
      seconds_left_ = shrinking_s;
    }
    seconds_left_ = std::max(seconds_left_ - 1, 0);
    return seconds_left_ % 2 == 1;
  }

 private:
  std::size_t peak_pairs_ = 0;
  int seconds_left_ = 0;
};

}  // namespace fogline
