// All that drawing needs from a map, baked once from its heights. It makes no GL calls, so it runs on another
// thread.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <memory>
#include <vector>

#include "client/render/gl.hpp"
#include "common/world/height_field.hpp"
#include "common/world/map.hpp"

namespace fogline {

inline constexpr int chunk_cells = 16;
inline constexpr int light_sectors = 4;

// The half of the compass through which the sun and the moon pass has four sectors. Shadows come from the
// horizons along a sector's two edges, so the hour can change freely.
struct LightSector {
  int index = 0;
  float blend = 0;  // from its first edge to its second
};

LightSector light_sector(vec3 to_light);

struct Ground {
  std::shared_ptr<const Terrain> terrain;
  Map map;
  HeightField field;
  // For each level of detail, the least and greatest height of each chunk, in rows.
  std::vector<std::vector<glm::vec2>> chunk_heights{};
  std::vector<float> forest{};  // 0 to 1 for each cell; trees stand where it is over a half

  // The normal's x and z, the share of the sky that is open, and the sea's depth or the ground's hollowness.
  Mipmaps shape{};
  // The sines of a sector's two horizons, the forest, and a slow variation of colour.
  std::array<Mipmaps, light_sectors> cover{};
};

Ground bake_ground(const std::shared_ptr<const Terrain>& terrain, const Map& map);

}  // namespace fogline
