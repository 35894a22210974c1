#include "server/world/senses.hpp"

#include <cmath>
#include <utility>

namespace fogline {

void Senses::set_smoke(std::vector<FogBank> smoke) {
  smoke_ = std::move(smoke);
  std::vector<Grid::Ball> balls;
  balls.reserve(smoke_.size());
  for (std::uint32_t i = 0; i < smoke_.size(); ++i)
    balls.push_back({smoke_[i].centre, smoke_[i].radius_m, i});
  smoke_grid_.build(balls);
}

float Senses::factor(PilotId whose_fog, vec3 eye, const Body& body) const {
  const FogField& fog = air_.fog_of(whose_fog);
  const float unsmoked = fog_factor_of(body, eye, fog);
  if (unsmoked == 0 || body.glows) return unsmoked;
  const float distance_m = glm::distance(eye, body.position);
  const vec3 direction = (body.position - eye) / std::max(distance_m, 1e-6f);
  double depth = 0;  // wide enough that the grid's order cannot change it
  smoke_grid_.find((eye + body.position) / 2.0f, distance_m / 2,
                   [&](std::uint32_t i) { depth += bank_depth(smoke_[i], eye, direction, distance_m); });
  const float smoked = unsmoked * std::exp(static_cast<float>(-depth));
  return smoked < fog.epsilon ? 0 : smoked;
}

}  // namespace fogline
