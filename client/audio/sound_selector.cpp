#include "client/audio/sound_selector.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "client/core/game_client.hpp"
#include "client/core/hiding.hpp"
#include "client/core/lights.hpp"

namespace fogline {
namespace {

// The distance at which each is half as loud.
constexpr float engine_carry_m = 45;
constexpr float gun_carry_m = 90;
constexpr float tool_carry_m = 140;
constexpr float boost_carry_m = 260;
constexpr float blip_carry_m = 4'000;
constexpr float explosion_carry_per_radius = 14;

constexpr float loudest_blast_m = 24;  // a wider one only carries further
constexpr glm::vec2 both_ears(0.7f);
constexpr float fresh_smoke_s = 0.6f;
constexpr double relock_s = 1;  // a lock that is lost for less is not announced again

// By Tool.
constexpr std::array<Effect, tool_names.size()> tool_effects{
    Effect::gun, Effect::boost, Effect::ping, Effect::smoke, Effect::flare, Effect::missile, Effect::lamp};

// What glows is heard as far as its glow is seen, and a blip is heard through anything.
float audibility_of(const SceneEntity& source, const Scene& scene) {
  const KindTraits& kind = traits(source.look.kind);
  if (kind.drawn == Drawn::on_hud) return 1;
  const vec3 pilot = scene.own.position;
  const float factor = [&] {
    if (kind.glows) return scene.fog.glow_factor(pilot, source.position);
    if (kind.tracer) return scene.fog.smokeless_factor(pilot, source.position);
    return scene.fog.factor(pilot, source.position);
  }();
  return factor == 0 || hills_hide(scene, source) ? 0 : clarity_at(factor, scene.fog);
}

glm::vec2 gain_of(const SceneEntity& source, const Scene& scene, float carry_m) {
  const vec3 offset = source.position - scene.own.position;
  const float distance_m = glm::length(offset);
  const float yaw = glm::radians(scene.own.yaw_deg);
  const float side = 0.9f * dot(offset, vec3(std::cos(yaw), 0, -std::sin(yaw))) / std::max(distance_m, 5.0f);
  return glm::sqrt(glm::vec2(1 - side, 1 + side) / 2.0f) *
         (audibility_of(source, scene) * carry_m / (carry_m + distance_m));
}

float effort_of(const SceneEntity& source, const Scene& scene) {
  const float speed_mps = glm::length(source.velocity);
  const Heard heard = traits(source.look.kind).heard;
  if (heard != Heard::missile)
    return std::min(speed_mps / (heard == Heard::boost ? boost_speed_mps : max_speed_mps), 1.0f);
  // A missile's pitch drops as it passes.
  const vec3 to_pilot = scene.own.position - source.position;
  return 0.5f + 0.5f * dot(source.velocity, to_pilot) / std::max(speed_mps * glm::length(to_pilot), 1.0f);
}

Sounds::Loop loop_of(const SceneEntity& source, const Scene& scene, float carry_m) {
  return {gain_of(source, scene, carry_m) * source.opacity, effort_of(source, scene)};
}

// What cannot be heard takes no place.
void fill_with_nearest(std::span<Sounds::Loop> loops, const Scene& scene, Heard heard, float carry_m) {
  std::vector<const SceneEntity*> sources;
  for (const SceneEntity& entity : scene.entities) {
    if (traits(entity.look.kind).heard == heard) sources.push_back(&entity);
  }
  std::ranges::sort(sources, {}, [&](const SceneEntity* source) {
    return std::pair(glm::distance(source->position, scene.own.position), tie_break(*source));
  });
  auto next = loops.begin();
  for (const SceneEntity* source : sources) {
    if (next == loops.end()) break;
    if (const auto loop = loop_of(*source, scene, carry_m); loop.gain != glm::vec2(0)) *next++ = loop;
  }
}

// The sound that something makes once, as it comes into being.
std::optional<Sounds::Burst> birth_of(const SceneEntity& source, const Scene& scene) {
  const auto burst = [&](Effect effect, float carry_m, float strength = 1) {
    return Sounds::Burst{effect, gain_of(source, scene, carry_m) * strength};
  };
  const float radius_m = source.look.radius_m;
  if (is_flare(source.look)) return burst(Effect::flare, tool_carry_m);
  switch (traits(source.look.kind).heard) {
    case Heard::gun:
      return burst(Effect::gun, gun_carry_m);
    case Heard::blast:
      return burst(Effect::explosion, radius_m * explosion_carry_per_radius,
                   std::min(radius_m / loudest_blast_m, 1.0f));
    case Heard::ping:
      return burst(source.look.color == echo_color ? Effect::echo : Effect::pinged, blip_carry_m);
    case Heard::smoke:
      return burst(Effect::smoke, tool_carry_m, source.age_s < fresh_smoke_s ? 1 : 0);
    case Heard::missile:
      return burst(Effect::missile, tool_carry_m);
    case Heard::boost:
      return burst(Effect::boost, boost_carry_m);
    case Heard::silent:
    case Heard::engine:
      break;
  }
  return std::nullopt;
}

// Loudest first, since the scene's order is the order of arrival. One ping may bring hundreds of echoes, and
// they sound as one.
void put_in_order(std::vector<Sounds::Burst>& bursts) {
  std::ranges::sort(bursts, {}, [](const Sounds::Burst& burst) {
    return std::tuple(burst.effect, -burst.gain.x - burst.gain.y, burst.gain.x);
  });
  const auto repeats = std::ranges::unique(bursts, [](const Sounds::Burst& a, const Sounds::Burst& b) {
    return a.effect == Effect::echo && b.effect == Effect::echo;
  });
  bursts.erase(repeats.begin(), repeats.end());
}

}  // namespace

Sounds SoundSelector::hear(const GameClient& client, std::span<const Contact> contacts) {
  if (client.session().paused()) return {};
  const OwnState& own = client.status();
  const bool ready =
      usable(own.tools, own.armed).has(Tool::missile) && client.energy() >= cost_of(Tool::missile);
  return hear(client.scene(), contacts, client.feedback(), {ready, own.locked});
}

Sounds SoundSelector::hear(const Scene& scene, std::span<const Contact> contacts, Feedback feedback,
                           MissileStatus missiles) {
  Sounds sounds{.warning = scene.alive && missiles.locked};
  if (scene.alive) sounds.engines[0] = loop_of(scene.own, scene, engine_carry_m);
  for (std::size_t i = 0; i < contacts.size() && i + 1 < sounds.engines.size(); ++i)
    sounds.engines[i + 1] = loop_of(*contacts[i].craft, scene, engine_carry_m);
  fill_with_nearest(sounds.boosts, scene, Heard::boost, boost_carry_m);
  fill_with_nearest(sounds.missiles, scene, Heard::missile, tool_carry_m);

  const auto tell = [&](Effect effect, bool due) {
    if (due) sounds.bursts.push_back({effect, both_ears});
  };
  for (std::size_t tool = 0; tool < tool_effects.size(); ++tool)
    tell(tool_effects[tool], feedback.used.has(static_cast<Tool>(tool)));
  tell(Effect::refused, !feedback.refused.empty());
  tell(Effect::hit, feedback.hit);
  tell(Effect::hurt, feedback.hurt);
  if (scene.alive && missiles.ready && missile_target_of(scene, contacts) != nullptr) {
    tell(Effect::lock, !last_lock_s_ || std::abs(scene.time_s - *last_lock_s_) > relock_s);
    last_lock_s_ = scene.time_s;
  }

  if (feedback.used.has(Tool::smoke)) own_smoke_.push_back({scene.own.position, scene.time_s});
  add_births(sounds, scene);
  put_in_order(sounds.bursts);
  return sounds;
}

// What is born in hiding is never heard, and what is the pilot's own sounded when it was asked for.
void SoundSelector::add_births(Sounds& sounds, const Scene& scene) {
  std::vector<std::uint32_t> present;
  for (const SceneEntity& entity : scene.entities) {
    present.push_back(entity.key);
    if (entity.own || entity.came_unseen || std::ranges::binary_search(heard_, entity.key)) continue;
    const auto burst = birth_of(entity, scene);
    if (!burst || burst->gain == glm::vec2(0)) continue;
    if (burst->effect != Effect::smoke || !claim_own_smoke(entity, scene.time_s))
      sounds.bursts.push_back(*burst);
  }
  std::ranges::sort(present);
  heard_ = std::move(present);
}

// Nothing on the wire says whose a cloud is, so the pilot's own is known by its place and time.
bool SoundSelector::claim_own_smoke(const SceneEntity& smoke, double time_s) {
  constexpr double longest_wait_s = 2;
  constexpr float most_error_m = 45;
  std::erase_if(own_smoke_,
                [&](const LaidSmoke& laid) { return std::abs(time_s - laid.time_s) > longest_wait_s; });
  const auto laid = std::ranges::find_if(own_smoke_, [&](const LaidSmoke& candidate) {
    return glm::distance(candidate.position, smoke.position) < most_error_m;
  });
  if (laid == own_smoke_.end()) return false;
  own_smoke_.erase(laid);
  return true;
}

}  // namespace fogline
