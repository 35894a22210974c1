// A server with no network, whose console is at hand.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "common/console/shell.hpp"
#include "server/admin/commands.hpp"

namespace fogline {

struct Headless {
  explicit Headless(std::uint64_t seed, std::shared_ptr<TerrainSource> terrains)
      : server({.paths = SearchPaths::standard(), .terrains = std::move(terrains), .secret = seed}) {
    add_commands(server, times);
  }

  Result<> run(const std::string& commands) {
    Result<> result;
    Shell shell(server.console, {}, [&](const Answer& answer) {
      if (!answer) result = failure(answer);
    });
    shell.submit(commands);
    shell.run(SIZE_MAX);
    return result;
  }

  TickTimes times;
  Server server;
};

inline std::shared_ptr<TerrainSource> terrains_on_this_thread() {
  return std::make_shared<TerrainSource>(generate_terrain, std::launch::deferred);
}

}  // namespace fogline
