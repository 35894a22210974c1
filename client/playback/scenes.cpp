#include "client/playback/scenes.hpp"

#include <algorithm>
#include <cmath>

#include "client/core/followed_craft.hpp"
#include "client/core/hiding.hpp"
#include "client/core/lights.hpp"
#include "client/core/predictor.hpp"
#include "client/core/tint.hpp"
#include "client/core/tracers.hpp"

namespace fogline {
namespace {

// What is left of each kind of fog in the truth: enough to show where it was.
constexpr float thin_range_m = 30'000;
constexpr float thin_layer_density = 0.0008f;
constexpr float thin_bank_density = 0.0016f;
constexpr float thin_smoke_density = 0.003f;

constexpr std::size_t most_drawn_smokes = 128;
constexpr float longest_step_m = 30;  // a craft that goes further between two moments was put there

float thinned(float density, float thin, float thinning) {
  return density <= thin ? density : density * std::pow(thin / density, thinning);
}

FogField thinned(RecordedWeather weather, float thinning) {
  const float range_m = range_of_view(weather.fog);
  if (thinning > 0 && range_m < thin_range_m)
    weather.fog =
        with_range(weather.fog, range_m * std::pow(thin_range_m / std::max(range_m, 1.0f), thinning));
  FogField field = weather.field();
  field.layer.density = thinned(field.layer.density, thin_layer_density, thinning);
  for (FogBank& bank : field.banks) bank.density = thinned(bank.density, thin_bank_density, thinning);
  return field;
}

void place_pilot(const Playback& playback, int number, SceneEntity& entity) {
  const Craft& from = playback.now().pilots[number].craft;
  const RecordedPilot* next = playback.next().pilot(number);
  const bool flies_on =
      next != nullptr && glm::distance(from.position_m(), next->craft.position_m()) < longest_step_m;
  place_between(from, flies_on ? next->craft : from, playback.share(), entity);
}

SceneEntity entity_in(const Playback& playback, std::size_t slot) {
  const RecordedEntity& from = playback.now().entities[slot];
  const KindTraits& kind = traits(from.look.kind);
  SceneEntity entity{.key = playback.view().key_of(slot), .look = from.look};
  const auto since_s = static_cast<float>(playback.share() * playback.recording().heading().moment_s());
  const auto age_ticks = static_cast<std::uint32_t>(playback.now().tick) - from.look.born;
  entity.age_s = std::min(
      static_cast<float>(age_ticks) / static_cast<float>(playback.recording().heading().tick_rate) + since_s,
      kind.life_s);
  if (from.rides) {
    place_pilot(playback, from.owner, entity);
    if (!kind.flown) set_angles(entity, {});
    return entity;
  }
  const std::vector<RecordedEntity>& later = playback.next().entities;
  const bool lasts = slot < later.size() && later[slot].serial == from.serial;
  const Motion& to = lasts ? later[slot].motion : from.motion;
  entity.velocity = mix(from.motion.velocity_mps(), to.velocity_mps(), playback.share());
  entity.position = mix(from.motion.position_m(), to.position_m(), playback.share()) +
                    (lasts ? vec3(0) : entity.velocity * since_s);
  set_angles(entity, from.motion.angles_deg() +
                         turn_between(from.motion.angles_deg(), to.angles_deg()) * playback.share());
  return entity;
}

// The land, the weather and the pilot's craft.
Scene stage_of(const Playback& playback, float thinning) {
  const Moment& now = playback.now();
  const int eye = playback.view().eye();
  const RecordedWeather& weather = now.weathers[eye != nobody ? now.pilots[eye].weather : 0];
  Scene scene{.time_s = playback.time_s(),
              .map = now.land->map,
              .terrain = now.land->terrain,
              .sky = weather.sky,
              .fog = thinned(weather, thinning),
              .fog_color = vec3(weather.fog.color),
              .own = {.key = first_own_key, .own = true},
              .alive = false};
  if (eye == nobody) return scene;
  const ScoreRow& row = now.pilots[eye].card->row;
  scene.own.look = {.color = craft_color(row.team, row.livery),
                    .team = static_cast<std::uint8_t>(row.team),
                    .name = row.name,
                    .livery = static_cast<std::uint8_t>(row.livery)};
  place_pilot(playback, eye, scene.own);
  scene.alive = now.pilots[eye].health > 0;
  return scene;
}

// Adds an entity of the followed pilot's as their own game would, which leaves out the light that falls on
// them.
void add_own(Scene& scene, SceneEntity entity) {
  entity.own = true;
  if (entity.look.kind == Kind::craft) {
    scene.own.key = entity.key;
  } else if (entity.look.kind != Kind::glint) {
    scene.entities.push_back(std::move(entity));
  }
}

void finish(Scene& scene, float thinning) {
  for (const SceneEntity& entity : scene.entities) {
    if (entity.look.kind != Kind::smoke) continue;
    FogBank& smoke = scene.fog.smoke.emplace_back(smoke_at(entity.position, entity.age_s, scene.fog.epsilon));
    smoke.density = thinned(smoke.density, thin_smoke_density, thinning);
  }
  std::ranges::sort(scene.fog.smoke, {},
                    [&](const FogBank& smoke) { return glm::distance(smoke.centre, scene.own.position); });
  scene.fog.smoke.resize(std::min(scene.fog.smoke.size(), most_drawn_smokes));
  scene.fog_color = tinted_fog_color(scene.fog_color, scene);
}

bool is_own(const Playback& playback, const RecordedEntity& entity) {
  return entity.serial != 0 && entity.owner != nobody && entity.owner == playback.view().eye();
}

}  // namespace

Scene pilots_scene(const Playback& playback) {
  Scene scene = stage_of(playback, 0);
  const std::vector<RecordedEntity>& entities = playback.now().entities;
  for (std::size_t slot = 0; slot < entities.size(); ++slot) {
    const RecordedEntity& entity = entities[slot];
    if (playback.view().id_of(slot)) scene.entities.push_back(entity_in(playback, slot));
    // A pilot's game does not draw what a mode has put on their craft.
    if (is_own(playback, entity) && (!traits(entity.look.kind).tagged || is_lamp(entity.look)))
      add_own(scene, entity_in(playback, slot));
  }
  finish(scene, 0);
  return scene;
}

Scene whole_scene(const Playback& playback, float thinning, std::optional<vec3> eye) {
  Scene scene = stage_of(playback, thinning);
  if (eye) {
    scene.own.position = *eye;
    scene.alive = false;
  }
  const std::vector<RecordedEntity>& entities = playback.now().entities;
  for (std::size_t slot = 0; slot < entities.size(); ++slot) {
    const RecordedEntity& entity = entities[slot];
    if (!eye && is_own(playback, entity)) {
      add_own(scene, entity_in(playback, slot));
    } else if (entity.serial != 0 && entity.look.kind != Kind::blip) {
      scene.entities.push_back(entity_in(playback, slot));
    }
  }
  finish(scene, thinning);
  return scene;
}

std::vector<Disclosure> disclosures(const Playback& playback, const Scene& seen) {
  using Type = Disclosure::Type;
  std::vector<Disclosure> found;
  const std::vector<RecordedEntity>& entities = playback.now().entities;
  for (std::size_t slot = 0; playback.view().eye() != nobody && slot < entities.size(); ++slot) {
    if (entities[slot].serial == 0 || entities[slot].look.kind != Kind::craft ||
        is_own(playback, entities[slot]))
      continue;
    Disclosure& it = found.emplace_back(Disclosure{entity_in(playback, slot), Type::withheld, false, 0});
    it.distance_m = glm::distance(it.craft.position, seen.own.position);
    if (!playback.view().id_of(slot)) {
      it.by_hill = entities[slot].rides && playback.view().is_behind_hill(slot);
      continue;
    }
    const bool fogged = fog_hides(seen.fog, seen.own.position, it.craft);
    it.by_hill = !fogged && hills_hide(seen, it.craft);
    it.type = fogged || it.by_hill ? Type::sent_but_unseen : Type::seen;
  }
  std::ranges::sort(found, {}, &Disclosure::distance_m);
  return found;
}

}  // namespace fogline
