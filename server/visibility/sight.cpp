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
    const float gap_m = glm::distance(fog.banks[i].centre, eye) - fog.banks[i].radius_m - margin_m;
    if (gap_m < fog.range_m) banks_ |= 1U << i;
    if (gap_m < light_range_m_) banks_for_lights_ |= 1U << i;
  }
  if (is_regional()) hiding_depth_ = -std::log(fog.epsilon) + 0.001f;
}

// Each point of the real line is near the matching point of this one, so this one is measured in banks that
// are thinned by that much.
float Sight::least_bank_depth(const Line& line, std::uint32_t banks) const {
  const float per_m = 1 / line.length_m;
  const vec3 direction = (line.target - eye_) * per_m;
  const auto slack_at = [&](float m) {
    return mix(line.eye_slack_m, line.target_slack_m, clamp(m * per_m, 0.0f, 1.0f));
  };
  float depth = 0;
  for (; banks != 0; banks &= banks - 1) {
    const FogBank& bank = fog_.banks[std::countr_zero(banks)];
    const vec3 to_centre = bank.centre - eye_;
    const float along_m = dot(to_centre, direction);
    const vec3 aside = to_centre - direction * clamp(along_m, 0.0f, line.length_m);
    if (dot(aside, aside) >= bank.radius_m * bank.radius_m) continue;
    const float slack_m = std::max(slack_at(along_m - bank.radius_m), slack_at(along_m + bank.radius_m));
    if (slack_m < bank.radius_m) depth += bank_depth(thinned(bank, slack_m), eye_, direction, line.length_m);
  }
  return depth;
}

// False only if every line between the two ends, each moved within its slack, is fully fogged.
[[gnu::always_inline]] inline bool Sight::could_show(const Line& line, std::uint32_t banks,
                                                     float per_scale) const {
  const float shortest_m = line.length_m - line.eye_slack_m - line.target_slack_m;
  if (shortest_m <= 0) return true;
  float depth =
      layer_depth(fog_.layer, eye_.y + line.eye_slack_m, line.target.y + line.target_slack_m, shortest_m);
  if (banks != 0) depth += least_bank_depth(line, banks) * (shortest_m / line.length_m);
  // With no linear part the factor is one exponential, and comparing depths saves taking it.
  if (fog_.curve.ramp_weight == 0)
    return falloff_depth(fog_.curve, shortest_m * per_scale) + depth * per_scale <= hiding_depth_;
  return fog_factor(fog_.curve, shortest_m * per_scale, depth * per_scale, fog_.epsilon) > 0;
}

bool Sight::gets_through(const Body& body, float distance2, float body_margin_m) const {
  if (!is_regional()) return true;
  // What the margin holds beyond the entry margin is shared between the two ends.
  const float eye_slack = eye_slack_m + (body_margin_m - entry_margin_m(body)) / 2;
  Line line{body.position, std::sqrt(distance2), eye_slack, body.radius_m + body_margin_m - eye_slack};
  if (body.glows) [[unlikely]] {
    if (could_show(line, banks_for_lights_, 1 / fog_.light_scale)) return true;
    line.target_slack_m += light_reach_m;
  }
  return could_show(line, banks_, 1);
}

float fog_factor_of(const Body& body, vec3 eye, const FogField& fog) {
  if (body.serial == 0) return 0;
  return body.glows ? fog.glow_factor(eye, body.position) : fog.factor(eye, body.position);
}

}  // namespace fogline
