// Repeats what has changed in one client's configstrings until the client has acknowledged it.
#pragma once

#include <memory>
#include <vector>

#include "common/protocol/config_cells.hpp"
#include "common/protocol/snapshot.hpp"

namespace fogline {

class ConfigFeed {
 public:
  // What this tick must carry. It is empty if the client is known to be up to date.
  std::vector<ConfigPiece> pieces(Tick tick, const std::shared_ptr<const ConfigPlan>& plan);
  // Reports, in order, what became of each piece.
  void settle(Tick tick, int index, int count, bool received);

 private:
  struct Change {
    Tick tick;
    ConfigCells::Changes cells;
  };

  std::shared_ptr<const ConfigPlan> plan_;
  std::unique_ptr<ConfigCells> cells_ = std::make_unique<ConfigCells>();  // apart, since few ticks read them
  std::vector<Change> unacknowledged_;
  int pieces_received_ = 0;
};

}  // namespace fogline
