// Both ends of a handshake, with no network between them.
#pragma once

#include "common/net/handshake.hpp"

namespace fogline {

struct SealedPair {
  static constexpr Endpoint client_at{{{203, 0, 113, 7}}, 4000};

  // Delivers the client's latest datagram, and then the answer.
  void step() {
    ServerHandshakes::Outcome outcome = server.receive(client_at, client.datagram(), now_s);
    if (outcome.keys) server_keys = outcome.keys;
    client.receive(outcome.reply);
  }

  SealedPair& finish() {
    for (int steps = 0; steps < 3; ++steps) step();
    return *this;
  }

  KeyPair server_key{};
  ClientHandshake client{{}};
  ServerHandshakes server{server_key};
  std::optional<SessionKeys> server_keys{};
  double now_s = 1000;
};

}  // namespace fogline
