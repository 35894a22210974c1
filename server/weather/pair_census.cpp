#include "server/weather/pair_census.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace fogline {
namespace {

constexpr double wanted_hits = 100;
constexpr double most_samples = 65'536;
constexpr std::array weights{1.0, 0.7, 0.4};  // by pace: glows and shots take less time and memory than craft

}  // namespace

// Steps are even in the range's square root, which makes them fine where the fog is thick.
float PairCensus::step_of(float range_m) {
  return std::sqrt(std::clamp(range_m / sky_distance_m, 0.0f, 1.0f)) * steps;
}

PairCensus::PairCensus(std::span<const Watcher> watchers, std::span<const Body> bodies,
                       double pairs_of_interest, Random& random) {
  const double all_pairs = static_cast<double>(watchers.size()) * static_cast<double>(bodies.size());
  const int samples = static_cast<int>(
      std::ceil(std::min(wanted_hits * std::max(all_pairs / pairs_of_interest, 4.0), most_samples)));
  for (int sample = 0; sample < samples && all_pairs > 0; ++sample) {
    const Watcher& watcher = watchers[random.below(watchers.size())];
    const Body& body = bodies[random.below(bodies.size())];
    const float gap_m = glm::distance(watcher.eye, body.position) - body.radius_m;
    const float needed_m = body.glows ? std::min(gap_m / watcher.light_scale, gap_m - light_reach_m) : gap_m;
    if (body.serial == 0 || body.addressed || needed_m > watcher.wanted_range_m) continue;
    pairs_below_[std::min(static_cast<int>(step_of(needed_m)) + 1, steps)] +=
        all_pairs / samples * weights[static_cast<std::size_t>(body.pace)];
  }
  std::partial_sum(pairs_below_.begin(), pairs_below_.end(), pairs_below_.begin());
}

double PairCensus::pairs_within(float limit_m) const {
  const float step = step_of(limit_m);
  const int whole = std::min(static_cast<int>(step), steps - 1);
  return std::lerp(pairs_below_[whole], pairs_below_[whole + 1], static_cast<double>(step) - whole);
}

float PairCensus::limit_for(double pairs) const {
  const auto* const too_many = std::ranges::upper_bound(pairs_below_, pairs);
  if (too_many == pairs_below_.end()) return unlimited_m;
  const double part = (pairs - too_many[-1]) / (too_many[0] - too_many[-1]);
  const auto root =
      static_cast<float>((static_cast<double>(too_many - pairs_below_.begin() - 1) + part) / steps);
  return root * root * sky_distance_m;
}

}  // namespace fogline
