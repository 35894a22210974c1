// Everything that has a place in the world, in three parallel arrays: one for the gate and two for the wire.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/protocol/motion.hpp"
#include "common/protocol/wire.hpp"
#include "server/visibility/sight.hpp"

namespace fogline {

using EntityId = std::uint32_t;

// An entity as the gate takes it, before it is given a serial and a place.
Body body_of(const Look& look, std::uint32_t owner);

class Entities {
 public:
  EntityId add(Look look, const Motion& motion, std::uint32_t owner = Body::nobody);
  void remove(EntityId id);

  void move(EntityId id, const Motion& motion) {
    motions_[id] = motion;
    bodies_[id].position = motion.position_m();
  }

  void set_density(EntityId id, float density) { bodies_[id].density = density; }

  std::size_t size() const { return bodies_.size() - free_.size(); }

  std::span<const Body> bodies() const { return bodies_; }
  std::span<const Motion> motions() const { return motions_; }
  std::span<const Look> looks() const { return looks_; }

 private:
  std::vector<Body> bodies_;
  std::vector<Motion> motions_;
  std::vector<Look> looks_;
  std::vector<EntityId> free_;
  std::uint32_t serial_ = 0;
};

}  // namespace fogline
