// The network's floor: a bare ENet server that only takes one input and sends one packet per client per tick.
#pragma once

#include "common/base/result.hpp"

namespace fogline {

// Milliseconds of the server's CPU time a tick, on loopback, with the clients on another thread.
Result<double> enet_floor_ms(int clients, float seconds, int packet_bytes);

}  // namespace fogline
