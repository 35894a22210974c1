#include "server/visibility/bank_list.hpp"

#include <algorithm>
#include <bit>

#include "server/visibility/lanes.hpp"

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

// There are two bounds for a bank that a line crosses, and the better one counts.
//
// Each point of the real line is near the matching point of this one, so this one is measured in a bank that
// is thinned by that much. Where one end is deep in the bank, the way out to the other end is the better
// bound: no line between two distances from the centre passes through less of the bank than a radius does.
[[gnu::always_inline]] inline float least_depth(const FogBank& bank, vec3 direction, float length_m,
                                                float eye_slack_m, float target_slack_m) {
  const float per_m = 1 / length_m;
  const float per_radius_m = 1 / bank.radius_m;
  const float slacker_way_m = target_slack_m > eye_slack_m ? bank.radius_m : -bank.radius_m;
  const float slackest = clamp((dot(bank.centre, direction) + slacker_way_m) * per_m, 0.0f, 1.0f);
  const FogBank left = thinned(bank, per_radius_m, mix(eye_slack_m, target_slack_m, slackest));
  const float through =
      bank_depth(left, {}, direction, length_m) * (1 - (eye_slack_m + target_slack_m) * per_m);

  const float eye_m = glm::length(bank.centre);
  const float target_m = glm::distance(bank.centre, direction * length_m);
  const float inner_m = min(eye_m + eye_slack_m, target_m + target_slack_m);
  const float outer_m = max(max(eye_m - eye_slack_m, target_m - target_slack_m), inner_m);
  const float outwards = bank.density * bank.radius_m *
                         (radial_depth(outer_m * per_radius_m) - radial_depth(inner_m * per_radius_m));
  return max(through, outwards);
}

}  // namespace

// Pairs of a line and a bank that it crosses, which are measured several at a time.
struct BankList::Crossings {
  static constexpr std::size_t together = 8;
  static constexpr std::size_t most = 4 * lanes;
  struct Pair {
    std::uint32_t line, bank;
  };

  std::array<Pair, most + together> pairs;
  std::size_t count = 0;

  // How many banks a line crosses cannot be foreseen, so the first few are always written.
  [[gnu::always_inline]] void add(std::uint32_t line, std::uint32_t banks) {
    constexpr std::size_t few = 4;
    Pair* next = &pairs[count];
    count += std::popcount(banks);
    do {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < few; ++i, banks &= banks - 1)
        *next++ = {line, static_cast<std::uint32_t>(std::countr_zero(banks))};
    } while (banks != 0);
  }

  [[gnu::always_inline]] void measure(const Group& group, SlackLines& lines) {
    using Lanes = std::array<float, together>;
    std::array<float, most> depths;
    std::fill_n(&pairs[count], together, pairs[0]);
    for (std::size_t first = 0; first < count; first += together) {
      const auto of_lines = [&](const SlackLines::Lanes& values) __attribute__((always_inline)) {
        Lanes picked;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < together; ++i) picked[i] = values[pairs[first + i].line];
        return picked;
      };
      const auto of_banks = [&](const Group::Lanes& values) __attribute__((always_inline)) {
        Lanes picked;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < together; ++i) picked[i] = values[pairs[first + i].bank];
        return picked;
      };
      const std::array line{of_lines(lines.x),           of_lines(lines.y),
                            of_lines(lines.z),           of_lines(lines.length_m),
                            of_lines(lines.eye_slack_m), of_lines(lines.target_slack_m)};
      const std::array bank{of_banks(group.x), of_banks(group.y), of_banks(group.z), of_banks(group.radius_m),
                            of_banks(group.density)};
      for (std::size_t i = 0; i < together; ++i) {  // compilers vectorise this
        depths[first + i] =
            least_depth({{bank[0][i], bank[1][i], bank[2][i]}, bank[3][i], bank[4][i]},
                        {line[0][i], line[1][i], line[2][i]}, line[3][i], line[4][i], line[5][i]);
      }
    }
    for (std::size_t i = 0; i < count; ++i) lines.depth[pairs[i].line] += depths[i];
    count = 0;
  }
};

void BankList::add(const FogBank& bank, vec3 eye) {
  const std::size_t lane = count_++ % lanes;
  if (count_ > groups_.size() * lanes) groups_.emplace_back();
  const vec3 to_centre = bank.centre - eye;
  const float eye_m = glm::length(to_centre);
  const float tangent2 = (eye_m - bank.radius_m) * (eye_m + bank.radius_m);
  Group& group = groups_[(count_ - 1) / lanes];
  group.x[lane] = to_centre.x;
  group.y[lane] = to_centre.y;
  group.z[lane] = to_centre.z;
  group.tangent_m[lane] = tangent2 > 0 ? sqrt(tangent2) : -2 * bank.radius_m;
  group.nearest_m[lane] = eye_m - bank.radius_m;
  group.radius_m[lane] = max(bank.radius_m, 1e-3f);
  group.density[lane] = bank.density;
}

// A bit for each bank that the line itself may pass through. Neither bound counts any other.
template <std::size_t Lanes>
[[gnu::always_inline]] inline std::uint32_t BankList::crossed_in(const Group& group, vec3 direction,
                                                                 float length_m) {
  std::uint32_t crossed = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < Lanes; ++i) {  // compilers vectorise this
    const float along_m = dot(vec3(group.x[i], group.y[i], group.z[i]), direction);
    crossed |=
        all_bits_if(along_m > group.tangent_m[i]) & all_bits_if(length_m > group.nearest_m[i]) & lane_bits[i];
  }
  return crossed;
}

// Each line's depths are summed in the order of the banks, so no line has a say in another's rounding.
[[gnu::flatten]] FOGLINE_WIDE void BankList::add_least_depths(SlackLines& lines, std::uint32_t set) const {
  Crossings crossings;
  for (std::size_t first = 0; first < count_; first += lanes) {
    const Group& group = groups_[first / lanes];
    const std::uint32_t in_use = lowest_bits(std::min(count_ - first, lanes));
    for (std::uint32_t left = set; left != 0;) {
      const std::uint32_t i = std::countr_zero(left);
      left &= left - 1;
      const vec3 direction(lines.x[i], lines.y[i], lines.z[i]);
      const std::uint32_t crossed = count_ - first > lanes / 2
                                        ? crossed_in<lanes>(group, direction, lines.length_m[i])
                                        : crossed_in<lanes / 2>(group, direction, lines.length_m[i]);
      crossings.add(i, crossed & in_use);
      if (crossings.count > (left != 0 ? Crossings::most - lanes : 0)) crossings.measure(group, lines);
    }
  }
}

}  // namespace fogline
