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
  std::launch policy() const { return policy_; }

 private:
  std::function<Terrain(const Map&)> generate_;
  std::launch policy_;
  std::mutex mutex_;
  Map map_;
  TerrainFuture terrain_;
};

template <typename T>
bool is_ready(const std::shared_future<T>& work) {
  return work.valid() && work.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
}

}  // namespace fogline
