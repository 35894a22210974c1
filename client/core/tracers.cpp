#include "client/core/tracers.hpp"

#include <algorithm>

#include "client/core/hiding.hpp"

namespace fogline {
namespace {

constexpr float life_s = 1.5f;

// It flies on through a craft that is hidden, or its end would tell of the craft.
bool is_stopped(const Scene& scene, vec3 from, vec3 to) {
  return scene.terrain->blocks(from, to) ||
         std::ranges::any_of(scene.entities, [&](const SceneEntity& entity) {
           return entity.look.kind == Kind::craft &&
                  time_of_hit(from - entity.position, to - entity.position) <= 1 &&
                  !fog_hides(scene.fog, scene.own.position, entity) && !hills_hide(scene, entity);
         });
}

}  // namespace

void Tracers::fire(const Craft& from, double time_s) {
  tracers_.push_back({++fired_ | first_own_key, from.position_m(), from.forward() * shot_speed_mps, time_s,
                      from.position_m()});
}

void Tracers::add_to(Scene& scene, double time_s) {
  std::vector<Tracer> flying;
  for (Tracer tracer : tracers_) {
    const float age_s = std::max(static_cast<float>(time_s - tracer.fired_s), 0.0f);
    if (age_s > life_s) continue;
    const vec3 from = std::exchange(tracer.position, tracer.origin + tracer.velocity * age_s);
    scene.entities.push_back({.key = tracer.key,
                              .look = Look::of(Kind::shot),
                              .position = tracer.position,
                              .velocity = tracer.velocity,
                              .own = true});
    if (!is_stopped(scene, from, tracer.position)) flying.push_back(tracer);
  }
  tracers_ = std::move(flying);
}

}  // namespace fogline
