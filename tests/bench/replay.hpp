// Plays a trace through the server's gate and replicator and the client's decoder, with every craft a client.
#pragma once

#include <cstddef>

#include "tests/bench/trace.hpp"

namespace fogline {

struct ReplayOptions {
  int ack_age = 3;  // ticks from a snapshot to the first that can build on it
  float loss = 0;   // of snapshots and of acknowledgements, each on its own
  float pixel_tolerance = 1;
};

// An update is one client, one other craft and one tick, whether or not anything was sent.
struct ReplayResult {
  std::size_t updates = 0;
  std::size_t bytes = 0;
  std::size_t unknown = 0;  // updates of a craft that had not yet reached the client
  double server_ns = 0;
  float p99_px = 0;
  float max_px = 0;
};

Result<ReplayResult> replay(const Trace& trace, const ReplayOptions& options);

}  // namespace fogline
