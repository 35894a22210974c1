// Explosions, and the sparks of a hit, which is a small one.
#include <algorithm>
#include <cmath>

#include "client/render/painters.hpp"
#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr float widest_hit_m = 10;
constexpr float hit_life_s = 0.45f;
constexpr vec3 spark_color{1, 0.62f, 0.15f};
constexpr vec3 blast_heat{1, 0.98f, 0.85f};

vec3 fire_color(float heat, vec3 smoke) {
  const vec3 embers = glm::mix(smoke, vec3(0.8f, 0.17f, 0.04f), smooth_step(0, 0.3f, heat));
  const vec3 flames = glm::mix(embers, vec3(1, 0.56f, 0.08f), smooth_step(0.25f, 0.6f, heat));
  return glm::mix(flames, vec3(1, 0.95f, 0.62f), smooth_step(0.6f, 1.05f, heat));
}

class Blast {
 public:
  Blast(const Subject& subject, float life_s)
      : subject_(subject),
        centre_(subject.entity.position),
        radius_m_(subject.entity.look.radius_m * subject.magnification()),
        age_(std::clamp(subject.entity.age_s / life_s, 0.0f, 1.0f)),
        veil_(veil_at(subject.frame, centre_)),
        // Blasts differ by their place and not their key, which depends on what else has been in view.
        turn_(orientation(3 * centre_.x, 3 * centre_.y, 3 * centre_.z)) {}

  // The first instant, which lasts for this share of its life.
  void add_flash(float life) const {
    const float left = smooth_step(life, 0, age_) * smooth_step(0.5f, 1.5f, subject_.distance_m / radius_m_);
    subject_.sprites.add_disc(Brush::star,
                              {centre_, radius_m_ * (0.6f + 0.38f * left), turn_[0].x, radius_m_},
                              ink({1, 0.75f, 0.25f}, std::min(2 * left, 1.0f), blast_heat));
  }

  void add_shock_wave() const {
    const float left = smooth_step(0.24f, 0.02f, age_) * smooth_step(1, 2, subject_.distance_m / radius_m_);
    subject_.sprites.add_disc(Brush::ring, {centre_, radius_m_ * 0.98f * flown(14)},
                              ink({1, 0.8f, 0.5f}, 0.4f * left, blast_heat));
  }

  // Puffs that swell, cool from the outside in and tear apart. `size` is a share of the radius.
  void add_fireball(int puffs, float size) const {
    const vec3 smoke = 0.3f * smoke_light(subject_.frame);
    const float spread_m = size * radius_m_ * flown(6);
    Random random;
    for (int puff = 0; puff < puffs; ++puff) {
      const float outer = 1 - static_cast<float>(puff + 1) / static_cast<float>(puffs);
      const vec3 centre = centre_ + direction(random) * (0.54f * std::sqrt(outer) * spread_m);
      const float size_m = random.between(0.34f, 0.45f) * spread_m;
      const float heat = 1.0f - 0.5f * outer - 1.55f * age_;
      // Each can fill much of the screen from nearby, so there every other one is left out.
      const float apart =
          smooth_step(1.2f, 2, glm::distance(centre, subject_.frame.camera.position) / size_m) *
          (puff % 2 == 0 ? 1 : smooth_step(1.2f, 2.5f, subject_.distance_m / radius_m_));
      Ink fire = ink(fire_color(heat, smoke * random.between(0.8f, 1.3f)), apart * smooth_step(1, 0.8f, age_),
                     fire_color(heat + 0.42f, smoke));
      fire.erosion = 0.75f * smooth_step(0.4f, 1, age_);
      subject_.sprites.add_disc(puff_brush(puff),
                                {centre, size_m, random.between(-1, 1) * (0.5f + age_), size_m}, fire);
    }
  }

  // `thickness` is a share of the radius.
  void add_sparks(int sparks, float thickness) const {
    const float radius_m =
        std::min(std::max(thickness * radius_m_, 1.2f * subject_.pixel_m()), 0.06f * radius_m_);
    Random random(1);
    for (int spark = 0; spark < sparks; ++spark) {
      const vec3 reach = direction(random) * (random.between(0.6f, 0.9f) * radius_m_ * flown(5));
      const vec3 head = centre_ + reach;
      const float left = smooth_step(random.between(0.6f, 1), 0.3f, age_);
      subject_.sprites.add_line(Brush::streak, head - reach * (0.45f * (1 - age_)), head, radius_m,
                                ink(spark_color, left, blast_heat));
    }
  }

 private:
  // How far something has got that is thrown out and slows, from 0.2 to 1.
  float flown(float drag) const { return 1 - 0.8f * std::pow(1 - age_, drag); }

  vec3 direction(Random& random) const {
    return turn_ * glm::normalize(vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
  }

  Ink ink(vec3 color, float opacity, vec3 hot) const {
    return {color, opacity * subject_.entity.opacity, hot, 0, veil_};
  }

  const Subject& subject_;
  vec3 centre_;
  float radius_m_;
  float age_;  // from 0 to 1
  Veil veil_;
  glm::mat3 turn_;
};

}  // namespace

void paint_blast(const Subject& subject) {
  const float radius_m = subject.entity.look.radius_m;
  const bool tiny = radius_m * subject.magnification() < 10 * subject.pixel_m();
  if (radius_m < widest_hit_m) {
    const Blast hit(subject, hit_life_s);
    if (!tiny) hit.add_fireball(3, 0.5f);
    hit.add_sparks(tiny ? 4 : 12, 0.025f);
    hit.add_flash(0.55f);
    return;
  }
  const Blast explosion(subject, explosion_life_s);
  explosion.add_shock_wave();
  explosion.add_sparks(tiny ? 5 : 22, 0.012f);
  explosion.add_fireball(tiny ? 5 : 13, 1);
  explosion.add_flash(0.16f);
}

}  // namespace fogline
