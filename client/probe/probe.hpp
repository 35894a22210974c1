// Real clients without a window.
#pragma once

#include "client/core/session.hpp"
#include "common/net/endpoint.hpp"

namespace fogline {

struct ProbeOptions {
  ServerAddress server;
  Identity identity;
  float seconds = 0;  // 0 for no limit
  int clients = 1;
  float arena_m = 0;  // 0 for the whole world
  bool fight = false;
  float skip_s = 0;  // of the match, after the last has joined
};

// Flies as its standard input says, and prints all that it is told: everything that a cheater could know.
Result<> watch(const ProbeOptions& options);

// Flies many clients, and prints what they received.
Result<> swarm(const ProbeOptions& options);

// Prints a recording as `watch` would: all of it, or with a name, what that pilot could be sent.
Result<> play(const std::string& file, const std::string& pilot);

}  // namespace fogline
