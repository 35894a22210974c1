#include "client/core/followed_craft.hpp"

#include <algorithm>

#include "client/core/predictor.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_states = 256;

}  // namespace

void place_between(const Craft& from, const Craft& to, float share, SceneEntity& entity) {
  entity.position = mix(from.position_m(), to.position_m(), share);
  entity.velocity = mix(from.velocity_mps(), to.velocity_mps(), share);
  set_angles(entity, from.angles_deg() + turn_between(from.angles_deg(), to.angles_deg()) * share);
}

void FollowedCraft::add(Tick tick, const OwnState& state) {
  if (!states_.empty() && (states_.size() >= most_states || states_.back().tick == tick)) states_.pop_back();
  states_.push_back({tick, state});
}

Feedback FollowedCraft::advance(double time) {
  Feedback feedback;
  for (; states_.size() > 1 && static_cast<double>(states_[1].tick) <= time; states_.pop_front()) {
    const OwnState& before = states_[0].state;
    const OwnState& now = states_[1].state;
    if (now.placements != before.placements) continue;
    feedback.hit |= now.hits != before.hits;
    feedback.hurt |= now.health < before.health;
    if (feedback.hurt) feedback.hurt_from = now.struck_from_deg();
    if (now.craft.reload > before.craft.reload) feedback.used.add(Tool::gun);
    if (now.craft.boosting && !before.craft.boosting) feedback.used.add(Tool::boost);
  }
  return feedback;
}

void FollowedCraft::draw(double time, SceneEntity& own) const {
  const Stamped& from = states_.front();
  const bool flies_on = states_.size() > 1 && states_[1].state.placements == from.state.placements;
  const Stamped& to = flies_on ? states_[1] : from;
  const double share =
      flies_on ? (time - static_cast<double>(from.tick)) / static_cast<double>(to.tick - from.tick) : 0;
  place_between(from.state.craft, to.state.craft, static_cast<float>(std::clamp(share, 0.0, 1.0)), own);
}

}  // namespace fogline
