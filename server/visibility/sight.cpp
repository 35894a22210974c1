#include "server/visibility/sight.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>

namespace fogline {

Sight::Sight(const Viewer& viewer, const Margin& margin, Scratch& scratch)
    : eye_(margin.eye(viewer.eye, viewer.velocity)),
      margin_(margin),
      occluder_(viewer.occluder),
      fog_(viewer.fog),
      light_range_m_(std::max(fog_.range_m * fog_.light_scale, fog_.range_m + light_reach_m)),
      hiding_depth_(-std::log(fog_.epsilon) + 0.001f),
      scratch_(scratch) {
  scratch.banks.clear();
  scratch.screens.clear();
  for (const FogBank& bank : fog_.banks) {
    if (glm::distance(bank.centre, eye_.centre) - bank.radius_m < range_m(true))
      scratch.banks.add(bank, eye_.centre);
  }
  has_weather_ = !scratch.banks.empty() || fog_.layer.density > 0;
}

std::size_t Sight::weather_hash() const {
  const auto hash_of = [](const auto* items, std::size_t count) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(items), count * sizeof *items});
  };
  const std::array parts{hash_of(fog_.banks.data(), fog_.banks.size()), hash_of(&fog_.layer, 1),
                         hash_of(&fog_.curve, 1), hash_of(&fog_.epsilon, 1), hash_of(&fog_.light_scale, 1)};
  return hash_of(parts.data(), parts.size());
}

bool Sight::keep_or_renew(Scope& scope) {
  const std::size_t weather = has_weather() ? weather_hash() : 0;
  trusts_weather_ = weather != 0 && weather == scope.weather;
  const float strayed_m = glm::distance(eye_.centre, scope.eye.centre);
  const bool kept = trusts_weather_ && strayed_m + eye_.radius_m <= scope.eye.radius_m;
  if (!kept) scope = {{eye_.centre, eye_.radius_m + 1.5f * margin_.sway_m()}, weather};
  roam_m_ = (kept ? strayed_m : 0) + scope.eye.radius_m - eye_.radius_m;
  return kept;
}

// False only if every line between the two ends, each moved within its slack, is fully fogged.
bool Sight::could_show(const SlackLine& line, float target_y, bool screened, float per_scale) const {
  const float shortest_m = line.length_m - line.eye_slack_m - line.target_slack_m;
  if (shortest_m <= 0) return true;
  float depth = fog_.layer.density > 0 ? layer_depth(fog_.layer, eye_.centre.y + line.eye_slack_m,
                                                     target_y + line.target_slack_m, shortest_m)
                                       : 0;
  // With no linear part the factor is one exponential, and comparing depths saves taking it.
  const bool is_exponential = fog_.curve.ramp_weight == 0;
  const float enough =
      hiding_depth_ - (is_exponential ? falloff_depth(fog_.curve, shortest_m * per_scale) : 0);
  if (depth * per_scale <= enough && !scratch_.banks.empty()) depth += scratch_.banks.least_depth(line);
  if (depth * per_scale <= enough && screened) depth += scratch_.screens.least_depth(line);
  return depth * per_scale <= enough && (is_exponential || fog_factor(fog_.curve, shortest_m * per_scale,
                                                                      depth * per_scale, fog_.epsilon) > 0);
}

bool Sight::some_line_gets_through(const Body& body, Test test, bool screened) const {
  // What the reach to stay holds beyond the reach to enter is shared between the two ends.
  const float more_m =
      test == Test::to_stay ? (reach_m(body, margin_, test) - reach_m(body, margin_, Test::to_enter)) / 2 : 0;
  const float length_m = std::max(glm::distance(body.position, eye_.centre), 1e-6f);
  SlackLine line{(body.position - eye_.centre) * (1 / length_m), length_m,
                 eye_.radius_m + (test == Test::lasting ? roam_m_ : more_m),
                 reach_m(body, margin_, test) - more_m};
  if (body.glows) {
    if (could_show(line, body.position.y, false, 1 / fog_.light_scale)) return true;
    if (!body.lights_ground) return false;
    line.target_slack_m += light_reach_m;
  }
  return could_show(line, body.position.y, screened, 1);
}

bool Sight::is_occluded(const Body& body, Test test, Ball& solid) const {
  if (occluder_ == nullptr || body.addressed) return false;
  const float more_m = test == Test::to_stay ? 0.75f * margin_.sway_m() : 0;
  return occluder_->hides({eye_.centre, camera().radius_m + more_m},
                          {body.position, outline_m(body) + more_m}, solid);
}

float fog_factor_of(const Body& body, vec3 eye, const FogField& fog) {
  if (body.serial == 0) return 0;
  return body.glows ? fog.glow_factor(eye, body.position) : fog.factor(eye, body.position);
}

}  // namespace fogline
