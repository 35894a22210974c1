#include "server/visibility/sight.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>

namespace fogline {
namespace {

// The fog that is left in a bank wherever a line may be moved by `slack_m`: a smaller and thinner bank.
FogBank thinned(const FogBank& bank, float slack_m) {
  const float radius_m = bank.radius_m - slack_m;
  return {bank.centre, radius_m, bank.density * radius_m * radius_m / (bank.radius_m * bank.radius_m)};
}

// No line between two distances from a bank's centre passes through less of it than a radius does.
float radial_depth(const FogBank& bank, float inner_m, float outer_m) {
  const auto from_centre = [&](float m) {
    const float share = std::min(m / bank.radius_m, 1.0f);
    return share - share * share * share / 3;
  };
  return bank.density * bank.radius_m * (from_centre(outer_m) - from_centre(inner_m));
}

}  // namespace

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

// Each point of the real line is near the matching point of this one, so this one is measured in a bank that
// is thinned by that much. Where one end is deep in the bank, the way out to the other end is a better bound.
[[gnu::always_inline]] inline float Sight::least_depth(const Line& line, vec3 direction,
                                                       const FogBank& bank) const {
  const float per_m = 1 / line.length_m;
  const auto slack_at = [&](float m) {
    return mix(line.eye_slack_m, line.target_slack_m, clamp(m * per_m, 0.0f, 1.0f));
  };
  const vec3 to_centre = bank.centre - eye_.centre;
  const float along_m = dot(to_centre, direction);
  const float slack_m = std::max(slack_at(along_m - bank.radius_m), slack_at(along_m + bank.radius_m));
  const float slacks_m = line.eye_slack_m + line.target_slack_m;
  const float depth =
      slack_m < bank.radius_m
          ? bank_depth(thinned(bank, slack_m), eye_.centre, direction, line.length_m) * (1 - slacks_m * per_m)
          : 0;

  const float eye2 = dot(to_centre, to_centre);
  const float target2 = dot(bank.centre - line.target, bank.centre - line.target);
  if (std::min(eye2, target2) >= bank.radius_m * bank.radius_m) return depth;
  const float inner_m =
      eye2 < target2 ? std::sqrt(eye2) + line.eye_slack_m : std::sqrt(target2) + line.target_slack_m;
  const float outer_m =
      eye2 < target2 ? std::sqrt(target2) - line.target_slack_m : std::sqrt(eye2) - line.eye_slack_m;
  return inner_m < outer_m ? std::max(depth, radial_depth(bank, inner_m, outer_m)) : depth;
}

// False only if every line between the two ends, each moved within its slack, is fully fogged.
[[gnu::flatten]] FOGLINE_WIDE bool Sight::could_show(const Line& line, bool screened, float per_scale) const {
  const float shortest_m = line.length_m - line.eye_slack_m - line.target_slack_m;
  if (shortest_m <= 0) return true;
  float depth = fog_.layer.density > 0 ? layer_depth(fog_.layer, eye_.centre.y + line.eye_slack_m,
                                                     line.target.y + line.target_slack_m, shortest_m)
                                       : 0;
  // With no linear part the factor is one exponential, and comparing depths saves taking it.
  const bool is_exponential = fog_.curve.ramp_weight == 0;
  const float enough =
      (hiding_depth_ - (is_exponential ? falloff_depth(fog_.curve, shortest_m * per_scale) : 0)) / per_scale;
  const vec3 direction = (line.target - eye_.centre) * (1 / line.length_m);
  const auto add = [&](const FogBank& bank) {
    depth += least_depth(line, direction, bank);
    return depth <= enough;
  };
  if (depth <= enough) scratch_.banks.cross(direction, line.length_m, add);
  if (depth <= enough && screened) scratch_.screens.cross(direction, line.length_m, add);
  return depth <= enough && (is_exponential || fog_factor(fog_.curve, shortest_m * per_scale,
                                                          depth * per_scale, fog_.epsilon) > 0);
}

bool Sight::some_line_gets_through(const Body& body, Test test, bool screened) const {
  // What the reach to stay holds beyond the reach to enter is shared between the two ends.
  const float more_m =
      test == Test::to_stay ? (reach_m(body, margin_, test) - reach_m(body, margin_, Test::to_enter)) / 2 : 0;
  Line line{body.position, glm::distance(body.position, eye_.centre),
            eye_.radius_m + (test == Test::lasting ? roam_m_ : more_m),
            reach_m(body, margin_, test) - more_m};
  if (body.glows) {
    if (could_show(line, false, 1 / fog_.light_scale)) return true;
    if (!body.lights_ground) return false;
    line.target_slack_m += light_reach_m;
  }
  return could_show(line, screened, 1);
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
