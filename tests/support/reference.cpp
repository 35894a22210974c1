#include "tests/support/reference.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {
namespace {

// As the manual gives them.
constexpr float margin_behind_m = 54;
constexpr float margin_ahead_m = 100;

float least_density_within(float reach_m, vec3 point, const Fog& fog) {
  float density =
      fog.layer.density * std::clamp((fog.layer.top_m - point.y - reach_m) / layer_edge_m, 0.0f, 1.0f);
  for (const FogBank& bank : fog.banks) {
    const float out = (glm::distance(point, bank.centre) + reach_m) / bank.radius_m;
    density += bank.density * std::max(1 - out * out, 0.0f);
  }
  return density;
}

}  // namespace

float reference_range_m(const Fog& fog) {
  const double depth = std::log(1 / static_cast<double>(fog.epsilon));
  switch (fog.type) {
    case FogType::exp:
      return static_cast<float>(depth / fog.density);
    case FogType::exp2:
      return static_cast<float>(std::sqrt(depth) / fog.density);
    case FogType::linear:
      return fog.end_m - fog.epsilon * (fog.end_m - fog.start_m);
    default:
      return unlimited_m;
  }
}

float brightest_factor(const Body& body, vec3 eye, const FogField& fog, const Terrain* terrain) {
  const float radius_m = body.shines() ? light_reach_m : body.radius_m;
  const float distance_m = glm::distance(eye, body.position);
  if (distance_m <= radius_m) return 1;
  float brightest = 0;
  const auto consider = [&](vec3 point, float factor) {
    if (factor <= brightest) return;
    if (terrain == nullptr || !terrain->blocks(eye + vec3(0, camera_reach_m, 0), point)) brightest = factor;
  };
  if (body.glows) consider(body.position, fog.glow_factor(eye, body.position));
  if (distance_m - radius_m > fog.range_m + 1) return brightest;
  for (const vec3 direction : {(eye - body.position) / distance_m, vec3(0), vec3(1, 0, 0), vec3(-1, 0, 0),
                               vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
    const vec3 point = body.position + direction * radius_m;
    consider(point, fog.factor(eye, point));
  }
  return brightest;
}

// It walks the line, and takes the thinnest fog within twice the margin of each step.
bool is_deep_in_fog(const Body& body, vec3 eye, const Fog& fog) {
  if (fog.layer.density == 0 && fog.banks.empty()) return false;
  constexpr int steps = 24;
  const float slack_m = margin_ahead_m + body.radius_m + (body.shines() ? light_reach_m : 0);
  float depth = 0;
  const float step_m = (glm::distance(eye, body.position) - 2 * slack_m) / steps;
  for (int step = 0; step < steps && step_m > 0; ++step) {
    const vec3 point = mix(eye, body.position, (static_cast<float>(step) + 0.5f) / steps);
    depth += step_m * least_density_within(2 * slack_m, point, fog);
  }
  return depth / (body.glows ? fog.light_scale : 1) > 2 * -std::log(fog.epsilon);
}

std::string leak_in_view(Match& match, Seat& seat) {
  if (!match.server.world.find_pilot(seat.session().welcome().name)) return {};
  const Pilot& pilot = match.player(seat).viewpoint();
  if (&pilot != &match.pilot(seat) && match.pilot(seat).alive())
    return "a pilot who is flying has another's view";
  const vec3 eye = pilot.craft.position_m();
  const Fog& fog = match.server.weather.published(pilot.id)->fog;
  const float range_m = reference_range_m(fog);
  const Entities& entities = match.server.world.entities();
  const Viewshed& view = match.player(seat).view;
  for (Viewshed::Id id = 0; id < view.sightings().size(); ++id) {
    const Viewshed::Sighting& sighting = view.sightings()[id];
    if (!sighting.in_view()) continue;
    // What the wire says of it counts, not what the gate was told.
    const Look& look = entities.looks()[sighting.body];
    const Body body{.position = entities.motions()[sighting.body].position_m(),
                    .radius_m = look.radius_m,
                    .glows = traits(look.kind).glows,
                    .lights_ground = look.kind == Kind::light};
    if (entities.bodies()[sighting.body].serial == 0) return "something that has gone is sent";

    if (look.kind == Kind::blip) {
      if (std::ranges::count(pilot.blips, sighting.body) == 0) return "somebody else's blip is sent";
      continue;
    }

    const float distance_m = glm::distance(body.position, eye);
    const vec3 velocity = pilot.craft.velocity_mps();
    const float closing_mps = dot(velocity, body.position - eye) / std::max(distance_m, 1.0f);
    const float margin = std::lerp(margin_behind_m, margin_ahead_m,
                                   (closing_mps + glm::length(velocity)) / (2 * boost_speed_mps));
    const float reach_m =
        std::max(range_m * (body.glows ? fog.light_scale : 1), range_m + (body.shines() ? light_reach_m : 0));
    if (distance_m > (reach_m + body.radius_m + margin + 2) * 1.00001f ||
        (!view.is_crowded() && is_deep_in_fog(body, eye, fog)))
      return fmt::format("a hidden {} {} m away is sent, with a range of {} m", traits(look.kind).name,
                         distance_m, range_m);
  }
  return {};
}

}  // namespace fogline
