#include "client/render/trail.hpp"

#include <algorithm>
#include <cmath>

#include "client/core/contacts.hpp"
#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

// It goes a stretch at a time. Stretch `i` ends at point `i`.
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
    const float born = style_.forming > 0 ? smooth_step(0, style_.forming, age) : 1;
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

void paint_trail(Sprites& sprites, const Frame& frame, const Trail& trail) {
  TrailPainter(sprites, frame, trail).paint();
}

}  // namespace fogline
