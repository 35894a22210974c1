// A computer pilot. It has a person's controls and a person's fog: it searches, chases, remembers and flees.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/games/dice.hpp"
#include "server/games/senses.hpp"

namespace fogline::games {

class Bot {
 public:
  enum class Temper : std::uint8_t { peaceful, fierce, timid };

  Bot(Api api, int pilot);

  // `arena_m` is how far from home it roams.
  void think(float dt, Temper temper, float arena_m);
  void forget();

 private:
  struct Glimpse {
    int pilot;
    float awareness;  // it is noticed at 1
  };

  // The enemy that it has in mind, where that should be by now if it flew straight on.
  struct Memory {
    int pilot;
    vec3 position;
    vec3 velocity;
    float unseen_s;
  };

  struct Plan {
    vec3 aim;
    float throttle;
    float sideways = 0;
    bool fire = false;
  };

  void look(const FoglinePilot& self);
  Plan search(vec3 at, float arena_m);
  Plan chase(const FoglinePilot& self);
  Plan flee(vec3 at, float arena_m);
  FoglineControls fly(const FoglinePilot& self, Plan plan) const;
  vec3 above_ground(vec3 point, float height_m) const;

  Senses senses_;
  Dice dice_;
  float aim_wobble_deg_ = 0;  // some are better shots than others
  float age_s_ = 0;
  float next_look_s_ = 0;
  std::vector<Glimpse> glimpses_;
  std::optional<Memory> enemy_;
  std::optional<vec3> goal_;
  float goal_until_s_ = 0;
  float flee_until_s_ = 0;
  bool fleeing_ = false;
  int health_ = FOGLINE_FULL_HEALTH;
};

}  // namespace fogline::games
