#include "client/render/ground.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "common/world/noise.hpp"

namespace fogline {
namespace {

using glm::ivec2;
using Plane = std::vector<std::uint8_t>;  // one value for each cell

constexpr int least_cells = 128;
constexpr float deep_sea_m = 55;
// From +X through +Z, as the sun goes, and on round.
constexpr std::array<ivec2, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

HeightField resampled(const Terrain& terrain) {
  HeightField field(std::max(terrain.cells(), least_cells));
  field.for_each([&](float& height, float x, float z) { height = terrain.height(x, z); });
  return field;
}

std::vector<std::vector<glm::vec2>> chunk_heights(const HeightField& field) {
  int across = field.cells / chunk_cells;
  const auto join = [](glm::vec2& span, glm::vec2 other) {
    span = {std::min(span.x, other.x), std::max(span.y, other.y)};
  };
  const glm::vec2 empty{1e9f, -1e9f};
  std::vector<std::vector<glm::vec2>> levels{std::vector(across * across, empty)};
  for (int chunk = 0; chunk < across * across; ++chunk) {
    const ivec2 corner = ivec2(chunk % across, chunk / across) * chunk_cells;
    for (int z = 0; z <= chunk_cells; ++z) {
      for (int x = 0; x <= chunk_cells; ++x)
        join(levels[0][chunk], glm::vec2(field.at(corner.x + x, corner.y + z)));
    }
  }
  for (; across > 1; across /= 2) {
    std::vector parents(across * across / 4, empty);
    for (int chunk = 0; chunk < across * across; ++chunk) {
      join(parents[chunk / across / 2 * (across / 2) + chunk % across / 2], levels.back()[chunk]);
    }
    levels.push_back(std::move(parents));
  }
  return levels;
}

// The sine of the horizon's elevation in one direction. Walking away from that direction, the horizon is
// always on the convex hull of the ground already passed, so each line takes linear time.
Plane horizons(const HeightField& field, ivec2 toward) {
  const int cells = field.cells;
  const float step_m = field.cell_m() * glm::length(glm::vec2(toward));
  const auto inside = [&](ivec2 at) { return at.x >= 0 && at.y >= 0 && at.x < cells && at.y < cells; };
  Plane sines(cells * cells);
  std::vector<glm::vec2> hull(cells + 1);
  const auto walk = [&](ivec2 at) {
    int top = 0;
    hull[0] = {-1e6f, 0};
    for (float along_m = 0; inside(at); at -= toward, along_m += step_m) {
      const glm::vec2 here{along_m, std::max(field.at(at.x, at.y), 0.0f)};
      glm::vec2 sight = hull[top] - here;
      for (; top > 0; --top) {
        const glm::vec2 further = hull[top - 1] - here;
        if (further.y * sight.x > sight.y * further.x) break;
        sight = further;
      }
      sines[at.y * cells + at.x] =
          static_cast<std::uint8_t>(std::max(sight.y, 0.0f) * 255 / glm::length(sight));
      hull[++top] = here;
    }
  };
  for (int z = 0; z < cells; ++z) {
    const int stride = z == 0 || z == cells - 1 ? 1 : cells - 1;
    for (int x = 0; x < cells; x += stride) {
      if (!inside(ivec2(x, z) + toward)) walk({x, z});
    }
  }
  return sines;
}

struct Site {
  float height_m;
  vec3 normal;
  float hollow;  // -1 on a crest to 1 in a gully
};

Site site_at(const HeightField& field, int x, int z) {
  const auto at = [&](int dx, int dz) {
    return field.at(std::clamp(x + dx, 0, field.cells), std::clamp(z + dz, 0, field.cells));
  };
  const float around_m = (at(-2, 0) + at(2, 0) + at(0, -2) + at(0, 2)) / 4;
  return {at(0, 0), glm::normalize(vec3(at(-1, 0) - at(1, 0), 2 * field.cell_m(), at(0, -1) - at(0, 1))),
          std::clamp((around_m - at(0, 0)) / (0.5f * field.cell_m()), -1.0f, 1.0f)};
}

float forest_at(const Map& map, const Site& site, float patches) {
  const float wanted = 0.5f + 1.3f * (map.forest - 0.5f) + 0.5f * patches + 0.3f * site.hollow;
  const float high = smooth_step(-160, 120, site.height_m - map.tree_line_m);
  const float unfit = high + smooth_step(0.8f, 0.6f, site.normal.y) + smooth_step(16, 2, site.height_m);
  return std::clamp(std::min(wanted, 1.0f) - unfit, 0.0f, std::min(map.forest * 10, 1.0f));
}

// Fills in the shape and the forest, and returns the cover without its horizons.
std::vector<Texel> bake_surface(Ground& ground, const std::array<Plane, 8>& sines) {
  const HeightField& field = ground.field;
  std::vector<Texel> shape(field.cells * field.cells);
  std::vector<Texel> cover(shape.size());
  ground.forest.resize(shape.size());
  for (int i = 0; i < std::ssize(shape); ++i) {
    const int x = i % field.cells;
    const int z = i / field.cells;
    const Site site = site_at(field, x, z);
    int hidden = 0;
    for (const Plane& plane : sines) hidden += plane[i];
    const float open = 1 - static_cast<float>(hidden) / (255 * 8);
    // Under a half it is the sea's depth, with more steps for the shallows.
    const float wet = 0.5f - 0.5f * std::sqrt(std::max(-site.height_m, 0.0f) / deep_sea_m);
    const float dry = 0.5f + smooth_step(0, 20, site.height_m) * (0.25f + 0.25f * site.hollow);
    shape[i] = to_texel(
        {0.5f + 0.5f * site.normal.x, 0.5f + 0.5f * site.normal.z, open, site.height_m < 0 ? wet : dry});
    if (site.height_m < -10) continue;
    const glm::vec2 at_km = glm::vec2(field.position_m(x), field.position_m(z)) / 1000.0f;
    ground.forest[i] =
        forest_at(ground.map, site, fractal_noise(ground.map.seed, 2.2f * at_km.x, 2.2f * at_km.y, 3));
    const float variation = fractal_noise(~ground.map.seed, 1.5f * at_km.x, 1.5f * at_km.y, 3);
    cover[i] = to_texel({0, 0, ground.forest[i], 0.5f + 0.45f * variation});
  }
  ground.shape = {field.cells, std::move(shape)};
  return cover;
}

}  // namespace

LightSector light_sector(vec3 to_light) {
  const float eighths = std::atan2(std::abs(to_light.z), to_light.x) * (4 / std::numbers::pi_v<float>);
  const int index = std::clamp(static_cast<int>(eighths), 0, light_sectors - 1);
  return {index, eighths - static_cast<float>(index)};
}

Ground bake_ground(const std::shared_ptr<const Terrain>& terrain, const Map& map) {
  Ground ground{terrain, map, resampled(*terrain)};
  ground.chunk_heights = chunk_heights(ground.field);
  std::array<Plane, compass.size()> sines;
  std::ranges::transform(compass, sines.begin(),
                         [&](ivec2 toward) { return horizons(ground.field, toward); });
  std::vector<Texel> cover = bake_surface(ground, sines);
  for (int sector = 0; sector < light_sectors; ++sector) {
    for (std::size_t i = 0; i < cover.size(); ++i) {
      cover[i].x = sines[sector][i];
      cover[i].y = sines[sector + 1][i];
    }
    ground.cover[sector] = {ground.field.cells, cover};
  }
  return ground;
}

}  // namespace fogline
