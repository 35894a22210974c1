// A person or a bot in the match.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/world/flight.hpp"
#include "common/world/random.hpp"
#include "server/world/entities.hpp"

namespace fogline {

using PilotId = int;  // the number in `status`

struct Pilot {
  PilotId id = 0;
  std::string name;
  bool is_bot = false;
  bool is_spectator = false;  // and so is not in the match, whatever the rest says
  Random random;

  int team = 0;
  int health = 0;
  int score = 0;
  int deaths = 0;
  int kills = 0;
  bool armed = false;  // with the gun and missiles
  ToolSet tools = ToolSet::all();
  int livery = 0;

  Craft craft;
  Controls controls;  // for the coming tick
  int view_lag = 0;   // how many ticks behind its own craft it sees the others
  Presses presses{};  // as last acted on
  std::uint8_t placements = 0;
  std::uint8_t hits = 0;
  std::optional<EntityId> entity;  // while it is alive
  std::optional<EntityId> lamp;
  std::optional<EntityId> shield;  // while it is up, nothing hurts the craft
  std::optional<EntityId> flash;
  std::optional<EntityId> exhaust;
  std::optional<EntityId> glint;
  std::optional<EntityId> fumes;
  Tick shield_until = 0;
  Tick flash_until = 0;
  Tick glint_until = 0;
  auto carried() { return std::array{&lamp, &shield, &flash, &exhaust, &glint, &fumes}; }

  std::vector<EntityId> blips;           // those that it is entitled to, oldest first
  bool locked = false;                   // a missile is homing on it
  std::optional<float> struck_from_deg;  // the yaw from which the last harm came, unless that was a crash

  // Both last until the pilot next spawns.
  struct Out {
    Tick since;
    int team;
  };
  std::optional<PilotId> killer{};  // as the kill feed named them
  std::optional<Out> out{};         // it is dead, and the mode has said that it stays so for this round

  // Where it has been, by tick, so that a shot meets it where the shooter saw it. It stays last, after all
  // that every tick reads.
  std::array<vec3, 64> history{};
  vec3 position_at(Tick tick) const { return history[static_cast<std::size_t>(tick) % history.size()]; }

  bool alive() const { return entity.has_value(); }
};

}  // namespace fogline
