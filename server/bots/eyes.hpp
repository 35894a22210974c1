// All that a bot may know. It has no way to ask about a craft that the fog, smoke or a hill hides from it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/world/world.hpp"

namespace fogline {

// A craft that is in the air and unshielded. One list of them serves every bot for a tick.
struct Airborne {
  vec3 position;
  PilotId pilot;
  int team;
};

struct Sighting {
  PilotId pilot = -1;  // none for an entity of the mode's
  vec3 position;
  vec3 velocity;
  float factor = 0;
  bool plain = false;    // the craft itself shows, and not only a glow on it
  bool wounded = false;  // it trails fumes
};

class Eyes {
 public:
  Eyes(const World& world, const Pilot& self, std::span<const Airborne> airborne)
      : world_(world), self_(self), airborne_(airborne), eye_(self.craft.position_m()) {}

  const Pilot& self() const { return self_; }
  vec3 position() const { return eye_; }
  const Terrain& terrain() const { return world_.terrain(); }
  const FogField& fog() const { return world_.air().fog_of(self_.id); }
  bool is_dark() const { return world_.air().is_dark(); }
  Tick tick() const { return world_.tick(); }
  // Whether the mode has hung something that glows on its own craft, such as a flag.
  bool carries_a_glow() const { return world_.mode_entities().glow_on(self_).has_value(); }

  // The nearest few, nearest first.
  std::vector<Sighting> enemies() const;
  // The newest entity with this tag that it can see.
  std::optional<Sighting> tagged(int tag) const;
  // The nearest blip that has come since a tick, and that no friend in sight accounts for.
  std::optional<vec3> new_blip(Tick since) const;

 private:
  bool is_friend(const Airborne& craft) const { return craft.team != 0 && craft.team == self_.team; }
  float factor_of(EntityId entity) const;
  std::optional<Sighting> sight_of(const Pilot& pilot) const;

  const World& world_;
  const Pilot& self_;
  std::span<const Airborne> airborne_;
  vec3 eye_;
};

}  // namespace fogline
