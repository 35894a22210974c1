#include "client/render/contrails.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "client/render/craft_model.hpp"
#include "common/world/noise.hpp"

namespace fogline {
namespace {

constexpr float life_s = 2.4f;
constexpr double spacing_s = 0.12;
constexpr float furthest_m = 1'500;
constexpr std::int64_t own_key = -1;

// The nearest few of the craft that the pilot can see.
std::vector<Sighted> trailing_craft(const Frame& frame) {
  std::vector<Sighted> craft;
  const float reach_m = std::min(furthest_m, frame.scene.fog.range_m);
  for (const SceneEntity& entity : frame.entities()) {
    if (drawn_as(entity) != Drawn::craft) continue;
    const float distance_m = glm::distance(entity.position, frame.pilot);
    if (distance_m < reach_m) craft.push_back({&entity, distance_m});
  }
  sort_by_distance(craft);
  std::vector<Sighted> seen;
  for (const Sighted& candidate : craft) {
    if (std::ssize(seen) == frame.detail.contrails) break;
    if (frame.scene.fog.factor(frame.pilot, candidate.entity->position) > 0) seen.push_back(candidate);
  }
  return seen;
}

}  // namespace

void Contrails::lay(const Frame& frame) {
  const Scene& scene = frame.scene;
  for (Trail& trail : trails_) {
    auto& points = trail.points;
    if (points.back().time_s > scene.time_s) points.clear();
    while (!points.empty() && scene.time_s - points.front().time_s > life_s + 2 * spacing_s)
      points.pop_front();
  }
  std::erase_if(trails_, [](const Trail& trail) { return trail.points.empty(); });

  std::map<std::int64_t, Trail*> growing;
  for (Trail& trail : trails_) {
    if (std::exchange(trail.growing, false)) growing[trail.key] = &trail;
  }
  const auto trail_of = [&](std::int64_t key) -> Trail& {
    const auto found = growing.find(key);
    return found != growing.end() ? *found->second : trails_.emplace_back(Trail{.key = key});
  };
  if (scene.alive) extend(trail_of(own_key), scene.own, scene.time_s);
  for (const Sighted& craft : trailing_craft(frame))
    extend(trail_of(craft.entity->key), *craft.entity, scene.time_s);
}

void Contrails::extend(Trail& trail, const SceneEntity& craft, double time_s) {
  const glm::mat3 axes = orientation(craft.yaw_deg, craft.pitch_deg, craft.roll_deg);
  const float speed = smooth_step(0.3f, 0.9f, glm::length(craft.velocity) / max_speed_mps);
  const float banking = smooth_step(0, 35, std::abs(craft.roll_deg));
  Point point{
      {craft.position + axes * right_wing_tip, craft.position + axes * (right_wing_tip * vec3(-1, 1, 1))},
      time_s,
      craft.opacity * speed * (0.55f + 0.45f * banking)};

  auto& points = trail.points;
  if (!points.empty()) {
    // A craft that has jumped leaves a gap.
    const auto elapsed_s = static_cast<float>(time_s - points.back().time_s);
    point.joined =
        glm::distance(point.tips[0], points.back().tips[0]) < 2 * max_speed_mps * elapsed_s + craft_radius_m;
  }
  if (!point.joined) point.strength = 0;
  const bool following = point.joined && points.size() > 1 && points.back().joined &&
                         points.back().time_s - points[points.size() - 2].time_s < spacing_s;
  if (following) points.pop_back();
  points.push_back(point);
  trail.growing = true;
}

void Contrails::add_to(Sprites& sprites, const Frame& frame) const {
  for (const Trail& trail : trails_) {
    if (trail.key == own_key && !frame.options.own_craft) continue;
    for (const int tip : {0, 1}) add_ribbon(sprites, frame, trail, tip);
  }
}

void Contrails::add_ribbon(Sprites& sprites, const Frame& frame, const Trail& trail, int tip) {
  const auto& points = trail.points;
  const vec3 color = glm::sqrt(glm::min(frame.daylight.ambient + 0.8f * frame.daylight.direct, 1.0f));
  const auto edges = [&](std::size_t i) {
    const vec3 centre = points[i].tips[tip];
    const vec3 before = points[i > 0 && points[i].joined ? i - 1 : i].tips[tip];
    const vec3 after = points[i + 1 < points.size() && points[i + 1].joined ? i + 1 : i].tips[tip];
    const vec3 sight = centre - frame.camera.position;
    const vec3 across = glm::cross(after - before, sight);
    const float age = std::min(static_cast<float>(frame.scene.time_s - points[i].time_s) / life_s, 1.0f);
    // A ribbon is kept a pixel wide, and made fainter to match, or it would break up.
    const float width_m = 0.12f + 1.3f * age;
    const float drawn_m = std::max(width_m, 1.1f * glm::length(sight) / frame.focal_px);
    const float opacity = 0.7f * points[i].strength * (1 - age) * (1 - age) * std::sqrt(width_m / drawn_m) *
                          smooth_step(6, 24, glm::length(sight));
    const vec3 side = across * (drawn_m / std::max(glm::length(across), 1e-6f));
    const auto brush = static_cast<float>(Brush::vapour);
    return std::array{SpriteVertex{centre - side, brush, {color, opacity}, {0, -1}, 0, 0},
                      SpriteVertex{centre + side, brush, {color, opacity}, {0, 1}, 0, 0}};
  };
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (!points[i].joined || points[i].strength + points[i - 1].strength == 0) continue;
    const vec3 end = points[i].tips[tip];
    if (!frame.shows(Ball{end, glm::distance(end, points[i - 1].tips[tip]) + 4})) continue;
    const auto from = edges(i - 1);
    const auto to = edges(i);
    sprites.add_quad({from[0], to[0], to[1], from[1]});
  }
}

}  // namespace fogline
