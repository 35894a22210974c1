// Source RCON over TCP, running the server's own console. It listens only while it has a password.
#pragma once

#include <cstdint>
#include <memory>

#include "server/core/server.hpp"

namespace fogline {

class Rcon {
 public:
  // Adds its settings to the server's console.
  explicit Rcon(Server& server);
  Rcon(const Rcon&) = delete;
  Rcon& operator=(const Rcon&) = delete;
  ~Rcon();

  Result<> open(std::uint16_t game_port);
  // Call every tick. It never waits.
  void poll();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace fogline
