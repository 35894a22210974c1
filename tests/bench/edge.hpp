// The cheater's edge: how much a modified client could know that an honest one does not show.
#pragma once

#include <string>

#include "common/base/result.hpp"

namespace fogline {

struct EdgeOptions {
  std::string map = "alps";
  int bots = 16;
  int matches = 3;  // each on another seed of the map
  float seconds = 60;
};

// Plays bot matches in each shipped mode and preset, and prints a line of JSON for each.
Result<> print_edges(const EdgeOptions& options);

// Of pairs of hovering craft whose centre line a hill blocks, prints the share that is withheld on each map.
Result<> print_hill_shares(int seeds);

}  // namespace fogline
