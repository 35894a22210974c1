// What glows. Each has a halo, which goes by the glow factor and needs nothing but the entity's own place.
// More is added where the craft that carries it can be seen.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/core/contacts.hpp"
#include "client/core/lights.hpp"
#include "client/render/beams.hpp"
#include "client/render/cockpit_model.hpp"
#include "client/render/craft_model.hpp"
#include "client/render/painters.hpp"
#include "common/world/noise.hpp"

namespace fogline {
namespace {

// Against a pale fog, a white heart would look like a hole.
vec3 heart_of(const Subject& subject, vec3 color) {
  return mix(color, vec3(1), 0.6f * (1 - subject.frame.scene.fog_color.g));
}

// It is drawn in front of the craft that may carry it, and of the ground just around it.
Disc halo_of(const Subject& subject, float radius_m, float turn = 0) {
  return {subject.entity.position, radius_m, turn,
          std::max(craft_radius_m * subject.magnification(), 2 * radius_m)};
}

// How strongly a glow shows, which is 0 off the screen. It fades as the eye's impression of it does, so it is
// worth something for most of the way to where it is withheld.
float strength_of(const Subject& subject, float radius_m, vec3 offset = {}) {
  const Frame& frame = subject.frame;
  if (!frame.on_screen(Ball{subject.entity.position, radius_m})) return 0;
  return clarity_at(glow_at(frame, subject.entity.position + offset), frame.scene.fog) *
         subject.entity.opacity;
}

// The halo of what a craft carries. As the craft comes clear, the heart gives way to it.
void add_carried_halo(const Subject& subject, const Carrier* carrier, float radius_m, float strength,
                      float turn = 0) {
  if (subject.entity.own) return;
  const vec3 color = color_of(subject.entity);
  const float clear = carrier != nullptr ? carrier->clarity : 0;
  strength *= smooth_step(1, 4, subject.distance_m / radius_m);
  subject.sprites.add_disc(Brush::star, halo_of(subject, 0.7f * radius_m, turn),
                           {color, strength * (1 - clear), mix(color, vec3(1), 0.8f)});
  subject.sprites.add_disc(Brush::haze, {subject.entity.position, 0.7f * radius_m, 0, -0.7f * radius_m},
                           {color, 0.55f * strength * clear});
}

// The pilot's own guns flash with each shot, which is known to the frame.
bool has_just_fired(const Frame& frame) {
  constexpr float first_moment_m = 40;
  return std::ranges::any_of(frame.scene.entities, [&](const SceneEntity& shot) {
    return shot.own && shot.look.kind == Kind::shot &&
           glm::distance(shot.position, frame.pilot) < first_moment_m;
  });
}

// Strips that each swing a little later than the last, and are shaded by their slope.
void add_cloth(const Subject& subject, vec3 top, vec3 downwind, float height_m, float opacity) {
  constexpr int strips = 12;
  const vec3 color = color_of(subject.entity);
  const auto phase = static_cast<float>(std::fmod(7 * subject.frame.scene.time_s, 2 * std::numbers::pi));
  const auto edge = [&](int strip) {
    const float out = static_cast<float>(strip) / strips;
    const float wave = 7.5f * out - phase;
    const vec3 upper = top + downwind * out + vec3(0, height_m * out * (0.11f * std::sin(wave) - 0.14f), 0);
    const float light = std::cos(wave);
    const Ink ink{mix(color * (0.85f + 0.15f * light), vec3(1), 0.22f * std::max(light, 0.0f)), opacity};
    return std::array{Corner{upper, {}, ink},
                      Corner{upper - vec3(0, height_m * (1 - 0.25f * out), 0), {}, ink}};
  };
  for (int strip = 0; strip < strips; ++strip) {
    const auto from = edge(strip);
    const auto to = edge(strip + 1);
    subject.sprites.add_quad(Brush::flat, {from[0], to[0], to[1], from[1]});
  }
  const vec3 badge = mix(edge(strips * 5 / 12)[0].position, edge(strips * 5 / 12)[1].position, 0.5f);
  subject.sprites.add_disc(Brush::star, {badge, 0.4f * height_m}, {vec3(1), opacity});
}

}  // namespace

float glow_at(const Frame& frame, vec3 point) {
  constexpr vec3 lift{0, 1.5f, 0};  // a light on the ground is not behind it
  const float factor = frame.scene.fog.glow_factor(frame.pilot, point);
  const auto& terrain = frame.scene.terrain;
  return factor == 0 || (terrain && terrain->blocks(frame.camera.position, point + lift)) ? 0 : factor;
}

void paint_light(const Subject& subject) {
  constexpr float halo_m = 28;
  constexpr float widest = 0.22f;     // as a share of its distance, so that a near light does not blind
  constexpr float narrowest = 0.03f;  // and a far one still shows
  const auto& [frame, carriers, sprites, light, distance_m] = subject;
  const bool flare = is_flare(light.look);
  if (is_lamp(light.look)) paint_beam(subject);
  const bool own_lamp = light.own && !flare;
  const float radius_m =
      std::clamp(halo_m, narrowest * distance_m, (own_lamp ? 0.25f : 1) * widest * distance_m);
  if (!frame.on_screen(Ball{light.position, radius_m}) || (own_lamp && !frame.options.own_craft)) return;
  const float factor = glow_at(frame, light.position);
  const float opacity = light.opacity * smooth_step(1, light_radius_m, distance_m);
  const vec3 color = color_of(light);
  sprites.add_disc(Brush::glow, halo_of(subject, radius_m),
                   {color, opacity * factor, heart_of(subject, color)});
  if (!flare) return;
  sprites.add_disc(Brush::star,
                   halo_of(subject, radius_m * (0.6f + 0.25f * subject.flicker()), 0.5f * subject.flicker(1)),
                   {mix(color, vec3(1, 0.8f, 0.4f), 0.5f),
                    opacity * clarity_at(factor, frame.scene.fog),
                    {1, 0.97f, 0.85f}});
}

void paint_flash(const Subject& subject) {
  const auto& [frame, carriers, sprites, flash, distance_m] = subject;
  if (flash.own && !has_just_fired(frame)) return;
  const float flicker = flash.own ? 1 : subject.flicker();
  const float radius_m =
      std::max(13 * subject.magnification(), 0.025f * distance_m) * (0.7f + 0.3f * flicker);
  const float strength = strength_of(subject, radius_m) * (0.6f + 0.4f * flicker);
  if (strength == 0) return;
  const Carrier* carrier = carriers.of(flash);
  add_carried_halo(subject, carrier, radius_m, strength, 6 * subject.flicker(2));
  if (carrier == nullptr) return;
  const Ink ink{color_of(flash), strength * carrier->clarity, {1, 0.97f, 0.8f}};
  const float size = (0.6f + 0.5f * flicker) * carrier->scale() * (flash.own ? 0.8f : 1.5f);
  for (const float side : {-1.0f, 1.0f}) {
    const float turn = 6 * subject.flicker(static_cast<int>(side));
    if (flash.own && !frame.options.own_craft) {
      const vec3 muzzle =
          cockpit_axes(frame.camera, frame.scene.own) * (right_cockpit_muzzle * vec3(side, 1, 1));
      sprites.add_disc(Brush::star, {frame.camera.position + muzzle, 1, turn}, ink);
      continue;
    }
    const vec3 muzzle = carrier->at(right_muzzle * vec3(side, 1, 1));
    sprites.add_line(Brush::flame, muzzle, muzzle - glm::normalize(carrier->axes[2]) * (4 * size),
                     0.6f * size, ink);
    sprites.add_disc(Brush::star, {muzzle, 2.8f * size, turn, size}, ink);
  }
}

void paint_exhaust(const Subject& subject) {
  const auto& [frame, carriers, sprites, exhaust, distance_m] = subject;
  if (exhaust.own && !frame.options.own_craft) return;
  const float scale = subject.magnification();
  const float radius_m = std::max(19 * scale, 0.035f * distance_m);
  const float strength = strength_of(subject, radius_m);
  if (strength == 0) return;
  const Carrier* carrier = carriers.of(exhaust);
  const vec3 deep = color_of(exhaust) * color_of(exhaust);
  const float length_m = 12 + 2 * subject.flicker();
  const float clear = carrier != nullptr ? carrier->clarity : 0;
  add_carried_halo(subject, carrier, radius_m, strength);
  sprites.add_line(Brush::flame, exhaust.position,
                   exhaust.position - unit_or(exhaust.velocity, {}) * (1.2f * length_m * scale), 2.6f * scale,
                   {deep, strength * (1 - clear), heart_of(subject, color_of(exhaust))});
  if (carrier == nullptr) return;
  for (const float side : {-1.0f, 1.0f}) {
    const vec3 nozzle = right_nozzle * vec3(side, 1, 1);
    // The pilot's own would reach past the camera.
    const vec3 tip = nozzle + vec3(0, 0, exhaust.own ? 0.4f * length_m : length_m);
    sprites.add_disc(Brush::haze, {carrier->at(nozzle + vec3(0, 0, 1)), 2.3f * scale},
                     {deep, 0.6f * strength * clear, color_of(exhaust)});
    sprites.add_line(Brush::flame, carrier->at(nozzle), carrier->at(tip),
                     (exhaust.own ? 0.75f : 1.4f) * scale, {deep, strength * clear, {0.95f, 0.98f, 1}});
  }
}

// The craft itself is brightened where it is drawn.
void paint_glint(const Subject& subject) {
  const float radius_m = std::max(11 * subject.magnification(), 0.022f * subject.distance_m);
  const float strength = strength_of(subject, radius_m);
  if (strength == 0) return;
  const Carrier* carrier = subject.carriers.of(subject.entity);
  const float clear = carrier != nullptr ? carrier->clarity : 0;

  // Gold, so that it shows against a pale fog too.
  const vec3 color =
      color_of(subject.entity) * mix(vec3(1), vec3(1, 0.8f, 0.35f), subject.frame.scene.fog_color.g);
  const auto twinkle = static_cast<float>(std::sin(9 * subject.frame.scene.time_s));
  subject.sprites.add_disc(Brush::star,
                           halo_of(subject, radius_m * (0.9f + 0.1f * twinkle) * (1 - 0.45f * clear), 0.3f),
                           {color, strength, heart_of(subject, color)});
}

// It stands on its place, so the halo lies on whoever carries it.
void paint_flag(const Subject& subject) {
  const auto& [frame, carriers, sprites, flag, distance_m] = subject;
  const float scale = subject.magnification();
  const float radius_m = std::max(24 * scale, 0.045f * distance_m);
  const float strength = strength_of(subject, radius_m, {0, 8, 0}) * smooth_step(6, 16, distance_m);
  if (strength == 0) return;
  const vec3 color = color_of(flag);
  const float pulse = 0.85f + 0.15f * static_cast<float>(std::sin(4 * frame.scene.time_s));
  const float apart = smooth_step(1, 4, distance_m / radius_m);
  // It lies behind a carrier who can be seen.
  const Carrier* carrier = carriers.of(flag);
  const float forward_m =
      glm::mix(radius_m, -craft_radius_m * scale, carrier != nullptr ? carrier->clarity : 0);
  sprites.add_disc(Brush::haze, {flag.position + vec3(0, 4 * scale, 0), radius_m, 0, forward_m},
                   {color, 0.6f * strength * pulse * apart, mix(color, vec3(1), 0.35f)});

  // The cloth flies across the line of sight, on the side that the wind of its flight is towards.
  const vec3 across = level_across(flag.position - frame.camera.position);
  const float side = std::clamp(1 - dot(flag.velocity, across) / 12, -1.0f, 1.0f);
  const vec3 top = flag.position + vec3(0, 12 * scale, 0);
  add_cloth(subject, top, across * (std::copysign(std::max(std::abs(side), 0.3f), side) * 10 * scale),
            6.5f * scale, strength);
  const vec3 pole = across * std::max(0.28f * scale, 0.9f * subject.pixel_m());
  const Ink steel{{0.3f, 0.3f, 0.35f}, strength, vec3(1)};
  sprites.add_quad(Brush::ribbon, {{{flag.position - pole, {0, 0}, steel},
                                    {top - pole, {1, 0}, steel},
                                    {top + pole, {1, 1}, steel},
                                    {flag.position + pole, {0, 1}, steel}}});
  sprites.add_disc(Brush::glow, {top, 3 * scale}, {color, strength, vec3(1)});
}

}  // namespace fogline
