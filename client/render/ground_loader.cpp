#include "client/render/ground_loader.hpp"

#include <chrono>

namespace fogline {

LoadedGround::LoadedGround(Ground ground) {
  const int side = ground.field.side();
  bind_texture(Sampler::height_map, heights_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, side, side, 0, GL_RED, GL_FLOAT, ground.field.heights.data());
  shape_ = make_texture(std::exchange(ground.shape, {}), GL_CLAMP_TO_EDGE);
  for (int sector = 0; sector < light_sectors; ++sector) {
    cover_[sector] = make_texture(std::exchange(ground.cover[sector], {}), GL_CLAMP_TO_EDGE);
  }
  ground_ = std::make_shared<const Ground>(std::move(ground));
}

void LoadedGround::bind(const Frame& frame) const {
  const int sector = light_sector(frame.daylight.to_light).index;
  bind_texture(Sampler::height_map, heights_);
  bind_mipmapped(Sampler::shape_map, shape_, frame.detail.blend_mipmaps);
  bind_mipmapped(Sampler::cover_map, cover_[sector], frame.detail.blend_mipmaps);
}

const LoadedGround* GroundLoader::ground_of(const Scene& scene, bool wait) {
  // A bake cannot be abandoned, so a map that follows hard on another waits its turn.
  collect(wait);
  if (scene.terrain != source_ && !baking_.valid()) {
    source_ = scene.terrain;
    loaded_.reset();
    if (source_) baking_ = std::async(std::launch::async, bake_ground, source_, scene.map);
    collect(wait);
  }
  return loaded_ && scene.terrain == source_ ? &*loaded_ : nullptr;
}

void GroundLoader::collect(bool wait) {
  if (baking_.valid() && (wait || baking_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
    loaded_.emplace(baking_.get());
  }
}

}  // namespace fogline
