#include "server/world/entities.hpp"

namespace fogline {
namespace {

constexpr float stride_m(Kind kind) {
  if (kind == Kind::shot) return shot_speed_mps / min_tick_rate;
  return kind == Kind::craft || kind == Kind::light ? max_speed_mps / min_tick_rate : 0;
}

static_assert(eye_slack_m + stride_m(Kind::shot) <= margin_m, "the margin must cover the fastest kind");

}  // namespace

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
  bodies_[id] = {.radius_m = look.radius_m,
                 .stride_m = stride_m(look.kind),
                 .serial = serial_,
                 .owner = owner,
                 .glows = look.kind == Kind::light};
  looks_[id] = std::move(look);
  move(id, motion);
  return id;
}

void Entities::remove(EntityId id) {
  bodies_[id].serial = 0;
  free_.push_back(id);
}

}  // namespace fogline
