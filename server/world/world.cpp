#include "server/world/world.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "common/base/text.hpp"
#include "common/world/spawn_points.hpp"
#include "server/world/names.hpp"

namespace fogline {
namespace {

constexpr float blast_radius_m = 24;
constexpr std::uint32_t first_drone_target = 1 << 20;  // past any pilot's id

Result<> check_room(const Entities& entities, std::size_t count) {
  if (entities.size() + count <= max_entities) return {};
  return fail("that would pass the limit of {} entities; 'despawn' makes room", max_entities);
}

}  // namespace

World::World(const Settings& settings, std::uint64_t secret, Tick first_tick)
    : settings_(settings),
      secret_(secret),
      first_tick_(first_tick),
      tick_(first_tick),
      terrain_(std::make_shared<Terrain>(1, std::vector<std::int16_t>(4))) {
  targets_.position = [this](std::uint32_t index, int ticks_ago) {
    if (index < first_drone_target) return slots_[index]->position_at(tick_ - ticks_ago);
    const Craft& craft = drones_[index - first_drone_target].craft();
    return craft.position_m() - craft.velocity_mps() * (static_cast<float>(ticks_ago) * settings_.tick_s());
  };
  targets_.entity = [this](std::uint32_t index) {
    return index < first_drone_target ? *slots_[index]->entity : drones_[index - first_drone_target].entity;
  };
  targets_.pilot = [this](std::uint32_t index) {
    return index < first_drone_target ? slots_[index].get() : nullptr;
  };
}

const WorldEvents& World::step() {
  ++tick_;
  events_.uses.clear();
  events_.hits.clear();
  events_.crashes.clear();
  for (Pilot* pilot : roster_) step_pilot(*pilot);
  for (Drone& drone : drones_) {
    drone.step(*terrain_, settings_.tick_rate);
    entities_.move(drone.entity, Motion::of(drone.craft()));
  }
  step_ordnance();
  return events_;
}

void World::step_pilot(Pilot& pilot) {
  // The tools go first, so that a shot leaves along the nose as the pilot last saw it.
  work_tools_of(pilot);
  if (!pilot.alive()) return;
  const float impact_mps = fly(pilot.craft, pilot.controls, *terrain_, settings_.tick_rate);
  if (impact_mps > 0 && !pilot.shield) {
    events_.crashes.push_back({pilot.id, impact_mps});
    pilot.struck_from_deg.reset();
  }
  pilot.history[static_cast<std::size_t>(tick_) % pilot.history.size()] = pilot.craft.position_m();
  entities_.move(*pilot.entity, Motion::of(pilot.craft));
  show_carried(pilot);
}

void World::step_ordnance() {
  target_balls_.clear();
  if (ordnance_.needs_targets() || !events_.uses.empty() || air_.is_dark()) {
    for (const Pilot* pilot : roster_) {
      const auto index = static_cast<std::uint32_t>(pilot->id);
      if (pilot->alive()) target_balls_.push_back({pilot->craft.position_m(), hit_radius_m, index});
    }
    for (std::uint32_t i = 0; i < drones_.size(); ++i) {
      target_balls_.push_back({drones_[i].craft().position_m(), hit_radius_m, first_drone_target + i});
    }
  }
  targets_.grid.build(target_balls_);
  use_aimed_tools();
  strikes_.clear();
  ordnance_.step(*terrain_, targets_, strikes_);
  std::set<std::size_t> struck_drones;  // each once, however many shots it took
  for (const Strike& strike : strikes_) {
    if (strike.target >= first_drone_target) {
      struck_drones.insert(strike.target - first_drone_target);
    } else if (!slots_[strike.target]->shield) {
      events_.hits.push_back({strike.shooter, static_cast<PilotId>(strike.target), strike.tool});
      slots_[strike.target]->struck_from_deg = bearing_deg(-strike.velocity).x;
    }
  }
  // A drone is target practice: one hit, and another takes off.
  for (const std::size_t index : struck_drones) {
    Drone& drone = drones_[index];
    ordnance_.explode(drone.craft().position_m(), blast_radius_m);
    entities_.remove(drone.entity);
    drone.scatter(*terrain_);
    show(drone);
  }
}

void World::set_terrain(std::shared_ptr<const Terrain> terrain) {
  terrain_ = std::move(terrain);
  home_ = find_home(*terrain_);
  ordnance_.clear();
  pings_.clear(roster_);
  for (Pilot* pilot : roster_) spawn(*pilot);
  for (Drone& drone : drones_) {
    entities_.remove(drone.entity);
    drone.scatter(*terrain_);
    show(drone);
  }
}

Random World::new_stream(Stream kind, std::uint64_t& count) const {
  return Random(secret_, count++ * 2 + static_cast<std::uint64_t>(kind));
}

std::string World::unique_name(std::string_view wanted) const {
  return free_name(wanted, [this](const std::string& name) { return by_name_.contains(name); }, pilots_made_);
}

Pilot& World::add_person(std::string_view wanted_name) {
  const auto id =
      static_cast<PilotId>(std::ranges::find(slots_, nullptr, &std::unique_ptr<Pilot>::get) - slots_.begin());
  if (id == std::ssize(slots_)) slots_.emplace_back();
  slots_[id] =
      std::make_unique<Pilot>(Pilot{.id = id, .name = unique_name(wanted_name), .random = Random(0)});
  by_name_.emplace(lower_case(slots_[id]->name), id);
  return *slots_[id];
}

Pilot& World::add_pilot(std::string_view wanted_name, bool is_bot) {
  Pilot& pilot = add_person(wanted_name);
  pilot.is_bot = is_bot;
  pilot.random = new_stream(Stream::pilots, pilots_made_);
  pilot.livery = static_cast<int>(std::ranges::min_element(livery_wearers_) - livery_wearers_.begin());
  ++livery_wearers_[pilot.livery];
  roster_.insert(std::ranges::lower_bound(roster_, pilot.id, {}, &Pilot::id), &pilot);
  spawn(pilot);
  return pilot;
}

Pilot& World::add_spectator(std::string_view wanted_name) {
  Pilot& spectator = add_person(wanted_name);
  spectator.is_spectator = true;
  return spectator;
}

void World::make_spectator(Pilot& pilot) {
  if (pilot.is_spectator) return;
  hide(pilot);
  ordnance_.remove_shots_of(pilot.id);
  mode_entities_.release(pilot);
  --livery_wearers_[pilot.livery];
  std::erase(roster_, &pilot);
  pilot = {.id = pilot.id, .name = pilot.name, .is_spectator = true, .random = Random(0)};
  for (Pilot* other : roster_) {
    if (other->killer == pilot.id) other->killer.reset();  // the next pilot may be given the same id
  }
}

void World::remove_pilot(PilotId id) {
  make_spectator(*slots_[id]);
  by_name_.erase(lower_case(slots_[id]->name));
  slots_[id].reset();
}

Pilot* World::pilot(PilotId id) const {
  Pilot* person = id >= 0 && id < std::ssize(slots_) ? slots_[id].get() : nullptr;
  return person != nullptr && !person->is_spectator ? person : nullptr;
}

Result<Pilot*> World::find_person(std::string_view name_or_number) const {
  PilotId id = -1;
  if (is_player_number(name_or_number)) {
    std::from_chars(name_or_number.data(), name_or_number.data() + name_or_number.size(), id);
  } else if (const auto found = by_name_.find(lower_case(name_or_number)); found != by_name_.end()) {
    id = found->second;
  }
  if (id >= 0 && id < std::ssize(slots_) && slots_[id]) return slots_[id].get();
  return fail("there is no player '{}'; 'status' lists them", printable(name_or_number, 40));
}

Result<Pilot*> World::find_pilot(std::string_view name_or_number) const {
  auto found = find_person(name_or_number);
  if (found && (*found)->is_spectator) return fail("{} is only spectating", (*found)->name);
  return found;
}

void World::spawn(Pilot& pilot) {
  spawn(pilot, spawn_point(*terrain_, home_, pilot.id, pilot.random));
}

void World::spawn(Pilot& pilot, const Craft& craft) {
  hide(pilot);
  pilot.health = full_health;
  pilot.flash_until = pilot.glint_until = 0;
  pilot.killer.reset();
  pilot.out.reset();
  teleport(pilot, craft);
  show(pilot);
}

// The craft becomes a new entity, so that no client draws a streak from the old place to the new.
void World::teleport(Pilot& pilot, const Craft& craft) {
  pilot.craft = craft;
  pilot.history.fill(craft.position_m());
  ++pilot.placements;
  if (pilot.alive()) show(pilot);
}

void World::destroy(Pilot& pilot) {
  if (!pilot.alive()) return;
  ordnance_.explode(pilot.craft.position_m(), blast_radius_m);
  hide(pilot);
  pilot.health = 0;
  pilot.craft.velocity = {};
  pilot.craft.boosting = false;
}

// Whoever was following a killer goes on to that one's own.
void World::put_out(Pilot& pilot) {
  if (pilot.alive() || pilot.out) return;
  pilot.out = {tick_, pilot.team};
  if (pilot.killer && slots_[*pilot.killer]->out) pilot.killer = slots_[*pilot.killer]->killer;
  for (Pilot* other : roster_) {
    if (other->out && other->killer == pilot.id) other->killer = pilot.killer;
  }
}

void World::set_team(Pilot& pilot, int team) {
  if (std::exchange(pilot.team, team) != team && pilot.alive()) show(pilot);
}

void World::show(Pilot& pilot) {
  const bool lamp = pilot.lamp.has_value();
  const float shield_s = shield_left_s(pilot);
  hide(pilot);
  const Look look{.color = craft_color(pilot.team, pilot.livery),
                  .team = static_cast<std::uint8_t>(pilot.team),
                  .name = pilot.name,
                  .livery = static_cast<std::uint8_t>(pilot.livery)};
  pilot.entity = entities_.add(look, Motion::of(pilot.craft), pilot.id);
  carry(pilot, pilot.lamp, Kind::light, lamp);
  set_shield(pilot, shield_s);
}

void World::hide(Pilot& pilot) {
  for (std::optional<EntityId>* part : pilot.carried()) drop(*part);
  drop(pilot.entity);
}

void World::drop(std::optional<EntityId>& entity) {
  if (entity) entities_.remove(*std::exchange(entity, std::nullopt));
}

void World::set_shield(Pilot& pilot, float seconds) {
  pilot.shield_until = tick_ + settings_.ticks(seconds);
  carry(pilot, pilot.shield, Kind::shield, pilot.alive() && pilot.shield_until > tick_);
}

float World::shield_left_s(const Pilot& pilot) const {
  return pilot.shield ? static_cast<float>(pilot.shield_until - tick_) * settings_.tick_s() : 0;
}

void World::show(Drone& drone) {
  drone.entity = entities_.add({.color = drone_color}, Motion::of(drone.craft()));
}

Result<> World::add_prop(const Look& look, vec3 position) {
  return check_room(entities_, 1).map([&] {
    props_.push_back(entities_.add(look, Motion::of(position, {})));
  });
}

Result<> World::add_drones(std::size_t count, DroneArea area) {
  return check_room(entities_, count).map([&] {
    for (std::size_t i = 0; i < count; ++i) {
      show(drones_.emplace_back(area, new_stream(Stream::drones, drones_made_), *terrain_));
    }
  });
}

double World::drones_near(DroneArea area, std::size_t count, float near_m) const {
  const auto share_near = [&](DroneArea other) {
    const float spread_m = other.spread_m == 0 ? world_size_m : other.spread_m;
    if (glm::distance(other.centre, area.centre) > spread_m + near_m) return 0.0;
    return std::min(std::pow(static_cast<double>(near_m) / spread_m, 2), 1.0);
  };
  double near = static_cast<double>(count) * share_near(area);
  for (const Drone& drone : drones_) near += share_near(drone.area());
  return near;
}

std::size_t World::remove_props_and_drones() {
  for (const EntityId prop : props_) entities_.remove(prop);
  for (const Drone& drone : drones_) entities_.remove(drone.entity);
  return std::exchange(props_, {}).size() + std::exchange(drones_, {}).size();
}

}  // namespace fogline
