#include "tests/support/scenery.hpp"

#include <algorithm>
#include <filesystem>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <random>
#include <stdexcept>

#include "common/base/files.hpp"
#include "common/base/text.hpp"

namespace fogline {

vec3 random_direction(Random& random) {
  const vec3 point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
  return glm::normalize(point + vec3(1e-4f));
}

std::string words_of(vec3 point) {
  return fmt::format("{} {} {}", point.x, point.y, point.z);
}

std::string random_fog_change(Random& random) {
  const float range_m = random.between(150, 900);
  switch (random.below(3)) {
    case 0:
      return fmt::format("exp {}", 6.24f / range_m);
    case 1:
      return fmt::format("exp2 {}", 2.5f / range_m);
    default:
      return fmt::format("linear {} {}", range_m * random.between(0, 0.99f), range_m);
  }
}

std::string random_weather(Random& random, vec3 near, const std::string& player) {
  const std::string who = random.chance(0.2f) ? fmt::format("for {} ", player) : "";
  const std::string how = random.chance(0.6f) ? fmt::format("fade {} ", random.between(0.3f, 3)) : "";
  const std::string start = "fog " + who + how;
  switch (random.below(10)) {
    case 0:
      return start + "none";
    case 1:
      return start +
             fmt::format("layer {} {}", near.y + random.between(-150, 150), random.between(0.01f, 0.2f));
    case 2:
      return start + fmt::format("bank {} {} {}",
                                 words_of(near + random_direction(random) * random.between(0, 500)),
                                 random.between(120, 400), random.between(0.02f, 0.5f));
    case 3:
      return random.chance(0.5f) ? start + "bank clear" : fmt::format("fog for {} reset", player);
    case 4:
      return start + fmt::format("clouds {} {}", random.below(33), random.between(0.02f, 0.5f));
    default:
      return start + random_fog_change(random);
  }
}

Terrain real_alps(const Map& /*map*/) {
  static const Terrain alps = generate_terrain({.seed = 1});
  return alps;
}

Terrain walled_bowl(const Map& /*map*/) {
  constexpr int cells = 256;
  std::vector<std::int16_t> heights;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const float out_m = glm::length(glm::vec2(column, row) * (world_size_m / cells) - world_edge_m);
      const auto ramp = [&](float from_m, float to_m) {
        return std::clamp((out_m - from_m) / (to_m - from_m), 0.0f, 1.0f);
      };
      const float height_m = 30 + 230 * ramp(250, 450) + 1140 * ramp(1100, 1300) - 1370 * ramp(2000, 2200);
      heights.push_back(static_cast<std::int16_t>(height_m / Terrain::height_step_m));
    }
  }
  return {cells, std::move(heights)};
}

ScratchFolder::ScratchFolder()
    : path_(
          (std::filesystem::temp_directory_path() / fmt::format("fogline-test-{:x}", std::random_device()()))
              .generic_string()) {
  if (!std::filesystem::create_directory(path_)) throw std::runtime_error("cannot make " + path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(const std::string& name, std::string_view text) const {
  if (const auto written = replace_file(path(name), text); !written)
    throw std::runtime_error(written.error());
  return path(name);
}

std::string ScratchFolder::read(const std::string& name) const {
  return read_text_file(path(name)).value_or("");
}

}  // namespace fogline
