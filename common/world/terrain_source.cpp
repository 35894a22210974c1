#include "common/world/terrain_source.hpp"

namespace fogline {

TerrainFuture TerrainSource::request(const Map& map) {
  const std::scoped_lock lock(mutex_);
  if (!terrain_.valid() || map != map_) {
    map_ = map;
    terrain_ = std::async(
        policy_, [generate = generate_, map] { return std::make_shared<const Terrain>(generate(map)); });
  }
  return terrain_;
}

}  // namespace fogline
