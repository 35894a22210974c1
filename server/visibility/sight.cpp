#include "server/visibility/sight.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fogline {
namespace {

// The fog that is left in a bank wherever a line may be moved by `slack_m`: a smaller and thinner bank.
FogBank thinned(const FogBank& bank, float slack_m) {
  const float radius_m = bank.radius_m - slack_m;
  return {bank.centre, radius_m, bank.density * radius_m * radius_m / (bank.radius_m * bank.radius_m)};
}

}  // namespace

Sight::Sight(vec3 eye, const FogField& fog)
    : eye_(eye),
      fog_(fog),
      light_range_m_(std::max(fog.range_m * fog.light_scale, fog.range_m + light_reach_m)) {
  static_assert(max_fog_banks <= 32);
  // Leaving a bank out can only send more.
  for (std::size_t i = 0; i < std::min(fog.banks.size(), max_fog_banks); ++i) {
    const FogBank& bank = fog.banks[i];
    if (glm::distance(bank.centre, eye) < light_range_m_ + margin_m + bank.radius_m) near_banks_ |= 1U << i;
  }
  regional_ = near_banks_ != 0 || fog.layer.density > 0;
}

bool Sight::shows_through_regions(const Body& body, float distance2, float body_margin_m) const {
  if (near_banks_ == 0 && std::min(eye_.y, body.position.y) >= fog_.layer.top_m) return true;
  // What the margin holds beyond the entry margin is shared between the two ends.
  const float eye_slack = eye_slack_m + (body_margin_m - entry_margin_m(body)) / 2;
  const float body_slack = body.radius_m + body_margin_m - eye_slack;
  const float distance_m = std::sqrt(distance2);
  if (!body.glows) return best_factor(body.position, distance_m, eye_slack, body_slack, 1) > 0;
  return best_factor(body.position, distance_m, eye_slack, body_slack, fog_.light_scale) > 0 ||
         best_factor(body.position, distance_m, eye_slack, body_slack + light_reach_m, 1) > 0;
}

// No line from within `eye_slack` of the eye to within `target_slack` of the target has a higher factor. Each
// point of such a line is near the matching point of this one, so this one is measured in fog thinned by that
// much.
float Sight::best_factor(vec3 target, float distance_m, float eye_slack, float target_slack,
                         float scale) const {
  const float shortest_m = distance_m - eye_slack - target_slack;
  if (shortest_m <= 0) return 1;
  float depth = layer_depth(fog_.layer, eye_.y + eye_slack, target.y + target_slack, shortest_m);

  const vec3 direction = (target - eye_) / distance_m;
  for (std::uint32_t banks = near_banks_; banks != 0; banks &= banks - 1) {
    const FogBank& bank = fog_.banks[std::countr_zero(banks)];
    const vec3 to_centre = bank.centre - eye_;
    const float along_m = dot(to_centre, direction);
    const vec3 aside = to_centre - direction * clamp(along_m, 0.0f, distance_m);
    if (dot(aside, aside) >= bank.radius_m * bank.radius_m) continue;
    const auto slack_at = [&](float m) {
      return mix(eye_slack, target_slack, clamp(m / distance_m, 0.0f, 1.0f));
    };
    const float slack_m = std::max(slack_at(along_m - bank.radius_m), slack_at(along_m + bank.radius_m));
    if (slack_m >= bank.radius_m) continue;
    depth += bank_depth(thinned(bank, slack_m), eye_, direction, distance_m) * (shortest_m / distance_m);
  }
  return fog_factor(fog_.curve, shortest_m / scale, depth / scale, fog_.epsilon);
}

float fog_factor_of(const Body& body, vec3 eye, const FogField& fog) {
  if (body.serial == 0) return 0;
  return body.glows ? fog.glow_factor(eye, body.position) : fog.factor(eye, body.position);
}

}  // namespace fogline
