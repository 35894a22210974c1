#include "server/visibility/bank_list.hpp"

namespace fogline {
namespace {

// The fog that is left in a bank wherever a line may be moved by `slack_m`: a smaller and thinner bank.
FogBank thinned(const FogBank& bank, float per_radius_m, float slack_m) {
  const float radius_m = max(bank.radius_m - slack_m, 1e-3f);
  return {bank.centre, radius_m, bank.density * (radius_m * per_radius_m) * (radius_m * per_radius_m)};
}

// The depth from a bank's centre out to this share of its radius, if its radius and density are 1.
float radial_depth(float share) {
  const float inside = min(share, 1.0f);
  return inside - inside * inside * inside * (1.0f / 3);
}

}  // namespace

void BankList::add(const FogBank& bank, vec3 eye) {
  const std::size_t lane = count_++ % lanes;
  if (lane == 0) groups_.emplace_back();
  const vec3 to_centre = bank.centre - eye;
  Group& group = groups_.back();
  group.x[lane] = to_centre.x;
  group.y[lane] = to_centre.y;
  group.z[lane] = to_centre.z;
  group.eye_m[lane] = glm::length(to_centre);
  group.radius_m[lane] = bank.radius_m;
  group.per_radius_m[lane] = 1 / max(bank.radius_m, 1e-3f);
  group.density[lane] = bank.density;
}

// There are two bounds for each bank, and the better one counts.
//
// Each point of the real line is near the matching point of this one, so this one is measured in a bank that
// is thinned by that much. Where one end is deep in the bank, the way out to the other end is the better
// bound: no line between two distances from the centre passes through less of the bank than a radius does.
[[gnu::flatten]] FOGLINE_WIDE float BankList::least_depth(const SlackLine& line) const {
  const auto [direction, length_m, eye_slack_m, target_slack_m] = line;
  const float per_m = 1 / length_m;
  const float shortest_share = 1 - (eye_slack_m + target_slack_m) * per_m;
  const float slacker_way = target_slack_m > eye_slack_m ? 1 : -1;
  std::array<float, lanes> depths{};
  for (const Group& group : groups_) {
    for (std::size_t i = 0; i < lanes; ++i) {  // compilers vectorise this
      const FogBank bank{{group.x[i], group.y[i], group.z[i]}, group.radius_m[i], group.density[i]};
      const float per_radius_m = group.per_radius_m[i];
      const float slackest =
          clamp((dot(bank.centre, direction) + slacker_way * bank.radius_m) * per_m, 0.0f, 1.0f);
      const FogBank left = thinned(bank, per_radius_m, mix(eye_slack_m, target_slack_m, slackest));
      const float through = bank_depth(left, {}, direction, length_m) * shortest_share;

      const float eye_m = group.eye_m[i];
      const float target_m = glm::distance(bank.centre, direction * length_m);
      const float inner_m = min(eye_m + eye_slack_m, target_m + target_slack_m);
      const float outer_m = max(max(eye_m - eye_slack_m, target_m - target_slack_m), inner_m);
      const float outwards = bank.density * bank.radius_m *
                             (radial_depth(outer_m * per_radius_m) - radial_depth(inner_m * per_radius_m));
      depths[i] += max(through, outwards);
    }
  }
  static_assert(lanes == 8);
  return ((depths[0] + depths[4]) + (depths[2] + depths[6])) +
         ((depths[1] + depths[5]) + (depths[3] + depths[7]));
}

}  // namespace fogline
