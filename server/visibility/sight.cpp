#include "server/visibility/sight.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <string_view>

#include "server/visibility/lanes.hpp"

namespace fogline {

Sight::Sight(const Viewer& viewer, const Margin& margin, Scratch& scratch)
    : eye_(margin.eye(viewer.eye, viewer.velocity)),
      margin_(margin),
      fog_(viewer.fog),
      ranges_m_{fog_.range_m + eye_.radius_m, fog_.range_m * fog_.light_scale + eye_.radius_m,
                std::max(fog_.range_m * fog_.light_scale, fog_.range_m + light_reach_m) + eye_.radius_m},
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

// Of a set of the scratch's lines, it leaves out only those for which every line between the two ends, each
// moved within its slack, is fully fogged.
[[gnu::always_inline]] inline std::uint32_t Sight::could_show(std::uint32_t set,
                                                              std::uint32_t screened) const {
  constexpr std::size_t together = 8;
  SlackLines& lines = scratch_.lines;
  const auto for_each_line = [&](auto visit) __attribute__((always_inline)) {
    for (std::size_t first = 0; first < static_cast<std::size_t>(std::bit_width(set)); first += together) {
      for (std::size_t i = 0; i < together; ++i) visit(first + i);  // compilers vectorise this
    }
  };
  const auto shortest_m = [&](std::size_t i) {
    return lines.length_m[i] - lines.eye_slack_m[i] - lines.target_slack_m[i];
  };
  // With no linear part the factor is one exponential, and comparing depths saves taking it.
  const bool is_exponential = fog_.curve.ramp_weight == 0;
  const auto not_yet_hidden = [&, curve = is_exponential ? fog_.curve : FogCurve{},
                               hiding_depth = hiding_depth_]() __attribute__((always_inline)) {
    std::uint32_t bits = 0;
    for_each_line([&](std::size_t i) {
      const float scale = scratch_.scale[i];
      const float enough = scale * (hiding_depth - falloff_depth(curve, shortest_m(i) / scale));
      bits |= (all_bits_if(lines.depth[i] <= enough) | all_bits_if(shortest_m(i) <= 0)) & lane_bits[i];
    });
    return bits;
  };

  lines.depth.fill(0);
  if (fog_.layer.density > 0) {
    for_each_line([&, layer = fog_.layer, eye_y = eye_.centre.y](std::size_t i) {
      lines.depth[i] = layer_depth(layer, eye_y + lines.eye_slack_m[i],
                                   scratch_.target_y[i] + lines.target_slack_m[i], shortest_m(i));
    });
    set &= not_yet_hidden();
  }
  if (!scratch_.banks.empty()) scratch_.banks.add_least_depths(lines, set);
  if ((set & screened) != 0) scratch_.screens.add_least_depths(lines, set & screened);
  set &= not_yet_hidden();
  for_each_bit(is_exponential ? 0 : set, [&](std::uint32_t i) {
    const float scale = scratch_.scale[i];
    if (shortest_m(i) > 0 &&
        fog_factor(fog_.curve, shortest_m(i) / scale, lines.depth[i] / scale, fog_.epsilon) == 0)
      set &= ~lane_bits[i];
  });
  return set;
}

[[gnu::flatten]] FOGLINE_WIDE std::uint32_t Sight::gets_through(std::span<const Body* const> bodies,
                                                                Test test) const {
  SlackLines& lines = scratch_.lines;
  std::uint32_t screened = 0;
  std::uint32_t shining = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body& body = *bodies[i];
    const float reach = reach_m(body, margin_, test);
    // What the reach to stay holds beyond the reach to enter is shared between the two ends.
    const float more_m = test == Test::to_stay ? (reach - reach_m(body, margin_, Test::to_enter)) / 2 : 0;
    const vec3 way = body.position - eye_.centre;
    const float length_m = std::max(glm::length(way), 1e-6f);
    const vec3 direction = way * (1 / length_m);
    lines.x[i] = direction.x;
    lines.y[i] = direction.y;
    lines.z[i] = direction.z;
    lines.length_m[i] = length_m;
    lines.eye_slack_m[i] = eye_.radius_m + (test == Test::lasting ? roam_m_ : more_m);
    lines.target_slack_m[i] = reach - more_m;
    scratch_.target_y[i] = body.position.y;
    scratch_.scale[i] = body.glows ? fog_.light_scale : 1;
    screened |= std::uint32_t{body.is_screened()} << i;
    shining |= std::uint32_t{body.shines()} << i;
  }
  const std::uint32_t shows =
      could_show(lowest_bits(bodies.size()), test != Test::lasting && has_screens() ? screened : 0);

  // A light whose glow is hidden may still light ground that is not.
  shining &= ~shows;
  if (shining == 0) return shows;
  for_each_bit(shining, [&](std::uint32_t i) {
    lines.target_slack_m[i] += light_reach_m;
    scratch_.scale[i] = 1;
  });
  return shows | could_show(shining, 0);
}

float fog_factor_of(const Body& body, vec3 eye, const FogField& fog) {
  if (body.serial == 0) return 0;
  return body.glows ? fog.glow_factor(eye, body.position) : fog.factor(eye, body.position);
}

}  // namespace fogline
