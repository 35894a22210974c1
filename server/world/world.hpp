// The simulation: pilots, drones and all else that has a place. It knows nothing of clients or rules.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"
#include "server/world/drone.hpp"
#include "server/world/mode_entities.hpp"
#include "server/world/ordnance.hpp"
#include "server/world/pilot.hpp"
#include "server/world/pings.hpp"
#include "server/world/settings.hpp"

namespace fogline {

// Only `spawn` meets this limit. A gun that failed in a full world would tell its pilot about the hidden.
inline constexpr std::size_t max_entities = 180'000;

// What happened during a step, for the game mode to judge.
struct WorldEvents {
  struct Hit {
    PilotId shooter;
    PilotId victim;
    Tool tool = Tool::gun;  // or a missile
  };
  // A boost is used as it begins, and a lamp as it is switched either way.
  struct Use {
    PilotId pilot;
    Tool tool;
  };
  struct Crash {
    PilotId pilot;
    float speed_mps;
  };

  std::vector<Use> uses;
  std::vector<Hit> hits;
  std::vector<Crash> crashes;
};

class World {
 public:
  // The map's seed is public, so the simulation has a `secret` one.
  World(const Settings& settings, std::uint64_t secret, Tick first_tick);

  void set_air(Air air) { air_ = std::move(air); }
  const WorldEvents& step();

  Tick tick() const { return tick_; }
  double time_s() const { return static_cast<double>(tick_ - first_tick_) / settings_.tick_rate; }
  const Entities& entities() const { return entities_; }
  const Terrain& terrain() const { return *terrain_; }
  const std::shared_ptr<const Terrain>& shared_terrain() const { return terrain_; }
  const Senses& senses() const { return senses_; }
  const Air& air() const { return air_; }
  ModeEntities& mode_entities() { return mode_entities_; }
  const ModeEntities& mode_entities() const { return mode_entities_; }
  vec3 home() const { return home_; }
  // Pilots and drones start again above the new ground.
  void set_terrain(std::shared_ptr<const Terrain> terrain);

  // The name is cleaned and made unique, and the craft appears at its spawn point.
  Pilot& add_pilot(std::string_view wanted_name, bool is_bot);
  // A spectator has a name and a number, as a pilot does, but only `find_person` finds it.
  Pilot& add_spectator(std::string_view wanted_name);
  void make_spectator(Pilot& pilot);
  void remove_pilot(PilotId id);  // or spectator
  Pilot* pilot(PilotId id) const;
  const std::vector<Pilot*>& pilots() const { return roster_; }  // by id
  Result<Pilot*> find_pilot(std::string_view name_or_number) const;
  Result<Pilot*> find_person(std::string_view name_or_number) const;

  void spawn(Pilot& pilot);
  void spawn(Pilot& pilot, const Craft& craft);  // with full health and no lamp or shield
  void teleport(Pilot& pilot, const Craft& craft);
  void destroy(Pilot& pilot);
  // A dead pilot stays so for the round, or until the mode spawns them.
  void put_out(Pilot& pilot);
  void set_team(Pilot& pilot, int team);
  // For this long, or until the pilot fires, shots and crashes do nothing to the craft.
  void set_shield(Pilot& pilot, float seconds);
  float shield_left_s(const Pilot& pilot) const;

  Result<> add_prop(const Look& look, vec3 position);
  Result<> add_drones(std::size_t count, DroneArea area);
  // About how many drones would be within `near_m` of the area's centre, with `count` more in it.
  double drones_near(DroneArea area, std::size_t count, float near_m) const;
  std::size_t remove_props_and_drones();

 private:
  enum class Stream : std::uint8_t { pilots, drones };

  Random new_stream(Stream kind, std::uint64_t& count) const;
  std::string unique_name(std::string_view wanted) const;
  Pilot& add_person(std::string_view wanted_name);
  void step_pilot(Pilot& pilot);
  void step_ordnance();
  // In tool_use.cpp.
  void work_tools_of(Pilot& pilot);
  void use_aimed_tools();
  void shine_beam(const Pilot& pilot);
  void show_carried(Pilot& pilot);
  void carry(Pilot& pilot, std::optional<EntityId>& part, Kind kind, bool wanted);

  void show(Pilot& pilot);
  void hide(Pilot& pilot);
  void drop(std::optional<EntityId>& entity);
  void show(Drone& drone);

  const Settings& settings_;
  std::uint64_t secret_;
  Tick first_tick_;
  Tick tick_;
  std::shared_ptr<const Terrain> terrain_;
  vec3 home_{};

  Entities entities_;
  Air air_;
  Senses senses_{air_, terrain_};
  Ordnance ordnance_{entities_, settings_, tick_, senses_};
  Pings pings_{entities_, settings_, tick_};
  ModeEntities mode_entities_{entities_, settings_};
  std::vector<std::unique_ptr<Pilot>> slots_;
  std::vector<Pilot*> roster_;
  std::map<std::string, PilotId, std::less<>> by_name_;  // in lower case
  std::array<int, livery_count> livery_wearers_{};
  std::vector<Drone> drones_;
  std::vector<EntityId> props_;
  std::uint64_t pilots_made_ = 0;
  std::uint64_t drones_made_ = 0;

  WorldEvents events_;
  Targets targets_;
  std::vector<Grid::Ball> target_balls_;
  std::vector<Strike> strikes_;
};

}  // namespace fogline
