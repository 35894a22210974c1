// Real clients without a window.
#pragma once

#include "client/core/session.hpp"
#include "common/net/uplink.hpp"

namespace fogline {

struct ProbeOptions {
  Endpoint server;
  Identity identity;
  float seconds = 0;  // 0 for no limit
  int clients = 1;
  float arena_m = 0;  // 0 for the whole world
};

// Holds still, and prints all that it is told: everything that a cheater could know.
Result<> watch(const ProbeOptions& options);

// Flies many clients, and prints what they received.
Result<> swarm(const ProbeOptions& options);

// A session on a socket of its own.
struct ProbeClient {
  ProbeClient(Uplink opened, Identity identity)
      : link(std::move(opened)), session(std::move(identity), std::bind_front(&Uplink::send, &link)) {}

  // Calls `on_tick` each time that a tick's snapshot is complete.
  template <typename OnTick>
  void receive(double now_s, OnTick on_tick) {
    link.receive([&](Channel channel, Bytes bytes) {
      if (session.receive(channel, bytes).last_of_tick && session.joined()) on_tick();
    });
    session.watch(now_s);
    if (link.trouble()) session.end(*link.trouble());
  }

  Uplink link;
  Session session;
};

}  // namespace fogline
