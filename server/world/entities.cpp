#include "server/world/entities.hpp"

namespace fogline {

namespace {

// No crowd of drones or shots may keep a pilot out of a view.
float remoteness_of(const Look& look) {
  if (traits(look.kind).fleeting) return 4;
  return look.name.empty() && look.kind != Kind::smoke ? 1 : 0.001f;
}

Pace pace_of(Kind kind) {
  if (traits(kind).steady) return Pace::steady;
  return (traits(kind).glows && kind != Kind::flag) || kind == Kind::smoke ? Pace::loose : Pace::lively;
}

}  // namespace

Body body_of(const Look& look, std::uint32_t owner) {
  return {.radius_m = look.radius_m,
          .stride_m = traits(look.kind).top_speed_mps / min_tick_rate,
          .owner = owner,
          .glows = traits(look.kind).glows,
          .piloted = owner != Body::nobody && look.kind != Kind::shot,
          .remoteness = remoteness_of(look),
          .lights_ground = traits(look.kind).shines,
          .pierces_screens = traits(look.kind).tracer,
          .pace = pace_of(look.kind),
          .addressed = look.kind == Kind::blip,
          .screen_radius_m = look.kind == Kind::smoke ? smoke_radius_m : 0};
}

EntityId Entities::add(Look look, const Motion& motion, std::uint32_t owner) {
  if (free_.empty()) {
    free_.push_back(static_cast<EntityId>(bodies_.size()));
    bodies_.emplace_back();
    motions_.emplace_back();
    looks_.emplace_back();
  }
  const EntityId id = free_.back();
  free_.pop_back();
  if (++serial_ == 0) ++serial_;
  bodies_[id] = body_of(look, owner);
  bodies_[id].serial = serial_;
  looks_[id] = std::move(look);
  move(id, motion);
  return id;
}

void Entities::remove(EntityId id) {
  bodies_[id].serial = 0;
  free_.push_back(id);
}

}  // namespace fogline
