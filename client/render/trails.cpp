#include "client/render/trails.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "client/core/lights.hpp"
#include "client/render/craft_model.hpp"
#include "client/render/painters.hpp"
#include "common/world/noise.hpp"

namespace fogline {

namespace {

constexpr TrailStyle vapour{
    .life_s = 2.4f, .color = {vec3(1), vec3(1)}, .ribbon_opacity = 0.7f, .ribbon_m = {0.12f, 1.4f}};
constexpr TrailStyle missile_smoke{.life_s = 2.6f,
                                   .color = {vec3(1), vec3(0.85f)},
                                   .rise_mps = 1,
                                   .ribbon_opacity = 0.8f,
                                   .ribbon_m = {0.7f, 5},
                                   .puffs_per_s = 120,
                                   .puff_opacity = 0.55f,
                                   .puff_m = {1, 5},
                                   .thins = true};
constexpr TrailStyle flare_smoke{.life_s = 6,
                                 .color = {vec3(1, 0.42f, 0.16f), vec3(0.8f, 0.3f, 0.36f)},
                                 .glows = true,
                                 .rise_mps = 1,
                                 .ribbon_opacity = 0.9f,
                                 .ribbon_m = {0.5f, 4.5f}};
constexpr TrailStyle fumes_smoke{.life_s = 2.2f,
                                 .color = {vec3(0.13f), vec3(0.45f)},
                                 .rise_mps = 6,
                                 .ribbon_opacity = 0.55f,
                                 .ribbon_m = {0.7f, 5},
                                 .puffs_per_s = 30,
                                 .puff_opacity = 0.8f,
                                 .puff_m = {0.8f, 7}};
// The pilot's own is short, or it would rise into the line of fire of a craft that hovers.
constexpr TrailStyle own_fumes_smoke{.life_s = 0.7f,
                                     .color = {vec3(0.13f), vec3(0.35f)},
                                     .rise_mps = 3,
                                     .puffs_per_s = 30,
                                     .puff_opacity = 0.8f,
                                     .puff_m = {0.8f, 2.6f}};
constexpr TrailStyle blast_smoke{.life_s = 3.2f,
                                 .color = {vec3(0.2f), vec3(0.42f)},
                                 .rise_mps = 4,
                                 .puffs_per_s = 11,
                                 .puff_opacity = 0.8f,
                                 .puff_m = {7, 14},
                                 .scatter = 1,
                                 .forming = 0.1f};

constexpr double spacing_s = 0.12;
constexpr float furthest_trail_m = 2'000;
constexpr float wreck_radius_m = 24;  // the explosion for which `blast_smoke` is measured
constexpr std::int64_t own_key = -1;

struct Source {
  const SceneEntity* entity;
  const TrailStyle* style;
  Trail::Point point;
};

const TrailStyle* smoke_of(const SceneEntity& entity) {
  if (is_flare(entity.look)) return &flare_smoke;
  const Drawn drawn = drawn_as(entity);
  if (drawn == Drawn::missile) return &missile_smoke;
  if (drawn == Drawn::fumes) return entity.own ? &own_fumes_smoke : &fumes_smoke;
  const bool cooling = entity.look.radius_m > craft_radius_m && entity.age_s > 0.25f * explosion_life_s;
  return drawn == Drawn::blast && cooling ? &blast_smoke : nullptr;
}

void add_wing_tips(std::vector<Source>& sources, const Carriers& carriers) {
  for (const Carrier& carrier : carriers.all()) {
    const SceneEntity& craft = *carrier.craft;
    const float speed = smooth_step(0.3f, 0.9f, glm::length(craft.velocity) / max_speed_mps);
    const float banking = smooth_step(0, 35, std::abs(craft.roll_deg));
    sources.push_back({&craft,
                       &vapour,
                       {.centre = carrier.at(right_wing_tip * vec3(0, 1, 1)),
                        .half_span = carrier.axes[0] * wing_tip_m,
                        .strength = craft.opacity * speed * (0.55f + 0.45f * banking)}});
  }
}

// The nearest few of each style that the pilot can see.
void add_smoking(std::vector<Source>& sources, const Frame& frame, const Carriers& carriers) {
  std::vector<Sighted> near;
  for (const SceneEntity& entity : frame.entities()) {
    if (smoke_of(entity) == nullptr) continue;
    const float distance_m = glm::distance(entity.position, frame.pilot);
    if (distance_m < furthest_trail_m) near.push_back({&entity, distance_m});
  }
  sort_by_distance(near);
  std::map<const TrailStyle*, int> counts;
  for (const auto [entity, distance_m] : near) {
    const TrailStyle* style = smoke_of(*entity);
    if (counts[style] >= frame.detail.contrails / (style->puffs_per_s > 0 ? 3 : 1)) continue;
    if ((style->glows ? glow_at(frame, entity->position)
                      : frame.scene.fog.factor(frame.pilot, entity->position)) == 0)
      continue;
    ++counts[style];
    vec3 outlet = entity->position;
    if (style == &missile_smoke)
      outlet -= unit_or(entity->velocity, {}) * (2 * missile_tail_m * frame.camera.magnification(distance_m));
    if (const Carrier* carrier = drawn_as(*entity) == Drawn::fumes ? carriers.of(*entity) : nullptr)
      outlet = carrier->at(fumes_seat);
    // A trail is whole sooner than its source is, so that it starts near where the source did.
    sources.push_back({entity, style, {.centre = outlet, .strength = std::min(5 * entity->opacity, 1.0f)}});
  }
}

void extend(Trail& trail, Trail::Point point, float top_speed_mps) {
  auto& points = trail.points;
  if (!points.empty()) {
    // A source that has jumped leaves a gap.
    const auto elapsed_s = static_cast<float>(point.time_s - points.back().time_s);
    point.joined =
        glm::distance(point.centre, points.back().centre) < 1.5f * top_speed_mps * elapsed_s + craft_radius_m;
  }
  if (!point.joined) point.strength = 0;
  const bool following = point.joined && points.size() > 2 && points.back().joined &&
                         points.back().time_s - points[points.size() - 2].time_s < spacing_s;
  if (following) points.pop_back();
  points.push_back(point);
  trail.growing = true;
}

}  // namespace

void Trails::forget_old(double time_s) {
  for (Trail& trail : trails_) {
    auto& points = trail.points;
    if (points.back().time_s > time_s) points.clear();
    while (!points.empty() && time_s - points.front().time_s > trail.style->life_s + 2 * spacing_s)
      points.pop_front();
  }
  std::erase_if(trails_, [](const Trail& trail) { return trail.points.empty(); });
}

void Trails::lay(const Frame& frame, const Carriers& carriers) {
  const double time_s = frame.scene.time_s;
  forget_old(time_s);
  std::map<std::pair<std::int64_t, const TrailStyle*>, Trail*> growing;
  for (Trail& trail : trails_) {
    if (std::exchange(trail.growing, false)) growing[{trail.key, trail.style}] = &trail;
  }

  std::vector<Source> sources;
  add_wing_tips(sources, carriers);
  add_smoking(sources, frame, carriers);
  for (auto [entity, style, point] : sources) {
    const std::int64_t key = entity == &frame.scene.own ? own_key : entity->key;
    Trail*& trail = growing[{key, style}];
    if (trail == nullptr) {
      const glm::ivec3 place(point.centre);
      const float scale = style == &blast_smoke
                              ? entity->look.radius_m / wreck_radius_m *
                                    frame.camera.magnification(glm::distance(point.centre, frame.pilot))
                              : 1;
      trail = &trails_.emplace_back(Trail{key, style, scale, lattice_hash(place.y, place.x, place.z)});
    }
    point.time_s = time_s;
    extend(*trail, point, traits(entity->look.kind).top_speed_mps);
  }
}

void Trails::add_to(Sprites& sprites, const Frame& frame) const {
  for (const Trail& trail : trails_) {
    if (trail.key != own_key || frame.options.own_craft) paint_trail(sprites, frame, trail);
  }
}

}  // namespace fogline
