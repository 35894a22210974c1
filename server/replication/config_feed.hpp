// Repeats one client's changed configstrings in its snapshots until it has acknowledged them.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "common/protocol/configstrings.hpp"
#include "common/protocol/snapshot.hpp"

namespace fogline {

class ConfigFeed {
 public:
  // What this tick must carry. It is empty if the client is known to be up to date.
  std::vector<ConfigPiece> pieces(Tick tick, const std::shared_ptr<const Configstrings>& strings);

  // Reports, in order, what became of each piece.
  void settle(Tick tick, int index, int count, bool received);

 private:
  std::shared_ptr<const Configstrings> strings_;
  std::array<Tick, configstring_count> changed_at_{};
  Tick last_change_ = -1;
  Tick acknowledged_ = -1;  // the client holds the strings of this tick or a later one
  int pieces_received_ = 0;
};

}  // namespace fogline
