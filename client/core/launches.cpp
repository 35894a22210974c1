#include "client/core/launches.hpp"

#include <algorithm>

#include "client/core/tracers.hpp"

namespace fogline {
namespace {

constexpr std::uint32_t first_launch_key = first_own_key | first_own_key >> 1;
constexpr double most_lateness_s = 0.3;  // of the real one; after that the server must have refused it
constexpr float most_error_m = 45;
constexpr float catching_up_s = 1.5f;

}  // namespace

void Launches::add(Tool tool, const Craft& from, double time_s) {
  const bool is_flare = tool == Tool::flare;
  const vec3 velocity = from.forward() * (is_flare ? flare_speed_mps : missile_speed_mps);
  launches_.push_back(
      {{.key = ++made_ | first_launch_key,
        .look = is_flare ? Look{Kind::light, light_radius_m, flare_color} : Look::of(Kind::missile),
        .position = from.position_m(),
        .velocity = velocity,
        .own = true},
       from.position_m(),
       velocity,
       time_s});
}

// Nothing on the wire says whose it is, so it is known by where it is and which way it is going.
bool Launches::is_real(const Launch& launch, const SceneEntity& entity, double others_time_s) {
  const auto age_s = static_cast<float>(others_time_s - launch.launched_s);
  return !entity.own && age_s >= 0 && entity.look == launch.stand_in.look &&
         glm::distance(entity.position, launch.origin + launch.first_velocity * age_s) < most_error_m &&
         dot(entity.velocity, launch.first_velocity) >
             0.6f * dot(launch.first_velocity, launch.first_velocity);
}

// Returns false once there is nothing left to show.
bool Launches::show(Launch& launch, Scene& scene, double own_time_s, double others_time_s) {
  SceneEntity& stand_in = launch.stand_in;
  const auto real = std::ranges::find_if(scene.entities, [&](const SceneEntity& entity) {
    return launch.real_key ? entity.key == *launch.real_key : is_real(launch, entity, others_time_s);
  });
  if (!launch.real_key) {
    const auto step_s = static_cast<float>(std::max(own_time_s - launch.launched_s - launch.flown_s, 0.0));
    launch.flown_s += step_s;
    if (stand_in.look.kind == Kind::light)
      stand_in.velocity = slowed_flare(stand_in.velocity, std::min(step_s, 1.0f));
    stand_in.position += stand_in.velocity * step_s;
  }
  if (real == scene.entities.end()) {
    if (launch.real_key || others_time_s > launch.launched_s + most_lateness_s) return false;
    if (!scene.terrain->blocks(launch.origin, stand_in.position)) scene.entities.push_back(stand_in);
    return true;
  }
  if (!launch.real_key) {
    launch.real_key = real->key;
    launch.lead = stand_in.position - real->position;
    launch.met_s = own_time_s;
  }
  const float ahead = std::max(1 - static_cast<float>(own_time_s - launch.met_s) / catching_up_s, 0.0f);
  real->position += launch.lead * ahead;
  real->key = stand_in.key;
  real->opacity = 1;
  real->own = true;
  return true;
}

void Launches::add_to(Scene& scene, double own_time_s, double others_time_s) {
  std::vector<Launch> flying;
  for (Launch& launch : launches_) {
    if (show(launch, scene, own_time_s, others_time_s)) flying.push_back(std::move(launch));
  }
  launches_ = std::move(flying);
}

}  // namespace fogline
