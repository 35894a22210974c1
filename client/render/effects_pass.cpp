#include "client/render/effects_pass.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

void add_shot(Sprites& sprites, const Frame& frame, const Sighted& sighted) {
  const SceneEntity& shot = *sighted.entity;
  const float bound_m = shot.look.radius_m;
  const float radius_m = std::min(std::max(0.4f, 2.2f * sighted.distance_m / frame.focal_px), 0.4f * bound_m);
  const vec3 heading = shot.velocity / std::max(glm::length(shot.velocity), 1.0f);
  // A shot that has just left the pilot's guns would fill the view.
  const float opacity = shot.opacity * smooth_step(4, 14, sighted.distance_m);
  sprites.add_streak(shot.position, heading * (bound_m - radius_m), radius_m, {color_of(shot), opacity});
}

vec3 fire_color(float heat, vec3 smoke) {
  const vec3 embers = glm::mix(smoke, vec3(0.9f, 0.24f, 0.06f), smooth_step(0, 0.3f, heat));
  const vec3 flames = glm::mix(embers, vec3(1, 0.62f, 0.12f), smooth_step(0.25f, 0.6f, heat));
  return glm::mix(flames, vec3(1, 0.96f, 0.72f), smooth_step(0.6f, 1, heat));
}

// Puffs that swell, cool from the outside in and thin away, and sparks that outrun them.
void add_explosion(Sprites& sprites, const Frame& frame, const Sighted& sighted) {
  const SceneEntity& blast = *sighted.entity;
  const float radius_m = blast.look.radius_m;
  const bool spark = radius_m < 2 * craft_radius_m;
  const float age = std::max(blast.age_s, 0.0f) / explosion_life_s * (spark ? 2.2f : 1);
  if (age >= 1) return;
  const float spread = 1 - 0.75f * std::pow(1 - age, 5.0f);
  // Blasts differ by their place and not their key, which depends on what else has been in view.
  const glm::mat3 turn = orientation(3 * blast.position.x, 3 * blast.position.y, 3 * blast.position.z);
  Random random;
  const auto direction = [&] {
    return turn * glm::normalize(vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
  };

  const vec3 smoke = 0.3f * glm::sqrt(frame.daylight.ambient + 0.5f * frame.daylight.direct);
  const int puffs = spark ? 4 : 14;
  for (int puff = 0; puff < puffs; ++puff) {
    const float outer = 1 - static_cast<float>(puff) / static_cast<float>(puffs);
    const vec3 centre = blast.position + direction() * (0.6f * std::sqrt(outer) * spread * radius_m);
    const float size_m = random.between(0.26f, 0.39f) * spread * radius_m;
    const vec3 color = fire_color(1.25f - 0.65f * outer - 1.7f * age, smoke * random.between(0.8f, 1.3f));
    const float opacity =
        blast.opacity * smooth_step(1, 0.55f, age) * smooth_step(0, 2 * size_m, sighted.distance_m);
    sprites.add({Brush::puff, centre, size_m, {color, opacity}, age});
  }
  for (int streak = 0; streak < puffs + 4; ++streak) {
    const vec3 heading = direction() * radius_m;
    const float flown = random.between(0.65f, 0.88f) * (1 - 0.8f * std::pow(1 - age, 7.0f));
    sprites.add_streak(blast.position + heading * flown, heading * (0.09f * (1 - age)),
                       (spark ? 0.03f : 0.014f) * radius_m,
                       {1, 0.66f, 0.2f, blast.opacity * smooth_step(0.7f, 0.3f, age)});
  }
}

void add_glow(Sprites& sprites, const Frame& frame, const Sighted& sighted) {
  constexpr float halo_m = 28;
  constexpr float widest = 0.22f;     // as a share of its distance, so that a near light does not blind
  constexpr float narrowest = 0.03f;  // and a far one still shows
  constexpr float lift_m = 1.5f;      // a light on the ground is not behind it
  const SceneEntity& light = *sighted.entity;
  const float distance_m = sighted.distance_m;
  const float radius_m =
      std::clamp(halo_m, narrowest * distance_m, (light.own ? 0.5f : 1) * widest * distance_m);
  if (!frame.on_screen(Ball{light.position, radius_m}) || (light.own && !frame.options.own_craft)) return;
  const float factor = frame.scene.fog.glow_factor(frame.pilot, light.position);
  if (factor == 0) return;
  // A halo needs the light itself in view, and not just some of what it reaches.
  const auto& terrain = frame.scene.terrain;
  if (terrain && terrain->blocks(frame.camera.position, light.position + vec3(0, lift_m, 0))) return;
  // It is drawn in front of the craft that may carry it, and of the ground just around it.
  const float forward_m = std::min(std::max(craft_radius_m, 2 * radius_m), 0.8f * distance_m);
  const float opacity = light.opacity * smooth_step(1, light_radius_m, distance_m);
  sprites.add({Brush::glow, light.position, radius_m, {color_of(light), opacity}, factor, forward_m});
}

// It fades as the camera comes up to it, so from inside only the HUD tells of it.
void add_bubble(Sprites& sprites, const Frame& frame, const Sighted& sighted) {
  const SceneEntity& shield = *sighted.entity;
  const float radius_m = shield.look.radius_m;
  const float pulse = 0.9f + 0.1f * static_cast<float>(std::sin(5 * frame.scene.time_s));
  const float opacity = shield.opacity * pulse * smooth_step(radius_m, 1.5f * radius_m, sighted.distance_m);
  if (opacity == 0) return;
  const float pixel = std::min(sighted.distance_m / (frame.focal_px * radius_m), 0.25f);
  sprites.add({Brush::bubble, shield.position, radius_m, {color_of(shield), opacity}, pixel});
}

using Painter = void (*)(Sprites&, const Frame&, const Sighted&);

// Null for what is solid. There is no default, so that the compiler asks about a new way of drawing.
Painter painter_of(Drawn drawn) {
  switch (drawn) {
    case Drawn::glow:
    case Drawn::flag:
    case Drawn::flash:
    case Drawn::exhaust:
    case Drawn::glint:
      return add_glow;
    case Drawn::streak:
    case Drawn::missile:
      return add_shot;
    case Drawn::blast:
      return add_explosion;
    case Drawn::bubble:
      return add_bubble;
    case Drawn::craft:
    case Drawn::ball:
    case Drawn::fumes:
    case Drawn::as_fog:
    case Drawn::on_hud:
      break;
  }
  return nullptr;
}

std::vector<Sighted> effects_in(const Frame& frame) {
  std::vector<Sighted> effects;
  for (const SceneEntity& entity : frame.entities()) {
    if (painter_of(drawn_as(entity)) == nullptr) continue;
    // A glow shows past the range, and past its radius.
    if (traits(entity.look.kind).glows || frame.shows(Ball{entity.position, entity.look.radius_m})) {
      effects.push_back({&entity, glm::distance(entity.position, frame.camera.position)});
    }
  }
  sort_by_distance(effects);
  return effects;
}

}  // namespace

EffectsPass::EffectsPass(std::string& errors) : program_("effects.glsl", errors) {}

int EffectsPass::draw(const Frame& frame) {
  Sprites sprites(frame.camera.position);
  contrails_.lay(frame);
  contrails_.add_to(sprites, frame);
  const std::vector<Sighted> effects = effects_in(frame);
  for (const Sighted& effect : std::views::reverse(effects)) {
    painter_of(drawn_as(*effect.entity))(sprites, frame, effect);
  }
  if (sprites.vertices().empty()) return 0;
  program_.use({frame.regional_fog()});
  mesh_.set_vertices(sprites.vertices());
  return mesh_.draw();
}

}  // namespace fogline
