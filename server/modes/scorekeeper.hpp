// The scoreboard: who stands where, and sending that to each player when it changes.
#pragma once

#include <cstdint>
#include <vector>

#include "server/players/connections.hpp"

namespace fogline {

class Scorekeeper {
 public:
  Scorekeeper(const World& world, const Connections& connections)
      : world_(world), connections_(connections) {}

  // From first place down.
  std::vector<ScoreRow> rows() const;
  ScoreRow row_of(const Pilot& pilot, int place) const;
  // Call it every tick.
  void send(int tick_rate);

  Scoreboard heading;  // all but the rows

 private:
  std::vector<Pilot*> ranked() const;
  void rank();

  const World& world_;
  const Connections& connections_;
  Scoreboard board_;
  std::uint64_t revision_ = 0;
  std::vector<int> places_;    // by pilot
  std::vector<int> pings_ms_;  // by pilot
  double pinged_s_ = -100;
};

}  // namespace fogline
