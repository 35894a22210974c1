#include "server/visibility/sight.hpp"

#include <algorithm>
#include <cmath>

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

Sight::Sight(const Viewer& viewer, const Margin& margin, std::vector<FogBank>& banks)
    : eye_(margin.eye(viewer.eye, viewer.velocity)),
      margin_(margin),
      occluder_(viewer.occluder),
      fog_(viewer.fog),
      light_range_m_(std::max(fog_.range_m * fog_.light_scale, fog_.range_m + light_reach_m)) {
  banks.clear();
  const auto gather = [&](float from_m, float to_m) {
    for (const FogBank& bank : fog_.banks) {
      const float gap_m = glm::distance(bank.centre, eye_.centre) - bank.radius_m;
      if (gap_m >= from_m && gap_m < to_m) banks.push_back(bank);
    }
    return banks.size();
  };
  const std::size_t near_count = gather(-INFINITY, range_m(false));
  gather(range_m(false), range_m(true));
  banks_ = banks;
  near_banks_ = banks_.first(near_count);
  hiding_depth_ = -std::log(fog_.epsilon) + 0.001f;
}

bool Sight::is_in_range(const Body& body, Test test) const {
  const vec3 apart = body.position - eye_.centre;
  const float limit_m = range_m(body.glows, body.lights_ground) + reach_m(body, margin_, test);
  return body.addressed || dot(apart, apart) <= limit_m * limit_m;
}

// Each point of the real line is near the matching point of this one, so this one is measured in banks that
// are thinned by that much. Where one end is deep in a bank, the way out to the other end is a better bound.
float Sight::least_bank_depth(const Line& line, std::span<const FogBank> banks) const {
  const float per_m = 1 / line.length_m;
  const vec3 direction = (line.target - eye_.centre) * per_m;
  const auto slack_at = [&](float m) {
    return mix(line.eye_slack_m, line.target_slack_m, clamp(m * per_m, 0.0f, 1.0f));
  };
  const float shortest_share = 1 - (line.eye_slack_m + line.target_slack_m) * per_m;
  float depth = 0;
  for (const FogBank& bank : banks) {
    const vec3 to_centre = bank.centre - eye_.centre;
    const float along_m = dot(to_centre, direction);
    const vec3 aside = to_centre - direction * clamp(along_m, 0.0f, line.length_m);
    if (dot(aside, aside) >= bank.radius_m * bank.radius_m) continue;
    const float slack_m = std::max(slack_at(along_m - bank.radius_m), slack_at(along_m + bank.radius_m));
    const float along_line =
        slack_m < bank.radius_m
            ? bank_depth(thinned(bank, slack_m), eye_.centre, direction, line.length_m) * shortest_share
            : 0;
    const float eye_m = glm::length(to_centre);
    const float target_m = glm::distance(bank.centre, line.target);
    const float slacks_m = line.eye_slack_m + line.target_slack_m;
    const float inwards = eye_m > target_m + slacks_m
                              ? radial_depth(bank, target_m + line.target_slack_m, eye_m - line.eye_slack_m)
                              : 0;
    const float outwards = target_m > eye_m + slacks_m
                               ? radial_depth(bank, eye_m + line.eye_slack_m, target_m - line.target_slack_m)
                               : 0;
    depth += std::max({along_line, inwards, outwards});
  }
  return depth;
}

// False only if every line between the two ends, each moved within its slack, is fully fogged.
[[gnu::always_inline]] inline bool Sight::could_show(const Line& line, std::span<const FogBank> banks,
                                                     std::span<const FogBank> screens,
                                                     float per_scale) const {
  const float shortest_m = line.length_m - line.eye_slack_m - line.target_slack_m;
  if (shortest_m <= 0) return true;
  float depth = layer_depth(fog_.layer, eye_.centre.y + line.eye_slack_m, line.target.y + line.target_slack_m,
                            shortest_m);
  if (!banks.empty()) depth += least_bank_depth(line, banks);
  if (!screens.empty()) depth += least_bank_depth(line, screens);
  // With no linear part the factor is one exponential, and comparing depths saves taking it.
  if (fog_.curve.ramp_weight == 0)
    return falloff_depth(fog_.curve, shortest_m * per_scale) + depth * per_scale <= hiding_depth_;
  return fog_factor(fog_.curve, shortest_m * per_scale, depth * per_scale, fog_.epsilon) > 0;
}

bool Sight::gets_through(const Body& body, Test test) const {
  if (!is_regional() || body.addressed) return true;
  // What the reach to stay holds beyond the reach to enter is shared between the two ends.
  const float entry_m = reach_m(body, margin_, Test::to_enter);
  const float more_m = (reach_m(body, margin_, test) - entry_m) / 2;
  Line line{body.position, glm::distance(body.position, eye_.centre), eye_.radius_m + more_m,
            entry_m + more_m};
  if (body.glows) [[unlikely]] {
    if (could_show(line, banks_, {}, 1 / fog_.light_scale)) return true;
    if (!body.lights_ground) return false;
    line.target_slack_m += light_reach_m;
  }
  return could_show(line, near_banks_, screens_, 1);
}

// Fog is measured from the eye, but walls hide things from the camera.
bool Sight::is_occluded(const Body& body, Test test, Occluder::Hint& hint) const {
  if (occluder_ == nullptr || body.addressed) return false;
  const float more_m = test == Test::to_stay ? 0.75f * margin_.sway_m() : 0;
  const float body_m = reach_m(body, margin_, Test::to_enter) + (body.shines() ? light_reach_m : 0);
  return occluder_->hides({eye_.centre, eye_.radius_m + margin_.camera_reach_m() + more_m},
                          {body.position, body_m + more_m}, hint);
}

float fog_factor_of(const Body& body, vec3 eye, const FogField& fog) {
  if (body.serial == 0) return 0;
  return body.glows ? fog.glow_factor(eye, body.position) : fog.factor(eye, body.position);
}

}  // namespace fogline
