// A computer pilot. It has a person's controls and a person's fog: it searches, chases, remembers and hides.
#pragma once

#include <optional>
#include <vector>

#include "common/world/random.hpp"
#include "server/bots/eyes.hpp"
#include "server/bots/hands.hpp"
#include "server/bots/order.hpp"

namespace fogline {

class Bot {
 public:
  explicit Bot(Random random);

  void give(const Order& order);
  // The controls for the coming tick.
  Controls fly(const Eyes& eyes, const Skill& skill, float dt);

 private:
  struct Glimpse {
    PilotId pilot;
    float awareness;  // it is noticed at 1
  };

  // Something that it has seen, where that should be by now if it flew straight on.
  struct Memory : Sighting {
    double seen_s = 0;
    bool in_sight = true;  // at the last look
  };

  // A place that matters for a while.
  struct Spot {
    vec3 position{};
    double until_s = 0;
  };

  // All that it forgets when it dies.
  struct Mind {
    std::vector<Glimpse> glimpses{};
    std::optional<Memory> enemy{};
    std::optional<Memory> quarry{};  // the entity that its order names
    Spot hunch{};                    // where a blip or a hit says that somebody is
    Spot goal{};
    Spot smoke{};  // its own
    bool healing = false;
    bool hiding = false;
    int health = full_health;
    double pinged_s = -100;
    double flared_s = -100;
    double launched_s = -100;
  };

  // In bot.cpp: what it knows.
  void remember(std::optional<Memory>& memory, float dt) const;
  void look(const Eyes& eyes, const Skill& skill);
  void pick_enemy(const Eyes& eyes, const Skill& skill);
  bool holds(const Spot& spot) const { return now_s_ < spot.until_s; }
  bool sees_enemy() const { return mind_.enemy && mind_.enemy->in_sight; }
  std::optional<vec3> suspect() const;

  // In manoeuvres.cpp: where it goes.
  Intent manoeuvre(const Eyes& eyes, const Skill& skill);
  Intent travel(const Eyes& eyes, vec3 place, float throttle) const;
  Intent pursue(const Eyes& eyes);
  Intent search(const Eyes& eyes);
  Intent attack(const Eyes& eyes, const Skill& skill);
  Intent hide(const Eyes& eyes, const Skill& skill);
  vec3 refuge(const Eyes& eyes, vec3 threat);
  vec3 jink(vec3 line, const Skill& skill);
  float astray_m(vec3 point) const;

  // In tactics.cpp: which tools it uses.
  std::optional<Tool> wanted_tool(const Eyes& eyes) const;
  void use_tools(const Eyes& eyes, const Skill& skill, Controls& controls);

  Random random_;
  Order order_;
  Mind mind_;
  double now_s_;
  double next_look_s_;
  Tick looked_at_ = 0;
  std::uint8_t placements_ = 0;
  glm::vec2 jink_{};  // to the right and up
  double jink_until_s_ = 0;
};

}  // namespace fogline
