#include "client/render/mist_patterns.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <numeric>

#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

using glm::ivec3, glm::vec3;

// Heights over a square or a cube that tiles. Its sides are powers of two.
class Domes {
 public:
  explicit Domes(ivec3 size) : size_(size), heights_(static_cast<std::size_t>(size.x) * size.y * size.z) {}

  // One dome in each cell of a grid, at a random place and of a random size. The highest counts.
  void heap(int cell, float strength) {
    std::vector<float> tops(heights_.size());
    const ivec3 extent = glm::min(size_, cell);
    const vec3 spread = glm::min(extent - 1, 1);  // 0 along an axis that a square lacks
    each_within({}, size_ / extent - 1, [&](ivec3 index) {
      const vec3 jitter{random_.unit(), random_.unit(), random_.unit()};
      const vec3 centre = (vec3(index) + jitter) * spread * static_cast<float>(cell);
      const float height = random_.between(0.7f, 1);
      const float radius = height * static_cast<float>(cell);
      each_within(glm::ceil(centre - radius * spread), glm::floor(centre + radius * spread), [&](ivec3 at) {
        const vec3 offset = (vec3(at) - centre) / radius;
        float& top = tops[index_of(at)];
        top = std::max(top, height * (1 - glm::dot(offset, offset)));
      });
    });
    for (std::size_t i = 0; i < tops.size(); ++i) heights_[i] += strength * tops[i];
  }

  // Stretches the heights to run from 0 to 1. The few deepest pits are filled, or they would take up half of
  // that.
  void normalise() {
    const float most = std::ranges::max(heights_);
    const float mean = std::reduce(heights_.begin(), heights_.end()) / static_cast<float>(heights_.size());
    for (float& height : heights_) height = std::max(0.45f + 0.55f * (height - mean) / (most - mean), 0.0f);
  }

  float at(ivec3 place) const { return heights_[index_of(place)]; }
  float slope(ivec3 place, ivec3 step) const { return at(place + step) - at(place - step); }

  template <typename Paint>
  std::vector<Texel> painted(Paint paint) const {
    std::vector<Texel> texels;
    texels.reserve(heights_.size());
    each_within({}, size_ - 1, [&](ivec3 place) { texels.push_back(to_texel(paint(place))); });
    return texels;
  }

 private:
  template <typename Visit>
  static void each_within(ivec3 first, ivec3 last, Visit visit) {
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) visit(ivec3(x, y, z));
      }
    }
  }

  std::size_t index_of(ivec3 place) const {
    return ((place.z & (size_.z - 1)) * size_.y + (place.y & (size_.y - 1))) * size_.x +
           (place.x & (size_.x - 1));
  }

  ivec3 size_;
  std::vector<float> heights_;
  Random random_;
};

}  // namespace

std::vector<Texel> bake_billows() {
  Domes domes({billows_across, billows_across, 1});
  domes.heap(64, 0.7f);
  domes.heap(32, 1);
  domes.heap(16, 0.62f);
  domes.heap(8, 0.3f);
  domes.normalise();
  return domes.painted([&](ivec3 place) {
    float around = 0;
    for (const ivec3 step : {ivec3(5, 2, 0), ivec3(-2, 5, 0), ivec3(2, -2, 0), ivec3(2, 2, 0)})
      around += (domes.at(place + step) + domes.at(place - step)) / 8;
    const float height = domes.at(place);
    return glm::vec4(height, 0.5f + 2 * domes.slope(place, {1, 0, 0}),
                     0.5f + 2 * domes.slope(place, {0, 1, 0}),
                     0.3f + 0.55f * height + 2.5f * (height - around));
  });
}

std::vector<Texel> bake_lumps() {
  Domes domes(ivec3{lumps_across});
  domes.heap(16, 1);
  domes.heap(8, 0.42f);
  domes.heap(4, 0.15f);
  domes.normalise();
  return domes.painted([&](ivec3 place) {
    const vec3 slope{domes.slope(place, {1, 0, 0}), domes.slope(place, {0, 1, 0}),
                     domes.slope(place, {0, 0, 1})};
    return glm::vec4(domes.at(place), 0.5f + 1.2f * slope);
  });
}

}  // namespace fogline
