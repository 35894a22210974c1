#include "client/render/trails.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "client/core/contacts.hpp"
#include "client/core/lights.hpp"
#include "client/render/craft_model.hpp"
#include "client/render/painters.hpp"
#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {

// A ribbon with puffs along it. Either may be left out. Pairs are for its birth and for its end.
struct TrailStyle {
  float life_s;
  std::array<vec3, 2> color;
  bool glows = false;
  float rise_mps = 0;
  float ribbon_opacity = 0;
  glm::vec2 ribbon_m{};  // half its width
  float puffs_per_s = 0;
  float puff_opacity = 0;
  glm::vec2 puff_m{};
  float scatter = 0.35f;  // of the puffs, in their radii
  bool thins = false;     // as the puffs swell, three in four of them fade early
};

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
                                 .scatter = 1};

constexpr double spacing_s = 0.12;
constexpr float furthest_m = 2'000;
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
    if (distance_m < furthest_m) near.push_back({&entity, distance_m});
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

// Paints one trail, a stretch at a time.
class TrailPainter {
 public:
  TrailPainter(Sprites& sprites, const Frame& frame, const Trail& trail)
      : sprites_(sprites),
        frame_(frame),
        trail_(trail),
        style_(*trail.style),
        light_(style_.glows ? vec3(1) : smoke_light(frame)) {}

  void paint() {
    const auto& points = trail_.points;
    // From the far end, so that near puffs cover far ones.
    const bool oldest_first = distance_to(points.front().centre) >= distance_to(points.back().centre);
    for (std::size_t step = 1; step < points.size(); ++step) {
      const std::size_t i = oldest_first ? step : points.size() - step;
      if (!points[i].joined || points[i].strength + points[i - 1].strength == 0) continue;
      const float margin_m =
          4 * style_.puff_m.y * trail_.scale + glm::length(points[i].half_span) + style_.ribbon_m.y;
      if (!frame_.on_screen(Ball{place_of(i), glm::distance(place_of(i), place_of(i - 1)) + margin_m}))
        continue;
      const std::array inks{ink_at(i - 1), ink_at(i)};
      if (style_.ribbon_opacity > 0) add_ribbon(i, inks, 1);
      if (points[i].half_span != vec3(0)) add_ribbon(i, inks, -1);
      if (style_.puffs_per_s > 0) add_puffs(i, inks[1].veil, oldest_first);
    }
  }

 private:
  float distance_to(vec3 place) const { return glm::distance(place, frame_.camera.position); }
  float age_at(double time_s) const {
    return std::min(static_cast<float>(frame_.scene.time_s - time_s) / style_.life_s, 1.0f);
  }
  vec3 color_at(float age) const { return light_ * mix(style_.color[0], style_.color[1], std::sqrt(age)); }
  vec3 place_of(std::size_t i) const {
    const Trail::Point& point = trail_.points[i];
    return point.centre +
           vec3(0, style_.rise_mps * static_cast<float>(frame_.scene.time_s - point.time_s), 0);
  }

  Ink ink_at(std::size_t i) const {
    const float age = age_at(trail_.points[i].time_s);
    Ink ink{color_at(age), style_.ribbon_opacity * trail_.points[i].strength * (1 - age) * (1 - age)};
    if (style_.glows) {
      ink.opacity *= clarity_at(frame_.scene.fog.glow_factor(frame_.pilot, place_of(i)), frame_.scene.fog);
      ink.hot = mix(ink.color, vec3(1, 0.9f, 0.6f), smooth_step(0.15f, 0, age));
    } else {
      ink.veil = veil_at(frame_, place_of(i));
    }
    return ink;
  }

  std::array<Corner, 2> edges(std::size_t i, Ink ink, float wing) const {
    const auto& points = trail_.points;
    const vec3 centre = place_of(i) + points[i].half_span * wing;
    const vec3 before = place_of(i > 0 && points[i].joined ? i - 1 : i);
    const vec3 after = place_of(i + 1 < points.size() && points[i + 1].joined ? i + 1 : i);
    const float distance_m = distance_to(centre);
    // A ribbon is kept a pixel wide, and made fainter to match, or it would break up.
    const float width_m = glm::mix(style_.ribbon_m.x, style_.ribbon_m.y, age_at(points[i].time_s));
    const float drawn_m = std::max(width_m, 1.2f * distance_m / frame_.focal_px);
    ink.opacity *= std::sqrt(width_m / drawn_m) * smooth_step(6, 24 + 8 * width_m, distance_m);
    const vec3 side = unit_or(glm::cross(after - before, centre - frame_.camera.position), {}) * drawn_m;
    return {{{centre - side, {0.5f, 0}, ink}, {centre + side, {0.5f, 1}, ink}}};
  }

  void add_ribbon(std::size_t i, const std::array<Ink, 2>& inks, float wing) {
    const auto from = edges(i - 1, inks[0], wing);
    const auto to = edges(i, inks[1], wing);
    sprites_.add_quad(Brush::ribbon, {from[0], to[0], to[1], from[1]});
  }

  // Puffs are born on a fixed beat, so they are the same at any frame rate.
  void add_puffs(std::size_t i, const Veil& veil, bool oldest_first) {
    const Trail::Point& from = trail_.points[i - 1];
    const Trail::Point& to = trail_.points[i];
    const auto beat_after = [&](double time_s) {
      return static_cast<std::int64_t>(std::ceil(time_s * style_.puffs_per_s));
    };
    const std::int64_t first = beat_after(std::max(from.time_s, frame_.scene.time_s - style_.life_s));
    const std::int64_t end = beat_after(to.time_s);
    // Seen from behind they pile up, and would hide what the pilot is chasing.
    const vec3 sight = unit_or(to.centre - frame_.camera.position, {});
    const float end_on = std::abs(dot(unit_or(to.centre - from.centre, {}), sight));
    const float strength =
        to.strength * (1 - 0.7f * smooth_step(0.9f, 1, end_on) * smooth_step(15, 40, distance_to(to.centre)));
    for (std::int64_t step = 0; first + step < end; ++step) {
      const std::int64_t beat = oldest_first ? first + step : end - 1 - step;
      const double born_s = static_cast<double>(beat) / style_.puffs_per_s;
      const auto share = static_cast<float>((born_s - from.time_s) / (to.time_s - from.time_s));
      const float age = std::max(age_at(born_s), 0.0f);
      const float kept =
          !style_.thins || beat % 4 == 0 ? 1 : smooth_step(beat % 2 == 0 ? 0.7f : 0.25f, 0.05f, age);
      if (kept > 0)
        add_puff(mix(place_of(i - 1), place_of(i), share), age, strength * kept, veil,
                 Random(trail_.seed, beat));
    }
  }

  void add_puff(vec3 place, float age, float strength, const Veil& veil, Random random) {
    const float radius_m = glm::mix(style_.puff_m.x, style_.puff_m.y, std::sqrt(age)) *
                           random.between(0.75f, 1.25f) * trail_.scale;
    place += vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} *
             (style_.scatter * radius_m);
    // One at the camera would fill the screen, and one of a pixel adds nothing to the ribbon.
    const float radii_away = distance_to(place) / radius_m;
    const float worth = smooth_step(2, 4.5f, radii_away) * smooth_step(1.5f, 3, frame_.focal_px / radii_away);
    const float born = &style_ == &blast_smoke ? smooth_step(0, 0.1f, age) : 1;
    const vec3 color = color_at(age) * random.between(0.9f, 1.1f);
    sprites_.add_disc(puff_brush(random.below(3)), {place, radius_m, random.between(-0.6f, 0.6f) * (1 + age)},
                      {1.2f * color, style_.puff_opacity * strength * worth * born * (1 - age), 0.85f * color,
                       0.6f * age, veil});
  }

  Sprites& sprites_;
  const Frame& frame_;
  const Trail& trail_;
  const TrailStyle& style_;
  vec3 light_;
};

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
    if (trail.key != own_key || frame.options.own_craft) TrailPainter(sprites, frame, trail).paint();
  }
}

}  // namespace fogline
