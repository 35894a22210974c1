// Pings, and the blips that they make. Only the pilots that list a blip are sent it.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "server/world/settings.hpp"
#include "server/world/targets.hpp"

namespace fogline {

class Pings {
 public:
  Pings(Entities& entities, const Settings& settings, const Tick& now)
      : entities_(entities), settings_(settings), now_(now) {}

  void send(Pilot& sender, float range_m, const Terrain& terrain, const Targets& targets);
  void expire(std::span<Pilot* const> pilots);
  void clear(std::span<Pilot* const> pilots);

 private:
  struct Blip {
    EntityId entity;
    std::uint32_t serial;  // which tells if it has been removed early
    Tick born;
  };

  EntityId add_blip(vec3 position, Rgb color);
  void remove_born_by(Tick last, std::span<Pilot* const> pilots);

  Entities& entities_;
  const Settings& settings_;
  const Tick& now_;
  std::deque<Blip> blips_;  // oldest first
};

}  // namespace fogline
