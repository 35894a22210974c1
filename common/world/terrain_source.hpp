// Generates terrain on another thread, so that neither a tick nor a frame waits for it.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <mutex>

#include "common/world/map.hpp"

namespace fogline {

using TerrainFuture = std::shared_future<std::shared_ptr<const Terrain>>;

// It remembers the last map, so a client and a server in one process share one terrain.
class TerrainSource {
 public:
  // `std::launch::deferred` makes the timing repeatable, for simulated matches.
  explicit TerrainSource(std::function<Terrain(const Map&)> generate = generate_terrain,
                         std::launch policy = std::launch::async)
      : generate_(std::move(generate)), policy_(policy) {}

  TerrainFuture request(const Map& map);

 private:
  std::function<Terrain(const Map&)> generate_;
  std::launch policy_;
  std::mutex mutex_;
  Map map_;
  TerrainFuture terrain_;
};

bool is_ready(const TerrainFuture& terrain);

}  // namespace fogline
