#include "client/render/drawn_banks.hpp"

#include <algorithm>
#include <array>

#include "client/core/hiding.hpp"

namespace fogline {
namespace {

constexpr float cloud_reach = 1.5f;  // as a multiple of the radius
constexpr float tallest_lumps_m = 105;
// A few points say little about a larger marker, whose shader sums the banks at every pixel.
constexpr float largest_sampled_m = 60;

// Tries the nearest point of a ball, and points round its outline.
bool any_point_shows(const FogField& fog, vec3 pilot, vec3 centre, float radius_m) {
  const float distance_m = glm::distance(pilot, centre);
  if (distance_m <= radius_m) return true;
  const vec3 back = (pilot - centre) / distance_m;
  const vec3 side = glm::normalize(glm::cross(back, std::abs(back.y) < 0.9f ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  const vec3 up = glm::cross(side, back);
  constexpr float half = 0.7071f;
  return std::ranges::any_of(std::array{back, up, side, -side, -up, (back + up) * half}, [&](vec3 direction) {
    return fog.factor(pilot, centre + direction * radius_m) > 0;
  });
}

}  // namespace

std::vector<DrawnBank> choose_banks(const Scene& scene, vec3 camera) {
  const vec3 pilot = scene.own.position;
  std::vector<DrawnBank> chosen;
  const auto reach_of = [&](const FogBank& bank, float share) {
    return bank.radius_m + scene.fog.shading * std::min(bank.radius_m * (share - 1), tallest_lumps_m);
  };
  for (const FogBank& bank : scene.fog.banks) {
    if (bank.density > 0) chosen.push_back({bank, reach_of(bank, cloud_reach), true});
  }

  FogField weather = scene.fog;
  weather.smoke.clear();
  const std::size_t most = chosen.size() + max_drawn_smoke;
  for (const FogBank& smoke : scene.fog.smoke) {
    if (chosen.size() == most) break;
    const float reach_m = reach_of(smoke, smoke_lump_share);
    const SceneEntity ball{.look = {.kind = Kind::marker, .radius_m = reach_m}, .position = smoke.centre};
    if (smoke.density > 0 && any_point_shows(weather, pilot, smoke.centre, reach_m) &&
        !hills_hide(scene.terrain.get(), camera, ball)) {
      chosen.push_back({smoke, reach_m, false});
    }
  }
  return chosen;
}

bool banks_hide(const FogField& fog, vec3 pilot, const SceneEntity& entity) {
  const KindTraits& kind = traits(entity.look.kind);
  if ((fog.banks.empty() && fog.smoke.empty()) || kind.glows || kind.tracer) return false;
  if (entity.look.radius_m > largest_sampled_m && fog.banks.size() + fog.smoke.size() <= max_drawn_smoke)
    return false;
  return !any_point_shows(fog, pilot, entity.position, entity.look.radius_m);
}

}  // namespace fogline
