// The terrain generator. Faults and ridged noise make a coarse continent; each doubling of the resolution
// then adds noise and lets water and frost work on it. It uses only +, -, *, / and square roots, which IEEE
// 754 defines to the bit.
#include <algorithm>
#include <cmath>

#include "common/world/erosion.hpp"
#include "common/world/map.hpp"
#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr int coarse_cells = 128;
constexpr float sea_bed_m = -60;

std::uint32_t next_seed(Random& random) {
  return static_cast<std::uint32_t>(random.next());
}

// Scales the heights to run from 0 to 1.
void normalise(HeightField& field) {
  const auto [least, most] = std::ranges::minmax(field.heights);
  for (float& height : field.heights) height = (height - least) / std::max(most - least, 1e-6f);
}

// Each line raises one side and lowers the other. The throw dies away from the line, so that the faults make
// ranges of the map's feature size and not one great tilt.
HeightField faulted(const Map& map, Random& random) {
  HeightField field(coarse_cells);
  for (int fault = 0; fault < map.faults; ++fault) {
    const float x0 = random.between(-world_edge_m, world_edge_m);
    const float z0 = random.between(-world_edge_m, world_edge_m);
    const float nx = random.between(-1, 1);
    const float nz = random.between(-1, 1);
    const float scale = 2.6f / (map.feature_m * std::sqrt(nx * nx + nz * nz + 1e-9f));
    field.for_each([&](float& height, float x, float z) {
      const float across = ((x - x0) * nx + (z - z0) * nz) * scale;
      const float fading = 1 / (1 + across * across);
      height += across * fading * fading;
    });
  }
  normalise(field);
  return field;
}

// 0 inland, rising to 1 at the world's edge along a rounded square.
float offshore(float x, float z) {
  const float u = x * x / (world_edge_m * world_edge_m);
  const float v = z * z / (world_edge_m * world_edge_m);
  return smooth_step(0.35f, 1, std::sqrt(u * u + v * v));
}

// How much each place is inclined to be land, in no particular unit.
HeightField uplift(const Map& map, Random& random) {
  HeightField field = faulted(map, random);
  const std::uint32_t seed = next_seed(random);
  field.for_each([&](float& height, float x, float z) {
    const float u = x / map.feature_m + 0.25f * fractal_noise(seed, x / 1'700, z / 1'700, 2);
    const float v = z / map.feature_m + 0.25f * fractal_noise(seed + 8, x / 1'700, z / 1'700, 2);
    const float ridge =
        0.7f * ridged_noise(seed + 16, u, v) + 0.3f * ridged_noise(seed + 17, 2.1f * v, 2.1f * u);
    height += 0.45f * map.ridges * ridge + 0.12f * fractal_noise(seed + 24, 1.5f * u, 1.5f * v, 4);
    height -= 0.9f * offshore(x, z) * offshore(x, z);
  });
  return field;
}

// Floods all but the map's share of land, and turns uplift into metres.
HeightField continent(const Map& map, Random& random) {
  HeightField field = uplift(map, random);
  std::vector<float> sorted = field.heights;
  std::ranges::sort(sorted);
  const float shore = sorted[static_cast<std::size_t>((1 - map.land) * static_cast<float>(sorted.size()))];
  const float span = std::max(sorted[sorted.size() * 199 / 200] - shore, 1e-3f);
  // Pilots start near the centre, so it is made low land: clear of the sea, with heights around it.
  const float lift = 0.2f - (field.at(coarse_cells / 2, coarse_cells / 2) - shore) / span;
  field.for_each([&](float& height, float x, float z) {
    const float from_centre_m = std::sqrt(x * x + z * z);
    float rise = (height - shore) / span + lift * smooth_step(2'600, 0, from_centre_m);
    const float hills =
        0.14f + 0.55f * (0.9f - map.land) * ridged_noise(map.seed, x / 1'100 + 0.5f, z / 1'100 + 0.5f);
    rise += std::max(hills - rise, 0.0f) * 0.93f * smooth_step(1'900, 700, from_centre_m);
    rise = std::min(rise, (world_edge_m - 400 - std::max(std::abs(x), std::abs(z))) / 1'500);
    const float flat_topped = 0.8f * smooth_step(0, 0.3f, rise) + 0.2f * rise;
    height =
        rise > 0 ? map.height_m * blend(rise, flat_topped, map.plateau) : std::max(rise * 220, sea_bed_m);
  });
  return field;
}

// The border stays deep sea. Erosion relies on it, and it hides the world's edge.
void sink_border(HeightField& field) {
  field.for_each([&](float& height, float x, float z) {
    const float inside_m = world_edge_m - std::max(std::abs(x), std::abs(z));
    if (inside_m < 400) height = blend(sea_bed_m, std::min(height, 0.0f), inside_m / 400);
  });
}

// Twice the resolution, by cubic interpolation along rows and then columns.
HeightField doubled(const HeightField& coarse) {
  HeightField fine(coarse.cells * 2);
  const auto between = [&](auto sample, int i) {
    const float outer = sample(std::max(i - 1, 0)) + sample(std::min(i + 2, coarse.cells));
    return (9 * (sample(i) + sample(i + 1)) - outer) / 16;
  };
  for (int row = 0; row <= coarse.cells; ++row) {
    const auto sample = [&](int column) { return coarse.at(column, row); };
    for (int column = 0; column <= fine.cells; ++column) {
      fine.at(column, 2 * row) = column % 2 == 0 ? sample(column / 2) : between(sample, column / 2);
    }
  }
  for (int row = 0; row < coarse.cells; ++row) {
    for (int column = 0; column <= fine.cells; ++column) {
      fine.at(column, 2 * row + 1) = between([&](int i) { return fine.at(column, 2 * i); }, row);
    }
  }
  return fine;
}

// Ridged noise a few cells across: crags on slopes, and only a little on the level.
void roughen(HeightField& field, std::uint32_t seed, float roughness) {
  const HeightField before = field;
  const float frequency = 1 / 5.3f;
  for (int row = 1; row < field.cells; ++row) {
    for (int column = 1; column < field.cells; ++column) {
      if (before.at(column, row) < sea_bed_m / 2) continue;
      const float rise_m = std::abs(before.at(column + 1, row) - before.at(column - 1, row)) +
                           std::abs(before.at(column, row + 1) - before.at(column, row - 1));
      const float u = static_cast<float>(column) * frequency;
      const float v = static_cast<float>(row) * frequency;
      const float crag = ridged_noise(seed, 0.8f * u + 0.6f * v, 0.8f * v - 0.6f * u) - 0.55f;
      field.at(column, row) +=
          roughness * crag * (std::min(0.7f * rise_m, 1.5f * field.cell_m()) + 0.1f * field.cell_m());
    }
  }
}

// Hard and soft strata wear into cliffs and benches. The strata are of uneven thickness.
void cut_terraces(HeightField& field, std::uint32_t seed, float terrace_m) {
  if (terrace_m < 1) return;
  for (float& height : field.heights) {
    if (height <= 0) continue;
    const auto stratum = static_cast<int>(height / terrace_m);
    const float part = height / terrace_m - static_cast<float>(stratum);
    const float cliff = 0.32f + 0.36f * lattice_unit(seed, stratum, 0);
    const float worn = blend(part, smooth_step(cliff - 0.3f, cliff + 0.3f, part), 0.8f);
    height = (static_cast<float>(stratum) + worn) * terrace_m;
  }
}

// Scales the land so that its highest point is the map's height.
void fit_height(HeightField& field, float height_m) {
  const float scale = height_m / std::max(std::ranges::max(field.heights), 1.0f);
  for (float& height : field.heights) height *= height > 0 ? scale : 1;
}

void erode(HeightField& field, const Map& map, Random& random, int rounds, float strength) {
  for (int round = 0; round < rounds; ++round) {
    sink_border(field);
    carve_valleys(field, {next_seed(random), map.steepness, map.valley_m}, strength);
    weather(field, 1.3f * map.steepness, 0.1f);
  }
}

}  // namespace

Terrain generate_terrain(const Map& map) {
  Random random(map.seed);
  HeightField field = continent(map, random);
  erode(field, map, random, 3, 0.3f);

  field = doubled(field);
  roughen(field, next_seed(random), map.roughness);
  erode(field, map, random, 4, 0.35f);

  field = doubled(field);
  roughen(field, next_seed(random), map.roughness);
  erode(field, map, random, 2, 0.25f);
  fit_height(field, map.height_m);
  carve_gullies(field, next_seed(random), 24 * map.roughness);
  weather(field, 1.5f * map.steepness, 0.3f);

  field = doubled(field);
  roughen(field, next_seed(random), 0.7f * map.roughness);
  sink_border(field);
  carve_gullies(field, next_seed(random), 12 * map.roughness);
  cut_terraces(field, next_seed(random), map.terrace_m);
  weather(field, 2 * map.steepness, map.terrace_m < 1 ? 0.4f : 0.9f);
  fit_height(field, map.height_m);

  std::vector<std::int16_t> heights(field.heights.size());
  std::ranges::transform(field.heights, heights.begin(), [](float height_m) {
    return static_cast<std::int16_t>(std::max(height_m, sea_bed_m) / Terrain::height_step_m);
  });
  return {field.cells, std::move(heights)};
}

}  // namespace fogline
