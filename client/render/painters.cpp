#include "client/render/painters.hpp"

#include <algorithm>
#include <cmath>

#include "client/render/craft_model.hpp"
#include "common/world/noise.hpp"

namespace fogline {
namespace {

constexpr vec3 fire{1, 0.45f, 0.1f};
constexpr vec3 white_heat{1, 0.97f, 0.8f};

}  // namespace

float Subject::flicker(int channel) const {
  constexpr double changes_per_s = 24;
  const glm::ivec3 cell(glm::floor(entity.position / 32.0f));
  const auto moment =
      static_cast<std::uint32_t>(static_cast<std::int64_t>(frame.scene.time_s * changes_per_s));
  return lattice_unit(lattice_hash(moment, cell.y, channel), cell.x, cell.z);
}

void paint_engines(const Frame& frame, const Carrier& carrier, Sprites& sprites) {
  const SceneEntity& craft = *carrier.craft;
  if (&craft == &frame.scene.own && !frame.options.own_craft) return;
  const float throttle = std::min(glm::length(craft.velocity) / max_speed_mps, 1.0f);
  const float opacity = (0.3f + 0.25f * throttle + 0.3f * frame.daylight.night) * craft.opacity;
  for (const float side : {-1.0f, 1.0f}) {
    const vec3 place = carrier.at(right_nozzle * vec3(side, 1, 1) + vec3(0, 0, 0.5f + throttle));
    sprites.add_disc(Brush::haze, {place, 1.3f * carrier.scale(), 0, 1},
                     {fire, opacity, {1, 0.85f, 0.45f}, 0, carrier.veil});
  }
}

void paint_shot(const Subject& subject) {
  const SceneEntity& shot = subject.entity;
  const float bound_m = shot.look.radius_m * subject.magnification();
  const float radius_m = std::min(std::max(0.55f, 2.4f * subject.pixel_m()), 0.25f * bound_m);
  const vec3 half = unit_or(shot.velocity, {}) * (0.98f * bound_m - radius_m);
  // A shot that has just left the pilot's guns would fill the view.
  const float opacity = shot.opacity * smooth_step(4, 14, subject.distance_m);
  subject.sprites.add_line(Brush::streak, shot.position - half, shot.position + half, radius_m,
                           {color_of(shot), opacity, white_heat, 0,
                            veil_at(subject.frame, shot.position, traits(shot.look.kind).tracer)});
}

// Its body is solid, and its smoke is a trail.
void paint_missile(const Subject& subject) {
  const SceneEntity& missile = subject.entity;
  const float scale = subject.magnification();
  const vec3 back = unit_or(-missile.velocity, {0, 0, 1}) * scale;
  const vec3 nozzle = missile.position + back * missile_tail_m;
  const float opacity = missile.opacity * smooth_step(3, 12, subject.distance_m);
  const Veil veil = veil_at(subject.frame, missile.position);
  subject.sprites.add_disc(Brush::haze, {nozzle + back, 3.2f * scale}, {fire, 0.6f * opacity, fire, 0, veil});
  subject.sprites.add_line(Brush::flame, nozzle + 0.4f * back, nozzle + back * (3.2f + subject.flicker()),
                           0.8f * scale, {fire, opacity, white_heat, 0, veil});
  subject.sprites.add_disc(
      Brush::star, {nozzle + 0.5f * back, (1.6f + subject.flicker(1)) * scale, 6 * subject.flicker(2)},
      {{1, 0.7f, 0.25f}, opacity, white_heat, 0, veil});
}

// It fades as the camera comes up to it, so from inside only the HUD tells of it. Far off it is a ring.
void paint_shield(const Subject& subject) {
  const SceneEntity& shield = subject.entity;
  const double time_s = subject.frame.scene.time_s;
  const float radius_m = 0.99f * shield.look.radius_m * subject.magnification();
  const float pulse = 0.9f + 0.1f * static_cast<float>(std::sin(5 * time_s));
  const float opacity = shield.opacity * pulse * smooth_step(radius_m, 1.5f * radius_m, subject.distance_m);
  const float near = smooth_step(12, 30, radius_m / subject.pixel_m());
  Ink ink{color_of(shield), opacity * near, mix(color_of(shield), vec3(1), 0.7f), 0,
          veil_at(subject.frame, shield.position)};
  const Disc disc{shield.position, radius_m, static_cast<float>(std::sin(0.3 * time_s))};
  subject.sprites.add_quartered_disc(Brush::shell, disc, ink);
  ink.opacity = opacity * (1 - near);
  ink.hot = ink.color;
  subject.sprites.add_disc(Brush::ring, disc, ink);
}

// A fire at one engine. The smoke that it leaves is a trail.
void paint_fumes(const Subject& subject) {
  const SceneEntity& fumes = subject.entity;
  if (fumes.own && !subject.frame.options.own_craft) return;
  const float scale = subject.magnification();
  const Carrier* carrier = subject.carriers.of(fumes);
  const vec3 seat = carrier != nullptr ? carrier->at(fumes_seat) : fumes.position;
  const vec3 downwind = unit_or(vec3(0, 12, 0) - fumes.velocity, {0, 1, 0}) * scale;
  const Veil veil = veil_at(subject.frame, fumes.position);
  const vec3 soot = color_of(fumes) * smoke_light(subject.frame);
  for (int lick = 3; lick >= 0; --lick) {
    const float out = static_cast<float>(lick) / 3;
    const float flicker = subject.flicker(lick);
    subject.sprites.add_disc(
        puff_brush(lick),
        {seat + downwind * (2.4f * out), (0.6f + 0.7f * out + 0.3f * flicker) * scale, 6 * flicker, scale},
        {mix(fire, soot, std::min(1.5f * out, 1.0f)), 0.85f * fumes.opacity,
         mix(vec3(1, 0.85f, 0.35f), 0.7f * fire, out), 0.2f, veil});
  }
}

}  // namespace fogline
