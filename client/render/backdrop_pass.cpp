#include "client/render/backdrop_pass.hpp"

#include <cmath>
#include <numbers>

#include "client/render/lamps.hpp"

namespace fogline {
namespace {

constexpr int sectors = 24;
constexpr float least_open_range_m = 60;
constexpr float pi = std::numbers::pi_v<float>;

std::vector<glm::vec2> sea_rings() {
  std::vector<glm::vec2> rings{{0, 0}};
  for (int doubling = 0; doubling <= 12; ++doubling) rings.emplace_back(100 << doubling, 0);
  return rings;
}

// From overhead to underfoot, where it shows until the ground is ready.
std::vector<glm::vec2> sky_rings() {
  std::vector<glm::vec2> rings;
  for (int ring = 0; ring <= sectors / 2; ++ring) {
    const float angle = 2 * pi * static_cast<float>(ring) / sectors;
    rings.push_back(glm::vec2(ring % (sectors / 2) == 0 ? 0 : std::sin(angle), std::cos(angle)) *
                    sky_distance_m);
  }
  return rings;
}

}  // namespace

BackdropPass::Rings::Rings(std::span<const glm::vec2> radii_and_heights) {
  const auto corner = [&](std::size_t ring, int sector) {
    const float angle = 2 * pi * static_cast<float>(sector % sectors) / sectors;
    const glm::vec2 at = radii_and_heights[ring];
    return vec3(at.x * std::cos(angle), at.y, at.x * std::sin(angle));
  };
  std::vector<vec3> vertices;
  for (std::size_t ring = 0; ring + 1 < radii_and_heights.size(); ++ring) {
    for (int sector = 0; sector < sectors; ++sector) {
      const vec3 a = corner(ring, sector);
      const vec3 b = corner(ring, sector + 1);
      const vec3 c = corner(ring + 1, sector + 1);
      const vec3 d = corner(ring + 1, sector);
      vertices.insert(vertices.end(), {a, b, c, a, c, d});
      patches.push_back({min(min(a, b), min(c, d)), max(max(a, b), max(c, d))});
    }
  }
  mesh.set_vertices(vertices);
}

BackdropPass::BackdropPass(std::string& errors)
    : sea_program_("sea.glsl", errors),
      sky_program_("sky.glsl", errors),
      sea_(sea_rings()),
      sky_(sky_rings()) {}

int BackdropPass::draw_sea(const Frame& frame, std::span<const Lamp> lamps) {
  const vec3 eye = frame.camera.position;
  const vec3 below{eye.x, 0, eye.z};
  int triangles = 0;
  for (int patch = 0; patch < std::ssize(sea_.patches); ++patch) {
    const Box box{sea_.patches[patch].least + below, sea_.patches[patch].most + below};
    // Sea beyond the sky is fogged as the sky is, so it shows whenever the sky does.
    if (!(frame.shows_sky() ? frame.on_screen(box) && !frame.is_drowned(box) : frame.shows(box))) continue;
    sea_program_.use({frame.fog_before(box), lamps_reaching(lamps, box - frame.pilot),
                      box.distance_to(eye) < ripple_reach * frame.fine_grain_m,
                      box.distance_to(eye) >= frame.grain_m});
    triangles += sea_.mesh.draw_part(patch * 6, 6);
  }
  return triangles;
}

int BackdropPass::draw_sky(const Frame& frame) {
  if (!frame.shows_sky() && !frame.is_shaded()) return 0;
  const vec3 eye = frame.camera.position;
  int triangles = 0;
  for (int patch = 0; patch < std::ssize(sky_.patches); ++patch) {
    const Box& box = sky_.patches[patch];
    if (!frame.on_screen(Box{box.least + eye, box.most + eye})) continue;
    // The dome's flat patches sag a little inside the sphere that is fogged.
    const Ball bounds = box.bounds();
    RegionalFog fog =
        frame.fog_before(Ball{bounds.centre + frame.pilot, bounds.radius_m + 0.02f * sky_distance_m});
    fog.layer = frame.meets_layer(frame.pilot.y + box.least.y);
    // Under a shaded fog, the sun, stars and high clouds are left out where none of them can show.
    const bool open = frame.is_shaded() && box.most.y > 1 && frame.scene.fog.range_m > least_open_range_m;
    sky_program_.use({.fog = std::move(fog), .near = open});
    triangles += sky_.mesh.draw_part(patch * 6, 6);
  }
  return triangles;
}

}  // namespace fogline
