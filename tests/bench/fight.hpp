// The real server in a dogfight of simulated clients, with no sockets and no decoding, so that it has every
// core.
#pragma once

#include <string>

#include "common/base/result.hpp"

namespace fogline {

struct FightOptions {
  int clients = 4096;
  int threads = 1;
  float seconds = 5;  // of the match, after it has settled
  bool unarmed = false;
  std::string commands = "fog range 800; mode dogfight";
};

// Prints a line of JSON.
Result<> print_fight(const FightOptions& options);

}  // namespace fogline
